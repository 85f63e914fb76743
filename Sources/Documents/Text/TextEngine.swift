import Model
import Support
import TextTools

/// Plain text, whose structure is inferred from how it is laid out.
final class TextEngine: WholeFileEngine {
    static let extractorVersion: Int = 1

    let source: DocumentSource
    let book: FlowBook
    let metadata: BookMetadata
    let notices: [String] = []

    init(_ source: DocumentSource, bytes: [UInt8]) throws(Failure) {
        try Self.requireText(bytes, in: source)
        let lines = try TypedLine.lines(of: TextDecoding.decodeAnyhow(bytes, declared: nil), in: source)
        self.source = source
        metadata = BookMetadata(header: lines)
        book = FlowBook(TypedText(lines).part)
    }
}

extension BookMetadata {
    private static let languageCodes: [String: String] = [
        "english": "en", "french": "fr", "german": "de", "finnish": "fi", "dutch": "nl", "italian": "it",
        "spanish": "es", "portuguese": "pt", "hungarian": "hu", "chinese": "zh", "swedish": "sv", "greek": "el",
        "latin": "la", "esperanto": "eo", "danish": "da", "catalan": "ca", "polish": "pl", "japanese": "ja",
        "norwegian": "no", "russian": "ru", "czech": "cs", "welsh": "cy", "tagalog": "tl",
    ]

    /// From lines such as `Title: …`, at the very start or in the header of a Project Gutenberg book.
    fileprivate init(header lines: [TypedLine]) {
        self.init()
        let start = lines.lazy.filter { !$0.isBlank }.prefix(60).map { ($0.indent, $0.bytes.prefix(500).string) }
        let isGutenberg = start.prefix(10).contains { $1.contains("Project Gutenberg") }
        var fields: [String: [String]] = [:]
        var key: String?
        for (indent, line) in start.prefix(isGutenberg ? 60 : 6) {
            if line.hasPrefix("***") && line.contains("START OF") { break }
            if indent > 0, let key {
                fields[key, default: []].append(line)
                continue
            }
            let parts = line.split(separator: ":", maxSplits: 1)
            key = parts.count == 2 ? parts[0].lowercased() : nil
            if let key { fields[key, default: []].append(parts[1].trimmed) } else if !isGutenberg { break }
        }
        title = fields["title"]?.first ?? ""
        subtitle = fields["title"]?.dropFirst().joined(separator: " ") ?? ""
        authors = fields["author"] ?? fields["authors"] ?? []
        translators = fields["translator"] ?? []
        language = fields["language"]?.first.map { Self.languageCodes[$0.lowercased()] ?? $0 } ?? ""
    }
}
