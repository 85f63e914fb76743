import Support
import TextTools

/// What one source says of one book's highlights, bookmarks and reading, before the book has been found.
package struct ImportedNotes: Equatable, Sendable {
    /// Every way in which the source names the book. It is blank for notes that come with their book's draft.
    package struct Book: Equatable, Sendable {
        /// Where its file may be, the likeliest first.
        package var paths: [Path] = []
        /// Where the device has its file. That path may mean nothing here.
        package var devicePath: Path?
        /// SHA-256.
        package var hash: String?
        package var koreaderID: String?
        /// What a catalogue calls it, such as calibre's uuid.
        package var origin: Origin?
        package var isbn: String?
        package var title: String = ""
        package var authors: [String] = []

        package init(title: String = "", authors: [String] = []) {
            self.title = title
            self.authors = authors
        }
    }

    /// Where an annotation begins and ends in its source's own terms, such as Kindle locations or XPointers.
    package struct Extent: Hashable, Sendable {
        package let start: String
        package let end: String

        package init(start: String, end: String) {
            self.start = start
            self.end = end
        }
    }

    /// A highlight, a bookmark, or a note that stands alone, which is a bookmark with a note.
    package struct Entry: Equatable, Sendable {
        /// Names it among its book's each time that the source is read. `ImportedNotes.key` makes one.
        package var key: String
        /// Its page is 0 unless the source counts in the file's own pages.
        package var locator: Locator
        package var note: String
        /// Nil if the source gives none.
        package var colour: Annotation.Colour?
        package var added: Timestamp?
        /// When it was last edited, so that a stale copy of the source changes nothing.
        package var changed: Timestamp?
        package var devicePlace: Annotation.DevicePlace = Annotation.DevicePlace()
        /// It tells an adjusted highlight from a new one.
        package var extent: Extent?
        /// The chapter file that it is in.
        package var chapter: Spine.Reference?
        /// A note that is a record of its own, and belongs to the highlight that has its place, if there is one.
        package var seeksHighlight: Bool = false
        package var line: Int?

        package init(
            key: String, at locator: Locator, note: String = "", colour: Annotation.Colour? = nil,
            added: Timestamp? = nil
        ) {
            self.key = key
            self.locator = locator
            self.note = note.tidyLines.trimmed
            self.colour = colour
            self.added = added
        }

        package var passage: String? { locator.quote?.passage }

        package func annotation(in book: Int) -> Annotation {
            var annotation = Annotation(
                Place(book: book, at: locator), note: note, colour: colour, added: added ?? .now)
            annotation.devicePlace = devicePlace
            annotation.sources = [key]
            return annotation
        }
    }

    /// How far the book has been read on the device.
    package struct Reading: Equatable, Sendable {
        package var place: Locator?
        package var chapter: Spine.Reference?
        /// The point in that chapter.
        package var pointer: XPointer?
        package var status: ReadingStatus?
        package var statusDate: Timestamp?
        /// From 1 to 5.
        package var rating: Int?
        package var review: String?
        /// The latest time that the source gives for anything. The book was read then or later.
        package var lastSeen: Timestamp?
        /// When its file was written, which a copy may have made later than the reading.
        package var written: Timestamp?

        package init() {}
    }

    package var book: Book
    package var entries: [Entry]
    /// Of those that the source says were deleted, so that a stale copy of it does not bring them.
    package var removedKeys: [String] = []
    package var reading: Reading?
    /// Whether the source only grows, so that an entry may be a later form of one before it. Any other source lists
    /// each annotation once.
    package var isLog: Bool = false

    package init(of book: Book = Book(), entries: [Entry] = []) {
        self.book = book
        self.entries = entries
    }

    /// Such as `kindle:4f2a9c01d3b7e655`.
    /// - Parameter parts: What stays the same when its note or its colour is changed.
    package static func key(_ kind: String, _ parts: String...) -> String {
        "\(kind):\(Digest.of(parts.joined(separator: "\n")).prefix(16))"
    }
}

extension Origin {
    /// An e-reader's name for a book. It says nothing of the book that a file or a list could not say better.
    package static let deviceSource: String = "device"
}
