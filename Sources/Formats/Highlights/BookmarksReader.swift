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
