import Model
import Support
import TextTools

/// pyradio's `stations.csv`: no header, and the columns name, address, encoding and icon.
enum PyradioReader: FormatReader {
    static let limit: SizeLimit = .list

    /// In place of an address, it makes the row the heading of a group.
    private static let groupMark: String = "-"

    static func recognises(_ start: FileStart) -> Bool {
        start.text.flatMap { separator(of: $0, from: start.source) } != nil
    }

    static func claimsName(of start: FileStart) -> Bool { false }

    static func read(_ bytes: [UInt8], from source: Source, options: ParsingOptions) throws(Failure) -> Parsed {
        let text = try Bytes(decoding: bytes, encoding: options.encoding, name: source.name)
        return try read(text, separator: separator(of: text, from: source) ?? UInt8(ascii: ","), from: source)
    }

    static func read(_ text: Bytes, separator: UInt8, from source: Source) throws(Failure) -> Parsed {
        var scanner = CSVScanner(text, separator: separator, source: source, skipsComments: true)
        var collector = Collector(source)
        var group: [String] = []
        while let row = try scanner.next() {
            if let fault = row.fault {
                try collector.report(fault, at: row.line)
            } else if row[1] == groupMark {
                group = row[0].lowercased().nonEmpty.map { [$0] } ?? []
            } else {
                let addresses = row[1].nonEmpty.map { [withoutShellEscapes($0)] } ?? []
                try collector.add(
                    StationEntry(line: row.line, name: row[0], addresses: addresses, tags: group, icon: row[3]))
            }
        }
        return collector.finish(listing: "stations")
    }

    /// Nil unless most rows are stations or groups. A first row that is neither is the header of some other table.
    static func separator(of text: Bytes, from source: Source) -> UInt8? {
        CSVScanner.separators.first { separator in
            let start = text.prefix(Format.startSize)
            var scanner = CSVScanner(start, separator: separator, source: source, skipsComments: true)
            let rows = scanner.sample(50)
            let fitting = rows.filter { $0[1] == groupMark || Address.isStream($0[1]) }
            return fitting.count * 2 >= rows.count && fitting.contains { $0[1] != groupMark }
                && rows.first { $0.cells.count > 1 }?.line == fitting.first?.line
        }
    }

    /// Addresses pasted from a shell have `\?` and `\=`.
    private static func withoutShellEscapes(_ address: String) -> String {
        let bytes = Array(address.utf8)
        let kept = bytes.indices.filter { !(bytes[$0].equals("\\") && "?=&".utf8.contains(bytes[safe: $0 + 1] ?? 0)) }
        return String(decoding: kept.map { bytes[$0] }, as: UTF8.self)
    }
}
