import Support
import TextTools

package struct Bookmark: Equatable, Sendable {
    package let place: Place
    package let note: String
    package let added: Timestamp

    package init(_ place: Place, note: String = "", added: Timestamp = .now) {
        self.place = place
        self.note = note.singleLine
        self.added = added
    }
}
