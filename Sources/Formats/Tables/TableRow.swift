import Support
import TextTools

/// The cells of one row, by column. It remembers which were taken, so that the others can be reported.
final class TableRow {
    let header: TableHeader
    private let record: CSVScanner.Record
    private var isTaken: [Bool]

    init(_ record: CSVScanner.Record, under header: TableHeader) {
        self.record = record
        self.header = header
        isTaken = record.cells.map(\.bytes.isEmpty)
    }

    /// The positions of the values that nothing has taken.
    var leftOver: [Int] {
        isTaken.indices.filter { !isTaken[$0] && !TableCell.isBlank(text(at: $0)) }
            .filter { header.positions[.derived]?.contains($0) != true }
    }

    /// The first value under any of the column's names.
    subscript(column: TableColumn) -> String { first(column) { !$0.isEmpty } ?? "" }

    /// Nil for `N/A` and the like too.
    func optional(_ column: TableColumn) -> String? { first(column) { !TableCell.isBlank($0) } }

    /// Every value under the column's names, with the key of its heading.
    func all(_ column: TableColumn) -> [(key: String, text: String)] {
        positions(of: column).compactMap { position in
            isTaken[position] = true
            return text(at: position).nonEmpty.map { (header.keys[position], $0) }
        }
    }

    /// With its indentation.
    func passage(_ column: TableColumn) -> String? {
        guard let position = positions(of: column).first(where: { !record.cells[$0].bytes.isEmpty }) else { return nil }
        isTaken[position] = true
        return TableCell.unguarded(record.cells[position].text)
    }

    private func first(_ column: TableColumn, where isWanted: (String) -> Bool) -> String? {
        var found: String?
        for position in positions(of: column) {
            let value = text(at: position)
            guard isWanted(value), value == found ?? value else { continue }
            found = value
            isTaken[position] = true
        }
        return found
    }

    private func positions(of column: TableColumn) -> [Int] {
        header.positions[column]?.filter { $0 < isTaken.count } ?? []
    }

    private func text(at position: Int) -> String { TableCell.unguarded(record[position]) }
}
