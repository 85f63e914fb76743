import Support
import TextTools

/// What a table holds that no item has kept.
struct TableOmissions {
    private static let mostNamed: Int = 10

    var totals: [Int] = []
    var repeatedHeaders: [Int] = []
    var linesAbove: [Int] = []
    private var columns: Set<Int> = []
    private var values: [String] = []
    private var valueCount: Int = 0

    mutating func note(_ entry: TableEntry, at line: Int) {
        columns.formUnion(entry.row.leftOver)
        values += entry.lost.prefix(Self.mostNamed - values.count).map { "line \(line): \($0)" }
        valueCount += entry.lost.count
    }

    func notices(under header: TableHeader, in name: String) -> [String] {
        // Another program's export has dozens of columns that are empty.
        let unknown = header.unknown.filter { header.dialect == .plain || columns.contains($0) }
        var notices: [String] = []
        if !unknown.isEmpty { notices.append("\(name): left out the unknown \(Self.named(unknown, in: header)).") }
        if let others = columns.subtracting(unknown).sorted().nonEmpty {
            notices.append("\(name): left out values of the \(Self.named(others, in: header)), which had no place.")
        }
        let rows: [(lines: [Int], what: String)] = [
            (linesAbove, "what stands above the header"), (repeatedHeaders, "a repeat of the header"),
            (totals, "a row of totals"),
        ]
        for (lines, what) in rows where !lines.isEmpty {
            let numbers: String = lines.listed(naming: Self.mostNamed) { String($0) }
            notices.append("\(name), \(lines.count == 1 ? "line" : "lines") \(numbers): left out \(what).")
        }
        notices += values.map { "\(name), \($0)." }
        if valueCount > values.count {
            notices.append("\(name): \((valueCount - values.count).counted("more value")) could not be used.")
        }
        return notices
    }

    private static func named(_ positions: [Int], in header: TableHeader) -> String {
        let names = positions.map { header.row[$0].nonEmpty?.quoted ?? "number \($0 + 1)" }
        return (names.count == 1 ? "column " : "columns ") + names.listed()
    }
}
