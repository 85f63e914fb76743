/// What a library knows about an item besides the item itself. An export carries it to the next library.
package final class ItemHistory: Equatable, Sendable {
    package let origins: [OriginRecord]
    /// The page at which it was left, and its rank among the books read: highest for the last.
    package let position: (page: Int, turn: Int)?
    package let bookmarks: [Annotation]

    package init(origins: [OriginRecord], position: (page: Int, turn: Int)?, bookmarks: [Annotation]) {
        self.origins = origins
        self.position = position
        self.bookmarks = bookmarks
    }

    package static func == (left: ItemHistory, right: ItemHistory) -> Bool {
        left.origins == right.origins && left.bookmarks == right.bookmarks
            && left.position?.page == right.position?.page
    }
}
