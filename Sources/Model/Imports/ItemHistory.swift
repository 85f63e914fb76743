import Support

/// What a library knows about an item besides the item itself. An export carries it to the next library.
package final class ItemHistory: Equatable, Sendable {
    /// Where one file was left.
    package struct SavedPlace: Equatable, Sendable {
        package let locator: Locator
        /// Its rank among the files read: highest for the last.
        package let turn: Int
        /// Nil for one that an earlier Shelf saved.
        package let time: Timestamp?

        package init(_ locator: Locator, turn: Int, time: Timestamp? = nil) {
            self.time = time
            self.locator = locator
            self.turn = turn
        }
    }

    package let origins: [OriginRecord]
    /// The page at which the main file was left, and its turn. The first exports have only this, and it is a PDF's.
    package let position: (page: Int, turn: Int)?
    package let places: [SavedPlace]
    package let annotations: [Annotation]
    package let noteRecords: [NoteRecord]

    package init(
        origins: [OriginRecord], position: (page: Int, turn: Int)?, places: [SavedPlace] = [],
        annotations: [Annotation], noteRecords: [NoteRecord] = []
    ) {
        self.noteRecords = noteRecords
        self.origins = origins
        self.position = position
        self.places = places
        self.annotations = annotations
    }

    package static func == (left: ItemHistory, right: ItemHistory) -> Bool {
        left.origins == right.origins && left.annotations == right.annotations && left.places == right.places
            && left.position?.page == right.position?.page && left.noteRecords == right.noteRecords
    }
}
