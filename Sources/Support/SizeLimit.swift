/// The most that Shelf reads of one kind of input. `docs/formats.md` lists them.
package struct SizeLimit: CustomStringConvertible, Sendable {
    package static let list: SizeLimit = SizeLimit(megabytes: 256, subject: "a list")
    package static let lyrics: SizeLimit = SizeLimit(megabytes: 1, subject: "one song's lyrics")
    package static let book: SizeLimit = SizeLimit(megabytes: 2048, subject: "a book")
    /// As it is unpacked, with its markup.
    package static let bookText: SizeLimit = SizeLimit(megabytes: 128, subject: "the text of a book")
    package static let picture: SizeLimit = SizeLimit(megabytes: 32, subject: "a picture")
    package static let line: SizeLimit = SizeLimit(megabytes: 4, subject: "one line")
    package static let notes: SizeLimit = SizeLimit(megabytes: 64, subject: "a file of highlights")
    package static let notesInBook: SizeLimit = SizeLimit(megabytes: 8, subject: "the highlights inside a book")
    /// How deep JSON, XML and folders may nest.
    package static let nesting: Int = 64

    package let bytes: Int
    private let subject: String

    package init(megabytes: Int, subject: String) {
        bytes = megabytes << 20
        self.subject = subject
    }

    package var description: String { bytes >= 1 << 30 ? "\(bytes >> 30) GB" : "\(bytes >> 20) MB" }

    package func check(_ size: Int, reading name: @autoclosure () -> String) throws(Failure) {
        guard size > bytes else { return }
        throw Failure(
            .limit, "read \(name())", because: "it is larger than \(self), the limit for \(subject)",
            remedy: "Check that it is the right one, or split it into smaller parts.")
    }
}
