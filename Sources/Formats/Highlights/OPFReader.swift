import Markup
import Model
import Support
import TextTools

/// The annotations in the `metadata.opf` that calibre keeps beside a book. One that has none is no list of any kind.
enum OPFReader: FormatReader {
    static let limit: SizeLimit = .notes
    private static let name: String = "calibre:annotation"

    static func recognises(_ start: FileStart) -> Bool {
        guard let text = start.text, text.begins(with: "<") else { return false }
        return text.contains("package".utf8) && ["\"", "'"].contains { text.contains((name + $0).utf8) }
    }

    static func claimsName(of start: FileStart) -> Bool { false }

    static func read(_ bytes: [UInt8], from source: Source, options: ParsingOptions) throws(Failure) -> Parsed {
        let root: MarkupElement = try MarkupElement(bytes, as: .xml, name: source.name)
        let authors: [MarkupElement] = root.all("creator").filter { $0["role"] ?? "aut" == "aut" }
        var book = ImportedNotes.Book(
            title: root.first("title")?.text.singleLine ?? "",
            authors: authors.map(\.text.singleLine).filter { !$0.isEmpty && !CalibreAuthors.isUnknown($0) })
        for identifier in root.all("identifier") {
            let value: String = identifier.text.singleLine
            switch identifier["scheme"]?.lowercased() {
            case "uuid" where !value.isEmpty: book.origin = Origin(source: CalibreAnnotations.source, key: value)
            case "isbn" where Item.key(ofISBN: value) != nil: book.isbn = value
            default: break
            }
        }
        var calibre: CalibreAnnotations = CalibreAnnotations()
        let lines: [Int] = lines(naming: name, in: bytes[...])
        for (number, meta) in root.all("meta").filter({ $0["name"] == name }).enumerated() {
            let json: JSON = (try? JSON(parsing: meta["content"] ?? "")) ?? .null
            calibre.add(json["annotation"], format: json["format"].string, line: lines[safe: number] ?? lines.last ?? 1)
        }
        var collector: NoteCollector = NoteCollector(source)
        try calibre.hand(to: &collector, of: book)
        return collector.result
    }

    /// calibre writes each element on a line of its own.
    private static func lines(naming name: String, in text: Bytes) -> [Int] {
        var rest: Bytes = text
        var found: [Int] = []
        var number: Int = 0
        while let line = rest.takeLine() {
            number += 1
            if line.trimmed.prefix(60).contains(name.utf8) { found.append(number) }
        }
        return found
    }
}
