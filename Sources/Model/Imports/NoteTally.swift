import Support
import TextTools

/// What an import did with highlights and bookmarks.
package struct NoteTally: Sendable {
    /// The ids of the new ones.
    package var highlights: [Int] = []
    package var bookmarks: [Int] = []
    /// The books that got those.
    package var books: Set<Int> = []
    /// Those that were there before, and took a note, a colour or a passage from their source.
    package var updated: Int = 0
    /// The ids of those that were there before, and stay as they were.
    package var unchanged: Set<Int> = []
    /// Entries that another source, or the user, had made already.
    package var joined: Int = 0
    /// Earlier forms of highlights and notes that were adjusted on their device.
    package var superseded: Int = 0
    package var leftRemoved: Int = 0
    /// Notes that the user and the device have both changed. The user's stay.
    package var keptEdits: Int = 0
    /// The books whose place, status or rating came along.
    package var places: Set<Int> = []
    package var statuses: Set<Int> = []
    /// Whether anything was written that an undo should take back.
    package var hasChanges: Bool = false
    package var problems: [Problem] = []

    package init() {}

    package var addedCount: Int { highlights.count + bookmarks.count }

    /// Nil if none is new.
    package var additions: String? { Self.sum(highlights: highlights.count, bookmarks: bookmarks.count) }

    /// `2 highlights and 1 bookmark`. Nil for none.
    package static func sum(highlights: Int, bookmarks: Int) -> String? {
        [(highlights, "highlight"), (bookmarks, "bookmark")].filter { $0.0 > 0 }.map { $0.counted($1) }.nonEmpty?
            .listed()
    }
}
