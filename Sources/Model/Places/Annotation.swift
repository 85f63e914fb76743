import Support
import TextTools

/// A bookmark or a highlight, as it was made. Its id is never reused. An `Anchor` says where it is now.
package struct Annotation: Equatable, Sendable {
    package enum Kind: String, Sendable {
        case bookmark, highlight
    }

    package enum Colour: String, CaseIterable, Sendable {
        case yellow, green, blue, red, purple
    }

    /// What another reading program said of its place. That tells apart the places that have the same words, and
    /// orders and labels a note that is on no page.
    package struct DevicePlace: Equatable, Sendable {
        /// A Kindle's, or any other number that grows through the book.
        package var location: Int?
        /// The printed page.
        package var label: String?
        package var section: String?

        package init(location: Int? = nil, label: String? = nil, section: String? = nil) {
            self.location = location
            self.label = label
            self.section = section
        }
    }

    /// Of a passage, and of a note, in Unicode scalars.
    package static let lengthLimit: Int = 50_000

    /// 0 until it is kept.
    package var id: Int
    package var place: Place
    /// It may have several lines.
    package var note: String { didSet { note = note.tidyLines.trimmed } }
    /// Nil for a bookmark.
    package var colour: Colour?
    package var added: Timestamp
    package var devicePlace: DevicePlace = DevicePlace()
    /// What imports know it by, such as `kindle:4f2a`: the kind of source, a colon, and a key with no space.
    package var sources: [String] = []

    package init(id: Int = 0, _ place: Place, note: String = "", colour: Colour? = nil, added: Timestamp = .now) {
        self.id = id
        self.place = place
        self.note = note.tidyLines.trimmed
        self.colour = place.locator.quote == nil ? nil : colour ?? .yellow
        self.added = added
    }

    /// A highlight is an annotation of a passage.
    package var kind: Kind { quote == nil ? .bookmark : .highlight }
    package var quote: Locator.Quote? { place.locator.quote }

    /// The same in another book, where it is yet to be kept.
    package func copy(in book: Int) -> Annotation {
        var copy: Annotation = self
        copy.id = 0
        copy.place = Place(book: book, at: place.locator)
        return copy
    }

    /// Its note with another below it, unless it has those lines already.
    package func note(adding other: String) -> String {
        let other: String = other.tidyLines.trimmed
        return other.isEmpty || "\n\(note)\n".contains("\n\(other)\n") ? note : (note + "\n" + other).trimmed
    }

    package func checkLength() throws(Failure) {
        for (name, text) in [("passage", quote?.passage ?? ""), ("note", note)]
        where text.unicodeScalars.count > Self.lengthLimit {
            throw Failure(
                .limit, "keep the \(kind)",
                because: "its \(name) is longer than \(Self.lengthLimit.grouped) characters, the limit",
                remedy: "Shorten it.")
        }
    }
}
