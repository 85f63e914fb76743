import Model
import Support

/// An opinion is one undo step, and waits for no other writer.
extension Library {
    /// - Returns: The item as it is, or as it will be once the library is free.
    package func give(_ opinion: Opinion, of id: Int) throws -> (item: Item, isPostponed: Bool) {
        // A step that is inside another transaction makes none.
        try backUpForToday()
        var stored: Item?
        if try writeIfNothingWaits({ stored = try store(opinion, of: id) }), let stored { return (stored, false) }
        let expected: Item = try opinion.applied(to: withWaitingOpinions(existingItem(id)))
        return try postpone(.opinion(opinion, item: id)) ? (existingItem(id), false) : (expected, true)
    }

    package func withWaitingOpinions(_ item: Item) throws -> Item {
        try postponedChanges().reduce(item) { item, change in
            guard case .opinion(let opinion, item.id) = change else { return item }
            return (try? opinion.applied(to: item)) ?? item
        }
    }

    /// The item may have gone while the opinion waited, or have come to a limit. Neither may hold up the next change.
    func store(postponed opinion: Opinion, of id: Int) throws {
        do {
            _ = try store(opinion, of: id)
        } catch let refusal as Failure where [.notFound, .usage, .invalid, .limit].contains(refusal.kind) {
            if refusal.kind != .notFound { notice(refusal.description) }
        }
    }

    /// One that is refused has written nothing.
    private func store(_ opinion: Opinion, of id: Int) throws -> Item {
        let verb: String
        switch opinion {
        case .favourite(let isFavourite):
            _ = try setFavourite(isFavourite, [id])
            return try existingItem(id)
        case .tags: verb = "tag"
        case .status(.finished, _): verb = "finish"
        case .status, .rating: verb = "edit"
        }
        return try edit(id, as: verb) { $0 = try opinion.applied(to: $0) }
    }
}
