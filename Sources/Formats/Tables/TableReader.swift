import Model
import Support
import TextTools

/// CSV and TSV with a header: people's own spreadsheets, Shelf's exports, and those of other catalogues.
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
        let isMostlyKnown = header.unknown.count { header.keys[$0] != "id" } * 2 <= header.keys.count
        // Prose and source code can have a line such as `title, author`, and notes have tables drawn with bars.
        let isEvident = header.depth <= 3 && isMostlyKnown && !header.separator.equals("|")
        let isTable = ["csv", "tsv", "tab"].contains(start.name.fileExtension) || isEvident
        return isTable && !header.listsAccounts && (header.kind != nil || isMostlyKnown)
    }

    /// Most tables in a folder are about something else.
    static func claimsName(of start: FileStart) -> Bool { false }

    static func read(text: Bytes, from source: Source, options: ParsingOptions) throws(Failure) -> Parsed {
        if text.allSatisfy(\.isSpace) {
            let message =
                "It is empty. A table needs a header row that names its columns: \(columns(for: options.kind))."
            return Parsed(problem: Problem(source: source.name, message: message))
        }
        guard var header = TableHeader.find(in: text, from: source) else {
            if let separator = PyradioReader.separator(of: text, from: source) {
                return try PyradioReader.read(text, separator: separator, from: source)
            }
            return missingColumns(for: options.kind, in: source, line: nil)
        }
        let kind = options.kind ?? header.kind
        guard header.suffices(for: kind) || (options.kind == nil && namesKinds(header, in: text, from: source)) else {
            return missingColumns(for: kind, in: source, line: header.row.line)
        }
        header.dateOrder = try dateOrder(in: text, under: header, from: source)
        return try rows(of: text, under: header, kind: options.kind, from: source)
    }

    private static func rows(of text: Bytes, under header: TableHeader, kind: Kind?, from source: Source)
        throws(Failure) -> Parsed
    {
        var scanner = CSVScanner(text, separator: header.separator, source: source)
        var ahead: CSVScanner = scanner
        try ListLimit.checkEntries(in: text, of: source) { () throws(Failure) in
            try ahead.next().map { isEntry($0, under: header) }
        }
        var collector = Collector(source)
        let links = LinkResolver(source.location)
        var omissions = TableOmissions()
        while let row = try scanner.next() {
            guard isEntry(row, under: header) else {
                if row.line < header.row.line { omissions.linesAbove.append(row.line) }
                if row.line > header.row.line { omissions.repeatedHeaders.append(row.line) }
                continue
            }
            var rest = scanner
            if TotalRow.matches(row, under: header, isLast: { rest.sample(1).isEmpty }) {
                omissions.totals.append(row.line)
                continue
            }
            let entry: TableEntry
            do {
                entry = try TableEntry(row, header: header, kind: kind, links: links)
            } catch {
                try collector.report(error.message, at: row.line)
                continue
            }
            try collector.add(entry.draft)
            omissions.note(entry, at: row.line)
            for name in entry.lrc?.omissions.names ?? [] { collector.omissions.add(name, at: row.line) }
        }
        for notice in omissions.notices(under: header, in: source.name) { collector.notice(notice) }
        for notice in collector.omissions.notices(about: source) { collector.notice(notice) }
        if collector.parsed.drafts.isEmpty && collector.parsed.problems.isEmpty {
            collector.notice("\(source.name) has no rows under its header.")
        }
        return collector.parsed
    }

    /// Nil if no date shows whether days or months come first, or if they disagree.
    private static func dateOrder(in text: Bytes, under header: TableHeader, from source: Source) throws(Failure)
        -> TableDate.Order?
    {
        let columns: [TableColumn] = [.added, .published, .detail("date_read"), .detail("date_started")]
        let positions = columns.flatMap { header.positions[$0] ?? [] }
        guard !positions.isEmpty else { return nil }
        var scanner = CSVScanner(text, separator: header.separator, source: source)
        var orders: Set<TableDate.Order> = []
        while orders.count < 2, let row = try scanner.next() {
            try Cancellation.check()
            orders.formUnion(positions.compactMap { TableDate.order(shownBy: row[$0]) })
        }
        return orders.count == 1 ? orders.first : nil
    }

    /// Tables that were joined repeat their header.
    private static func isEntry(_ row: CSVScanner.Record, under header: TableHeader) -> Bool {
        row.line > header.row.line && !row.cells.elementsEqual(header.row.cells) { $0.bytes == $1.bytes }
    }

    /// Whether there is a `kind` column that holds Shelf's kinds and not some others.
    private static func namesKinds(_ header: TableHeader, in text: Bytes, from source: Source) -> Bool {
        guard let column = header.positions[.kind]?.first else { return false }
        var scanner = CSVScanner(text.prefix(Format.startSize), separator: header.separator, source: source)
        return scanner.sample(50).contains { Kind(rawValue: $0[column].lowercased()) != nil }
    }

    private static func columns(for kind: Kind?) -> String {
        (kind.map { [$0] } ?? Kind.allCases).compactMap { needs[$0] }.joined(separator: "; ")
    }

    private static func missingColumns(for kind: Kind?, in source: Source, line: Int?) -> Parsed {
        let message = "It lacks the columns that Shelf needs. Name them in a header row: \(columns(for: kind))."
        return Parsed(problem: Problem(source: source.name, line: line, message: message))
    }
}
