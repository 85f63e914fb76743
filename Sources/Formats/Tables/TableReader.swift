import Model
import Support
import TextTools

/// CSV and TSV with a header: people's own spreadsheets, Shelf's exports, and those of calibre and Goodreads.
enum TableReader: TextFormatReader {
    static let limit: SizeLimit = .list

    private static let needs: [Kind: String] = [
        .book: "Title and Author for books", .song: "Title, Artist and Lyrics for songs",
        .station: "Name and URL for stations", .video: "Title, Channel and URL for videos",
    ]

    static func recognises(_ start: FileStart) -> Bool {
        guard let text = start.text, let header = TableHeader.find(in: text, from: start.source),
            header.suffices(for: header.kind) || namesKinds(header, in: text, from: start.source)
        else { return false }
        if header.dialect != .plain { return true }
        let isMostlyKnown = header.unknown.count * 2 <= header.keys.count
        // Prose and source code can have a line such as `title, author`, and notes have tables drawn with bars.
        let isEvident = header.depth <= 3 && isMostlyKnown && !header.separator.equals("|")
        let isTable = ["csv", "tsv", "tab"].contains(start.name.fileExtension) || isEvident
        return isTable && !header.listsAccounts && (header.kind != nil || isMostlyKnown)
    }

    /// Most tables in a folder are about something else.
    static func claimsName(of start: FileStart) -> Bool { false }

    static func read(text: Bytes, from source: Source, options: ParsingOptions) throws(Failure) -> Parsed {
        guard let header = TableHeader.find(in: text, from: source) else {
            if let separator = PyradioReader.separator(of: text, from: source) {
                return try PyradioReader.read(text, separator: separator, from: source)
            }
            return missingColumns(for: options.kind, in: source, line: nil)
        }
        let kind = options.kind ?? header.kind
        guard header.suffices(for: kind) || (options.kind == nil && namesKinds(header, in: text, from: source)) else {
            return missingColumns(for: kind, in: source, line: header.row.line)
        }
        return try rows(of: text, under: header, kind: options.kind, from: source)
    }

    private static func rows(of text: Bytes, under header: TableHeader, kind: Kind?, from source: Source)
        throws(Failure) -> Parsed
    {
        try checkRowCount(of: text, under: header, from: source)
        var scanner = CSVScanner(text, separator: header.separator, source: source)
        var collector = Collector(source)
        let links = LinkResolver(source.location)
        var firstLoss: String?
        var losses = 0
        var totalLine: Int?
        while let row = try scanner.next() {
            guard isEntry(row, under: header) else { continue }
            let entry: TableEntry
            do {
                entry = try TableEntry(row, header: header, kind: kind, links: links)
            } catch {
                try collector.report(error.message, at: row.line)
                continue
            }
            if entry.isTotal {
                totalLine = row.line
                continue
            }
            try collector.add(entry.draft)
            firstLoss = firstLoss ?? entry.lost.first.map { "line \(row.line): left out \($0)" }
            losses += entry.lost.count
        }
        if header.dialect == .plain && !header.unknown.isEmpty {
            let noun = header.unknown.count == 1 ? "column" : "columns"
            let names = header.unknown.map(\.quoted)
            collector.notice("\(source.name): left out the unknown \(noun) \(names.listed()).")
        }
        if let totalLine { collector.notice("\(source.name), line \(totalLine): left out a row of totals.") }
        if let firstLoss {
            let others = losses > 1 ? ", and \((losses - 1).counted("other unusable value"))" : ""
            collector.notice("\(source.name), \(firstLoss)\(others).")
        }
        if collector.parsed.drafts.isEmpty && collector.parsed.problems.isEmpty {
            collector.notice("\(source.name) has no rows under its header.")
        }
        return collector.parsed
    }

    /// Tables that were joined repeat their header.
    private static func isEntry(_ row: CSVScanner.Record, under header: TableHeader) -> Bool {
        row.line > header.row.line && !row.cells.elementsEqual(header.row.cells) { $0.bytes == $1.bytes }
    }

    /// Counting rows is many times faster than making drafts of them, so a table with too many is refused sooner.
    private static func checkRowCount(of text: Bytes, under header: TableHeader, from source: Source) throws(Failure) {
        guard text.count(where: \.isLineEnd) > ListLimit.entries else { return }
        var scanner = CSVScanner(text, separator: header.separator, source: source)
        var count = 0
        while let row = try scanner.next() {
            if isEntry(row, under: header) { count += 1 }
            try ListLimit.check(count, "entries", atMost: ListLimit.entries, in: source)
        }
    }

    /// Whether there is a `kind` column that holds Shelf's kinds and not some others.
    private static func namesKinds(_ header: TableHeader, in text: Bytes, from source: Source) -> Bool {
        guard let column = header.positions[.kind]?.first else { return false }
        var scanner = CSVScanner(text.prefix(Format.startSize), separator: header.separator, source: source)
        return scanner.sample(50).contains { Kind(rawValue: $0[column].lowercased()) != nil }
    }

    private static func missingColumns(for kind: Kind?, in source: Source, line: Int?) -> Parsed {
        let columns = (kind.map { [$0] } ?? Kind.allCases).compactMap { needs[$0] }.joined(separator: "; ")
        let message = "It lacks the columns that Shelf needs. Name them in a header row: \(columns)."
        return Parsed(problem: Problem(source: source.name, line: line, message: message))
    }
}
