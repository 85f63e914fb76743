import Support
import TextTools

/// A bookmark or a highlight. Its id is never reused.
package struct Annotation: Equatable, Sendable {
    package enum Kind: String, Sendable {
        case bookmark, highlight
    }

    package enum Colour: String, Sendable {
        case yellow, green, blue, red, purple
    }

    /// 0 until it is kept.
    package let id: Int
    package let place: Place
    package let note: String
    package let colour: Colour?
    package let added: Timestamp

    package init(id: Int = 0, _ place: Place, note: String = "", colour: Colour? = nil, added: Timestamp = .now) {
        self.id = id
        self.place = place
        self.note = note.singleLine
        self.colour = colour
        self.added = added
    }

    /// A highlight is an annotation of a passage.
    package var kind: Kind { place.locator.quote == nil ? .bookmark : .highlight }
}
