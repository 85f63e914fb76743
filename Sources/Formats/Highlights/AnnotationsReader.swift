import Model
import Support
import TextTools

/// The JSON in which KOReader and calibre export highlights.
enum AnnotationsReader: TextFormatReader {
    static let limit: SizeLimit = .notes
    private static let calibreSigns: [String] = [
        "calibre_annotation_collection", "calibre_highlights", "highlighted_text",
    ]
    private static let koreaderSigns: [String] = ["drawer", "pn_xp", "number_of_pages", "created_on", "sort"]

    static func recognises(_ start: FileStart) -> Bool {
        guard let text = start.text, text.begins(with: "{") || text.begins(with: "[") else { return false }
        func has(_ signs: [String]) -> Bool { signs.contains { text.contains("\"\($0)\"".utf8) } }
        let top: JSONTopLevel = JSONTopLevel(text)
        let keys: Set<String> = top.keys
        if !keys.isDisjoint(with: ["entries", "documents"]) {
            return has(koreaderSigns) && has(["entries"]) && has(["text"])
        }
        // A list whose entries only hold annotations is one of books.
        if top.isArray { return !keys.isDisjoint(with: ["highlighted_text", "pos_type"]) }
        return !keys.isDisjoint(with: ["annotations", "highlights"]) && has(calibreSigns)
    }

    static func claimsName(of start: FileStart) -> Bool { calibreSigns.prefix(2).contains(start.name.fileExtension) }

    static func read(text: Bytes, from source: Source, options: ParsingOptions) throws(Failure) -> Parsed {
        let root: JSON = try JSON(notes: text, from: source)
        var collector: NoteCollector = NoteCollector(source)
        let list: [JSON]? = root["annotations"].array ?? root["highlights"].array ?? root.array
        let listed: [JSON]? = list?.first?["entries"].array == nil ? nil : list
        if let documents = root["documents"].array ?? (root["entries"] == .null ? listed : [root]) {
            for document in documents { try take(koreaderDocument: document, into: &collector) }
        } else if let list {
            try take(calibreAnnotations: list, into: &collector)
        } else {
            try collector.report("It has no list of annotations. Export it again.", at: root.line)
        }
        return collector.result
    }

    private static func take(calibreAnnotations list: [JSON], into collector: inout NoteCollector) throws(Failure) {
        try collector.expect(list.count)
        let books: [Int?: [JSON]] = Dictionary(grouping: list) { $0["book_id"].int }
        for id in books.keys.sorted(by: { $0 ?? 0 < $1 ?? 0 }) {
            var calibre: CalibreAnnotations = CalibreAnnotations()
            for annotation in books[id] ?? [] { calibre.add(annotation, format: annotation["format"].string) }
            try calibre.hand(to: &collector, of: ImportedNotes.Book())
        }
    }

    private static func take(koreaderDocument document: JSON, into collector: inout NoteCollector) throws(Failure) {
        // Lua does not tell an empty list from an empty object.
        guard let entries = document["entries"].array ?? (document["entries"].members?.isEmpty == true ? [] : nil)
        else {
            return try collector.report("This book is left out, since it has no list of entries.", at: document.line)
        }
        try collector.expect(entries.count)
        let file: Path? = document["file"].string?.nonEmpty.map { Path($0) }
        var book = ImportedNotes.Book(
            title: document["title"].string?.singleLine.nonEmpty ?? file?.bookStem.singleLine ?? "",
            authors: DeviceAuthors.split(document["author"].string))
        book.devicePath = file?.isAbsolute == true && collector.source.path != nil ? file : nil
        var marks: [KOReaderMark] = []
        var blank: LineNumbers = LineNumbers()
        for entry in entries {
            guard entry.members != nil else {
                try collector.report(
                    "An entry of \(book.title.quoted) is left out, since it is no object.", at: document.line)
                continue
            }
            let mark: KOReaderMark = mark(entry)
            if mark.passage?.trimmed == "" && mark.note.isEmpty {
                blank.add(entry.line ?? 1)
            } else {
                marks.append(mark)
            }
        }
        let layout = KOReaderLayout(
            format: file.map(FileFormat.init(of:)) ?? .unknown, pageCount: document["number_of_pages"].looseInt)
        let number: Int = try collector.begin(ImportedNotes(of: book))
        for entry in layout.entries(
            for: marks, key: { ImportedNotes.key("koreader-json", $0.made, $0.passage ?? $0.start) })
        {
            try collector.add(entry, to: number)
        }
        collector.notice(ofBlank: blank)
    }

    private static func mark(_ entry: JSON) -> KOReaderMark {
        var mark = KOReaderMark(
            passage: entry["sort"] == "bookmark" ? nil : entry["text"].string ?? "", note: entry["note"].string ?? "",
            colour: entry["color"].string, section: entry["chapter"].string, label: entry["page"].string,
            page: entry["pn_xp"].int ?? entry["page"].looseInt, start: entry["pn_xp"].string ?? "")
        // Only milliseconds are so many.
        let seconds: Int? = entry["time"].looseInt.map { $0 >= 1 << 37 ? $0 / 1000 : $0 }.flatMap {
            (1..<1 << 37).contains($0) ? $0 : nil
        }
        mark.made = seconds.map(String.init) ?? ""
        mark.added = seconds.map(Timestamp.init(seconds:))
        mark.line = entry.line
        return mark
    }
}

extension JSON {
    init(notes text: Bytes, from source: Source) throws(Failure) {
        try JSONExtent.check(text, entryDepth: 2, in: source)
        do { try self.init(parsing: text) } catch {
            throw Failure(
                error.isPastLimit ? .limit : .invalid, "read the highlights in \(source.name)",
                because: "at line \(error.line), \(error.reason)", remedy: "Export them again.")
        }
    }
}
