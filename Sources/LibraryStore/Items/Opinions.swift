import Model
import Support

/// An opinion is one undo step, and waits for no other writer.
extension Library {
    /// - Returns: The item as it is, or as it will be once the library is free.
    package func give(_ opinion: Opinion, of id: Int) throws -> (item: Item, isPostponed: Bool) {
        let expected: Item = try opinion.applied(to: withWaitingOpinions(existingItem(id)))
        // A step that is inside another transaction makes none.
        try backUpForToday()
        return try changeWhenFree(.opinion(opinion, item: id)) ? (existingItem(id), false) : (expected, true)
    }

    package func withWaitingOpinions(_ item: Item) throws -> Item {
        try postponedChanges().reduce(item) { item, change in
            guard case .opinion(let opinion, item.id) = change else { return item }
            return (try? opinion.applied(to: item)) ?? item
        }
    }

    /// The item may have gone while the opinion waited, or have come to a limit.
    func store(_ opinion: Opinion, of id: Int) throws {
        guard let item = try item(id) else { return }
        do {
            _ = try opinion.applied(to: item)
        } catch {
            return notice(error.description)
        }
        switch opinion {
        case .favourite(let isFavourite): _ = try setFavourite(isFavourite, [id])
        case .tags(let added, let removed): _ = try retag([id], adding: added, removing: removed)
        case .status(.finished, _): _ = try edit(id, as: "finish") { $0 = try opinion.applied(to: $0) }
        case .status, .rating: _ = try edit(id) { $0 = try opinion.applied(to: $0) }
        }
    }
}
