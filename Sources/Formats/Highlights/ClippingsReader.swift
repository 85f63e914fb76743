import Model
import Support
import TextTools

/// A Kindle's `My Clippings.txt`, and KOReader's export in the same layout.
struct ClippingsReader: TextFormatReader {
    private struct Record {
        let line: Int
        let title: Bytes
        let heading: ClippingHeading
        var text: [Bytes] = []
    }

    static let limit: SizeLimit = .notes
    /// A publisher's limit is told in angle brackets, in the device's language.
    private static let limitWords: [String] = [
        "limit", "límit", "grenze", "maximal", "maximum", "limiet", "лимит", "предел", "上限", "限制", "制限", "한도",
    ]

    private var collector: NoteCollector
    private var books: [[UInt8]: Int] = [:]
    private var lastOfKOReader: (book: Int, position: Int)?
    private var blank: LineNumbers = LineNumbers()
    private var limited: LineNumbers = LineNumbers()
    private var undated: LineNumbers = LineNumbers()

    static func recognises(_ start: FileStart) -> Bool {
        let lines: [Bytes] = start.firstLines
        return lines.indices.contains { index in
            let isSecond: Bool = index == 1 || (index > 1 && isSeparator(lines[index - 2]))
            guard isSecond, let heading = ClippingHeading(lines[index]), heading.kind != nil else { return false }
            return heading.isUnmistakable || (heading.locations != nil && lines.contains(where: isSeparator))
        }
    }

    static func claimsName(of start: FileStart) -> Bool { start.name.name.lowercased() == "my clippings.txt" }

    static func read(text: Bytes, from source: Source, options: ParsingOptions) throws(Failure) -> Parsed {
        var reader: ClippingsReader = ClippingsReader(collector: NoteCollector(source))
        if text.count(where: \.isLineEnd) >= 2 * NoteCollector.mostEntries {
            try reader.collector.expect(clippingCount(in: text))
        }
        var rest: Bytes = text
        var lines: [Bytes] = []
        var first: Int = 1
        var number: Int = 0
        while let line = rest.takeLine() {
            number += 1
            let bare: Bytes = withoutMarks(line)
            if isSeparator(bare) {
                try reader.take(lines, from: first)
                lines = []
            } else if !lines.isEmpty || !bare.trimmed.isEmpty {
                if lines.isEmpty { first = number }
                lines.append(bare)
                try ListLimit.check(lines.count, "lines in one clipping", atMost: ListLimit.entries, in: source)
            }
        }
        try reader.take(lines, from: first)
        return reader.finish()
    }

    /// Counting them is many times faster than reading their headings. It stops past the limit.
    private static func clippingCount(in text: Bytes) -> Int {
        var rest: Bytes = text
        var count: Int = 0
        var isInClipping: Bool = false
        while count <= NoteCollector.mostEntries, let line = rest.takeLine() {
            if isSeparator(line) {
                isInClipping = false
            } else if !isInClipping && !withoutMarks(line).trimmed.isEmpty {
                isInClipping = true
                count += 1
            }
        }
        return count
    }

    private mutating func finish() -> Parsed {
        collector.notice(ofBlank: blank)
        if limited.count > 0 {
            collector.notice(
                "the Kindle left out the words of \(limited.count.counted("highlight")) past the publisher's limit, in "
                    + "\(limited). Any note on them is kept.")
        }
        if undated.count > 0 { collector.notice("could not read the date in \(undated), so today's is taken.") }
        return collector.result
    }

    /// What stands between two separators. It is several records where a device was cut off before it wrote one.
    private mutating func take(_ lines: [Bytes], from first: Int) throws(Failure) {
        guard !lines.isEmpty else { return }
        var record: Record?
        var index: Int = 0
        var isBroken: Bool = false
        while index < lines.count {
            let next: Int = index == 0 ? lines.dropFirst().firstIndex { !$0.trimmed.isEmpty } ?? 1 : index + 1
            if !lines[index].trimmed.isEmpty, let heading = lines[safe: next].flatMap({ ClippingHeading($0.trimmed) }),
                index == 0 || heading.isUnmistakable
            {
                if let record { try take(record) }
                record = Record(line: first + index, title: lines[index].trimmed, heading: heading)
                index = next + 1
                continue
            }
            isBroken = isBroken || record == nil
            record?.text.append(lines[index])
            index += 1
        }
        if let record { try take(record) }
        guard isBroken else { return }
        let cause: String =
            ClippingHeading(lines[0].trimmed) == nil
            ? "its title is not followed by a line such as “- Your Highlight on page 4 | Added on …”"
            : "it names no book"
        try collector.report("This clipping is left out, since \(cause). Mend it and import again.", at: first)
    }

    private mutating func take(_ record: Record) throws(Failure) {
        let heading: ClippingHeading = record.heading
        let whole: String = Bytes(record.text.joined(separator: [0x0A])).trimmed.string
        let kind: ClippingHeading.Kind = heading.kind ?? (whole.isEmpty ? .bookmark : .highlight)
        let text: String = kind == .highlight ? Self.withoutLimitNotice(whole) : whole
        let quote: Locator.Quote? = kind == .highlight ? Locator.Quote(given: text) : nil
        if text != whole { limited.add(record.line) }
        guard kind == .bookmark || quote != nil || (kind == .note && !text.isEmpty) else {
            if kind == .highlight && text == whole { blank.add(record.line) }
            lastOfKOReader = nil
            return
        }
        if heading.date == nil { undated.add(record.line + 1) }
        let book: Int = try book(of: record)
        if heading.isKOReaders, kind == .note, let last = lastOfKOReader, last.book == book,
            collector[book, last.position].devicePlace.label == heading.page
        {
            collector[book, last.position].note = text.tidyLines.trimmed
            lastOfKOReader = nil
            return
        }
        var entry: ImportedNotes.Entry = Self.entry(heading, kind: kind, quote: quote, note: quote == nil ? text : "")
        entry.line = record.line
        let position: Int = try collector.add(entry, to: book)
        lastOfKOReader = heading.isKOReaders && kind == .highlight ? (book, position) : nil
    }

    private static func entry(
        _ heading: ClippingHeading, kind: ClippingHeading.Kind, quote: Locator.Quote?, note: String
    )
        -> ImportedNotes.Entry
    {
        let extent: ImportedNotes.Extent? =
            heading.locations.map { ImportedNotes.Extent(start: String($0.lowerBound), end: String($0.upperBound)) }
            ?? heading.page.map(ImportedNotes.Extent.init(page:))
        let time: String = (heading.date?.fields ?? []).map(String.init).joined(separator: " ")
        let words: String = quote?.passage ?? note
        // KOReader's pages change with its font.
        let key: String =
            heading.isKOReaders
            ? ImportedNotes.key("koreader-text", time, words)
            : ImportedNotes.key("kindle", kind.rawValue, extent?.start ?? "", extent?.end ?? "", time, words)
        let number: Int? = heading.page.flatMap { Int($0) }
        // Only in a PDF does a Kindle give pages without locations.
        let filePage: Int = heading.locations == nil && !heading.isKOReaders ? number ?? 0 : 0
        var entry = ImportedNotes.Entry(
            key: key, at: Locator(format: filePage > 0 ? .pdf : .unknown, part: filePage, quote: quote), note: note,
            added: heading.date?.time)
        entry.devicePlace = Annotation.DevicePlace(
            location: heading.locations?.lowerBound ?? number, label: heading.page)
        entry.extent = extent
        entry.seeksHighlight = kind == .note && !heading.isKOReaders
        return entry
    }

    private mutating func book(of record: Record) throws(Failure) -> Int {
        let name: [UInt8] = Array(record.title) + [record.heading.isKOReaders ? 1 : 0]
        if let known = books[name] { return known }
        var notes: ImportedNotes = ImportedNotes(of: Self.book(titled: record.title.prefix(8 * Item.nameLimit).string))
        notes.isLog = !record.heading.isKOReaders
        let number: Int = try collector.begin(notes)
        books[name] = number
        return number
    }

    /// The authors are in the last brackets, unless those tell of an edition or a series.
    private static func book(titled line: String) -> ImportedNotes.Book {
        let whole: String = line.singleLine
        var depth: Int = 0
        let opening: String.Index? = whole.indices.reversed().first { index in
            depth += ")）".contains(whole[index]) ? 1 : "(（".contains(whole[index]) ? -1 : 0
            return depth <= 0
        }
        guard let opening, "(（".contains(whole[opening]), depth == 0, let title = whole[..<opening].trimmed.nonEmpty
        else {
            return ImportedNotes.Book(title: whole)
        }
        let inside: String = String(whole[opening...].dropFirst().dropLast())
        let remark: BookTitle = BookTitle("x (\(inside))")
        let isRemark: Bool =
            remark.volume != nil || remark.seriesIndex != nil || inside.first?.isNumber == true && !inside.contains("@")
            || ["edition", "auflage", "ausgabe"].contains(Words.of(inside).last ?? "")
        return ImportedNotes.Book(title: isRemark ? whole : title, authors: isRemark ? [] : DeviceAuthors.split(inside))
    }

    /// The notice ends the text, and is a sentence. Markup that a book quotes is neither.
    private static func withoutLimitNotice(_ text: String) -> String {
        guard text.utf8.last?.equals(">") == true || text.utf8.first?.equals("<") == true || text.hasSuffix("＞"),
            let opening = text.lastIndex(where: "<＜".contains),
            let closing = text[opening...].firstIndex(where: ">＞".contains)
        else { return text }
        let notice: String = text[opening...closing].lowercased()
        guard notice.utf8.count <= 400, !notice.contains("="),
            notice.count(where: \.isWhitespace) >= 3 || !notice.isASCII,
            limitWords.contains(where: notice.contains)
        else { return text }
        return (text[..<opening] + text[closing...].dropFirst()).trimmed
    }

    private static func isSeparator(_ line: Bytes) -> Bool {
        let bare: Bytes = withoutMarks(line).trimmed
        return bare.count == 10 && bare.allSatisfy { $0.equals("=") }
    }

    /// A byte order mark may begin any title.
    private static func withoutMarks(_ line: Bytes) -> Bytes {
        var rest: Bytes = line
        while rest.starts(with: [0xEF, 0xBB, 0xBF]) { rest = rest.dropFirst(3) }
        return rest
    }
}
