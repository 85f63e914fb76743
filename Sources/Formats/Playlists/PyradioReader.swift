import Model
import Support
import TextTools

/// pyradio's `stations.csv`: no header, and the columns name, address, encoding, icon, four for its players,
/// Referer and player.
enum PyradioReader: TextFormatReader {
    static let limit: SizeLimit = .list

    /// In place of an address, it makes the row the heading of a group.
    private static let groupMark: String = "-"
    private static let unusedColumns: [Int: String] = [
        4: "profile", 5: "buffering", 6: "force-http", 7: "volume", 9: "player",
    ]
    /// What pyradio writes for no buffering.
    private static let noBuffering: String = "0@128"

    static func recognises(_ start: FileStart) -> Bool {
        start.text.flatMap { separator(of: $0, from: start.source) } != nil
    }

    static func claimsName(of start: FileStart) -> Bool { false }

    static func read(text: Bytes, from source: Source, options: ParsingOptions) throws(Failure) -> Parsed {
        try read(text, separator: separator(of: text, from: source) ?? UInt8(ascii: ","), from: source)
    }

    static func read(_ text: Bytes, separator: UInt8, from source: Source) throws(Failure) -> Parsed {
        var scanner = CSVScanner(text, separator: separator, source: source, skipsComments: true)
        var ahead: CSVScanner = scanner
        try ListLimit.checkEntries(in: text, of: source) { () throws(Failure) in
            try ahead.next().map { $0.cells.count > 1 && $0[1] != groupMark }
        }
        var collector = Collector(source)
        var group: [String] = []
        while let row = try scanner.next() {
            if let fault = row.fault {
                try collector.report(fault, at: row.line)
            } else if collector.isEmpty && row.cells.count == 1 && !row[0].contains("/") {
                collector.omissions.add("a title above the stations", at: row.line)
            } else if row[1] == groupMark {
                group = row[0].lowercased().nonEmpty.map { [$0] } ?? []
            } else if !Address.isStream(row[1]), addressColumn(of: row) ?? 0 > 1 {
                try collector.report(
                    "The address is not in the second column. If the name has a \(String(Unicode.Scalar(separator)).debugDescription), put it in quotation marks.",
                    at: row.line)
            } else {
                try collector.add(entry(in: row, tags: group))
            }
        }
        return collector.finish(listing: "stations")
    }

    /// Nil unless most rows are stations or groups. A header makes it some other table.
    static func separator(of text: Bytes, from source: Source) -> UInt8? {
        CSVScanner.separators.first { separator in
            let start = text.prefix(Format.startSize)
            var scanner = CSVScanner(start, separator: separator, source: source, skipsComments: true)
            let rows = scanner.sample(50)
            let fitting = rows.filter { $0[1] == groupMark || Address.isStream($0[1]) }
            return fitting.count * 2 >= rows.count && fitting.contains { $0[1] != groupMark }
                && rows.first { $0.cells.count > 1 }.map(isHeader) != true
        }
    }

    /// Unlike a faulty row, it has nothing like an address.
    private static func isHeader(_ row: CSVScanner.Record) -> Bool {
        let isLikeAddress: Bool = row[1].contains(".") && row[1].contains(where: "/:".contains)
        return row[1] != groupMark && addressColumn(of: row) == nil && !isLikeAddress && !row[1].hasPrefix("www.")
    }

    private static func addressColumn(of row: CSVScanner.Record) -> Int? {
        row.cells.indices.first { Address.isStream(row[$0]) }
    }

    private static func entry(in row: CSVScanner.Record, tags: [String]) -> StationEntry {
        let addresses: [String] = row[1].nonEmpty.map { [withoutShellEscapes($0)] } ?? []
        var entry = StationEntry(
            line: row.line, name: row[0], addresses: addresses, tags: tags, icon: row[3], encoding: row[2],
            referer: row[8])
        for column in row.cells.indices.dropFirst(4) where column != 8 && !["", noBuffering].contains(row[column]) {
            entry.unused.append(unusedColumns[column].map { "pyradio's \($0)" } ?? "column \(column + 1)")
        }
        return entry
    }

    /// Addresses pasted from a shell have `\?` and `\=`.
    private static func withoutShellEscapes(_ address: String) -> String {
        let bytes = Array(address.utf8)
        let kept = bytes.indices.filter { !(bytes[$0].equals("\\") && "?=&".utf8.contains(bytes[safe: $0 + 1] ?? 0)) }
        return String(decoding: kept.map { bytes[$0] }, as: UTF8.self)
    }
}
