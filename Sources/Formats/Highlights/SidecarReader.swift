import Model
import Support
import TextTools

/// What KOReader keeps beside a book: `Book.sdr/metadata.epub.lua`, or `Book.epub.annotations.lua`.
enum SidecarReader: TextFormatReader {
    static let limit: SizeLimit = .notes
    private static let travellingEnding: String = ".annotations.lua"
    /// KOReader's other settings have none of these.
    private static let ownKeys: [String] = ["partial_md5_checksum", "percent_finished", "pos0", "doc_pages"]
    private static let statuses: [String: ReadingStatus] = [
        "reading": .reading, "complete": .finished, "abandoned": .abandoned,
    ]

    static func recognises(_ start: FileStart) -> Bool {
        guard let text = start.text, text.begins(with: "--") || text.begins(with: "return"),
            start.firstLines.first(where: { !$0.begins(with: "--") })?.begins(with: "return") == true
        else { return false }
        return ownKeys.contains { text.contains("[\"\($0)\"]".utf8) }
    }

    static func claimsName(of start: FileStart) -> Bool {
        let name: String = start.name.name
        return name.hasSuffix(travellingEnding)
            || bookExtension(inName: name).map { FileFormat.readable.contains(FileFormat($0)) } == true
    }

    static func read(text: Bytes, from source: Source, options: ParsingOptions) throws(Failure) -> Parsed {
        let table: LuaTable = try LuaTable(text, from: source)
        let root: JSON = table.root
        let found: SidecarMarks = SidecarMarks(root)
        var notes: ImportedNotes = ImportedNotes(of: book(in: root, at: source.path))
        let hasPages: Bool = root["last_page"].int != nil || root["paging"].bool == true
        let layout = KOReaderLayout(
            format: (notes.book.paths.first ?? notes.book.devicePath).map(FileFormat.init(of:))
                ?? source.path.flatMap { bookExtension(inName: $0.name) }.map { FileFormat($0) }
                ?? (hasPages ? .pdf : .epub),
            pageCount: root["doc_pages"].int ?? root["stats"]["pages"].int, engineVersion: root["cre_dom_version"].int)
        notes.reading = reading(in: root, layout: layout, marks: found.marks)
        var collector: NoteCollector = NoteCollector(source)
        let book: Int = try collector.begin(notes)
        for entry in layout.entries(for: found.marks, key: { ImportedNotes.key("koreader", $0.made, $0.start) }) {
            try collector.add(entry, to: book)
        }
        for fault in table.faults {
            try collector.report(
                "Part of it is left out, since \(fault.reason). The `.old` file beside it may have that part.",
                at: fault.line)
        }
        for line in found.unusable {
            try collector.report("This annotation is left out, since it has neither words nor a place.", at: line)
        }
        collector.notice(ofBlank: found.blank)
        return collector.result
    }

    private static func book(in root: JSON, at sidecar: Path?) -> ImportedNotes.Book {
        func property(_ name: String) -> String? {
            root["doc_props"][name].string?.nonEmpty ?? root["stats"][name].string
        }
        var book = ImportedNotes.Book(
            title: property("title")?.singleLine ?? "", authors: DeviceAuthors.split(property("authors")))
        let ids: [String?] = [root["partial_md5_checksum"].string?.lowercased(), sidecar?.parent.stem]
        book.koreaderID = ids.compactMap(\.self).first(where: KOReaderID.isWellFormed)
        book.isbn =
            property("identifiers")?.lines.prefix(20).lazy.compactMap { line -> String? in
                guard line.lowercased().contains("isbn"), let number = line.split(separator: ":").last else {
                    return nil
                }
                return Item.key(ofISBN: String(number)) == nil ? nil : number.trimmed
            }.first
        let onDevice: Path? = root["doc_path"].string?.nonEmpty.map { Path($0) }
        // A file from the web names no file here.
        if let sidecar {
            book.paths = files(of: sidecar)
            book.devicePath = onDevice?.isAbsolute == true ? onDevice : nil
        }
        if book.title.isEmpty { book.title = (onDevice ?? book.paths.first)?.bookStem.singleLine ?? "" }
        return book
    }

    /// Where the book is, by where its sidecar is.
    private static func files(of sidecar: Path) -> [Path] {
        let folder: Path = sidecar.parent
        if sidecar.name.hasSuffix(travellingEnding) {
            let name: String = String(sidecar.name.dropLast(travellingEnding.count))
            return name.isEmpty ? [] : [(folder.fileExtension == "sdr" ? folder.parent : folder).appending(name)]
        }
        guard folder.fileExtension == "sdr", !KOReaderID.isWellFormed(folder.stem),
            let ending = bookExtension(inName: sidecar.name)
        else { return [] }
        let beside: Path = folder.parent.appending("\(folder.stem).\(ending)")
        let central: Path? = beside.text.firstRange(of: "/docsettings/").map {
            Path("/" + beside.text[$0.upperBound...])
        }
        return [central ?? beside]
    }

    /// The `epub` of `metadata.epub.lua`.
    private static func bookExtension(inName name: String) -> String? {
        let parts: [Substring] = name.split(separator: ".")
        return parts.first == "metadata" && parts[safe: 2] == "lua" ? String(parts[1]) : nil
    }

    private static func reading(in root: JSON, layout: KOReaderLayout, marks: [KOReaderMark]) -> ImportedNotes.Reading?
    {
        var reading: ImportedNotes.Reading = ImportedNotes.Reading()
        let fraction: Double? = root["percent_finished"].double?.clamped(to: 0...1)
        let page: Int? = root["last_page"].int.flatMap { KOReaderLayout.pages.contains($0) ? $0 : nil }
        reading.chapter = layout.chapter(at: root["last_xpointer"].string)
        reading.pointer = root["last_xpointer"].string.flatMap { XPointer($0) }
        if let page, layout.format.hasFixedPages {
            reading.place = Locator(format: layout.format, part: page, fraction: fraction)
        } else if fraction != nil || reading.chapter != nil {
            reading.place = Locator(format: layout.format, part: 0, fraction: fraction)
        }
        let summary: JSON = root["summary"]
        reading.status = summary["status"].string.flatMap { statuses[$0] }
        reading.statusDate = summary["modified"].string.flatMap(Timestamp.init(parsingLocal:))
        reading.rating = summary["rating"].int.flatMap { (1...5).contains($0) ? $0 : nil }
        reading.review = summary["note"].string.map { String($0.unicodeScalars.prefix(Annotation.lengthLimit)) }
        guard reading != ImportedNotes.Reading() else { return nil }
        reading.lastSeen = (marks.flatMap { [$0.added, $0.changed] } + [reading.statusDate]).compactMap(\.self).max()
        return reading
    }
}
