import LibraryStore
import Model

/// What a reader thinks of an item, and how far they have got. Each is one undo step.
extension EditingUseCases {
    /// To finish a book is also to note the day.
    package func setStatus(_ status: ReadingStatus, of id: Int) throws -> Item {
        let item: Item = try session.library.existingItem(id)
        guard item.status != status else { return item }
        if status == .finished && item.kind == .book { return try session.finishing.finish(book: id).item }
        return try set(DetailEdit("status", status.rawValue), of: id)
    }

    /// - Parameter rating: As it would be typed. An empty one clears it.
    package func setRating(_ rating: String, of id: Int) throws -> Item {
        try set(DetailEdit("rating", rating), of: id)
    }

    private func set(_ detail: DetailEdit, of id: Int) throws -> Item {
        try session.library.edit(id) { try detail.apply(to: &$0) }
    }
}
