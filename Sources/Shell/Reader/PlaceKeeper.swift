import Model
import Support

/// Decides when the reader's place is written: soon after it comes to rest, and not at every key.
struct PlaceKeeper {
    private static let restSeconds: Double = 1
    private static let longestUnsavedSeconds: Double = 30

    /// The page of a search hit, for as long as the user has only looked around there.
    private var visitedPage: Int?
    private var unsaved: (point: TextPoint, rest: Deadline, limit: Deadline)?

    init(visiting page: Int? = nil) { visitedPage = page }

    var isDue: Bool { unsaved.map { $0.rest.hasPassed || $0.limit.hasPassed } ?? false }

    mutating func note(_ point: TextPoint, isScrolling: Bool) {
        // The lines above a hit may be those of the page before.
        if point.page == visitedPage || (isScrolling && point.page + 1 == visitedPage) { return }
        visitedPage = nil
        unsaved = (point, Deadline(in: Self.restSeconds), unsaved?.limit ?? Deadline(in: Self.longestUnsavedSeconds))
    }

    /// The place to write, once.
    mutating func take() -> TextPoint? {
        defer { unsaved = nil }
        return unsaved?.point
    }
}
