import Model
import Support
import TextTools

/// The row that names a table's columns, and what follows from it.
struct TableHeader {
    /// How many rows of titles and notes may stand above it.
    private static let deepest: Int = 20

    let separator: UInt8
    let row: CSVScanner.Record
    /// How many rows stand above it.
    let depth: Int
    let keys: [String]
    private(set) var positions: [TableColumn: [Int]] = [:]
    /// The positions of the headings that mean nothing to Shelf.
    private(set) var unknown: [Int] = []
    private(set) var detailKeys: [String] = []
    let dialect: TableDialect
    /// What the dates in the rows show.
    var dateOrder: TableDate.Order?

    private init(_ row: CSVScanner.Record, separator: UInt8, depth: Int) {
        self.row = row
        self.separator = separator
        self.depth = depth
        keys = row.cells.indices.map { TableColumn.key(of: row[$0]) }
        dialect = TableDialect(keys: keys)
        let own = dialect.columns
        let names = keys.map { key in own[key].map { (column: $0, rank: Int.max) } ?? TableColumn.named(key) }
        let known = names.enumerated().compactMap { index, name in name.map { (index, $0) } }
        for (index, name) in known.sorted(by: { $0.1.rank < $1.1.rank }) {
            if case .detail(let key) = name.column, positions[name.column] == nil { detailKeys.append(key) }
            positions[name.column, default: []].append(index)
        }
        unknown = keys.indices.filter { !keys[$0].isEmpty && names[$0] == nil }
    }

    /// Tries each separator, unless Excel's `sep=;` line names one. Nil if no row has a title column.
    static func find(in text: Bytes, from source: Source) -> TableHeader? {
        let start = text.prefix(Format.startSize)
        let candidates = (declaredSeparator(in: start).map { [$0] } ?? CSVScanner.separators).flatMap { separator in
            var scanner = CSVScanner(start, separator: separator, source: source)
            return scanner.sample(deepest + 1).enumerated().map { TableHeader($1, separator: separator, depth: $0) }
        }.filter { $0.has(.title) && $0.row.fault == nil }
        // A lone `Songs` or `Title` above the table is its caption.
        return candidates.min { ($1.positions.count, $0.row.line) < ($0.positions.count, $1.row.line) }
    }

    func has(_ column: TableColumn) -> Bool { positions[column] != nil }

    /// Nil if the columns leave it open.
    var kind: Kind? {
        if dialect != .plain { return .book }
        if has(.lyrics) || has(.plainLyrics) { return .song }
        if has(.url) && has(any: "station", "stationname", "stream", "streamurl", "mirrors") { return .station }
        if has(.url) && (has(.channel) || has(any: "videourl", "videotitle")) { return .video }
        if has(.authors) || has(.detail("isbn")) || has(any: "pdf", "pdfurl", "pdffile", "booktitle") { return .book }
        if has(.artist) { return .song }
        let isBookish = [.file, .detail("publisher"), .detail("series"), .detail("pages")].contains(where: has)
        return isBookish && has(any: "title", "book") ? .book : nil
    }

    /// Whether there are the columns without which no item of that kind can be kept.
    func suffices(for kind: Kind?) -> Bool {
        switch kind {
        case .book: true
        case .song: (has(.lyrics) || has(.plainLyrics)) && (has(.artist) || has(.authors))
        case .station, .video, nil: has(.url)
        }
    }

    /// Password managers export names and addresses too.
    var listsAccounts: Bool { has(any: "password", "username") }

    private func has(any names: String...) -> Bool { names.contains(where: keys.contains) }

    private static func declaredSeparator(in text: Bytes) -> UInt8? {
        let line = text.prefix(8).drop { $0.equals("\"") }
        return line.begins(with: "sep=") ? line.dropFirst(4).first.flatMap { $0.isLineEnd ? nil : $0 } : nil
    }
}
