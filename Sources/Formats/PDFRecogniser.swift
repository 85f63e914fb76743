import Model
import Support

/// Knows a PDF by its header. What is in it is for `Documents` to find, so the draft holds only a guess.
enum PDFRecogniser: FormatReader {
    static let limit: SizeLimit = .book

    /// Viewers accept this much before the header.
    private static let longestPreamble: Int = 1024

    static func recognises(_ start: FileStart) -> Bool {
        // Further in, the header may be that of a PDF in an archive, or a mention of one.
        start.bytes.starts(with: "%PDF-".utf8) || start.text?.starts(with: "%PDF-".utf8) == true
    }

    static func claimsName(of start: FileStart) -> Bool { start.name.fileExtension == "pdf" }

    static func read(_ bytes: [UInt8], from source: Source, options: ParsingOptions) -> Parsed {
        guard bytes.indices.prefix(longestPreamble).contains(where: { bytes[$0...].starts(with: "%PDF-".utf8) }) else {
            return Parsed(problem: Problem(source: source.name, message: "It is not a PDF. Check where it came from."))
        }
        let book: Book =
            switch source.location {
            case .file(let path): Book(file: ItemFile(path: path, format: .pdf))
            case .web(let address): Book(url: address)
            }
        var draft = Draft(Item(title: source.stem, content: .book(book)), origin: source.origin)
        draft.isGuessed = true
        var parsed = Parsed()
        parsed.drafts = [draft]
        return parsed
    }
}
