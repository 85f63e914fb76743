import Markup
import Model
import Support
import TextTools

/// The `calibre_bookmarks.txt` that calibre's viewer puts in an EPUB: a header, and then JSON in Base64.
enum BookmarksReader: TextFormatReader {
    static let limit: SizeLimit = .notes
    private static let header: String = "encoding=json+base64:"

    static func recognises(_ start: FileStart) -> Bool { start.text?.begins(with: header) == true }

    static func claimsName(of start: FileStart) -> Bool { false }

    static func read(text: Bytes, from source: Source, options: ParsingOptions) throws(Failure) -> Parsed {
        var collector: NoteCollector = NoteCollector(source)
        guard text.trimmed.begins(with: header) else {
            if !text.trimmed.isEmpty {
                collector.notice("its bookmarks are in the form of calibre 3, which Shelf does not read.")
            }
            return collector.result
        }
        guard let bytes = Base64.decode(text.trimmed.dropFirst(header.utf8.count)),
            let list = try JSON(notes: bytes[...], from: source).array
        else {
            throw Failure(
                .invalid, "read the highlights in \(source.name)", because: "they are damaged",
                remedy: "Open the book in calibre's viewer, which writes them again.")
        }
        var calibre: CalibreAnnotations = CalibreAnnotations()
        for annotation in list { calibre.add(annotation, format: FileFormat.epub.name, line: 2) }
        try calibre.hand(to: &collector, of: ImportedNotes.Book())
        return collector.result
    }
}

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
