import Support
import TextTools

/// Sets rows of code or of a table on a grid of characters.
enum Verbatim {
    private static let widestLine: Int = 400

    /// Every character keeps its column.
    static func code(_ rows: [TextRow], pitch: Double) -> [String] {
        let left = rows.map(\.box).sides.left
        return rows.map { row in
            row.cells.reduce(into: "") { line, cell in
                let column = min(Int(((cell.box.left - left) / pitch).rounded()), widestLine)
                line += .spaces(max(column - line.displayWidth, line.isEmpty ? 0 : 1)) + cell.text
            }
        }
    }

    /// A cell begins two columns after all that ends to its left, so cells that lined up still do.
    static func table(_ rows: [TextRow], joiner: LineJoiner) -> [String] {
        let cells = mendingWords(in: rows, joiner: joiner).enumerated()
            .flatMap { position, row in row.cells.map { (row: position, cell: $0) } }
            .filter { !$0.cell.text.isEmpty }.sorted { $0.cell.box.left < $1.cell.box.left }
        var lines = [String](repeating: "", count: rows.count)
        var widths = [Int](repeating: 0, count: rows.count)
        var unpassed: [(right: Double, end: Int)] = []
        var column = 0
        for (row, cell) in cells {
            for placed in unpassed where placed.right <= cell.box.left { column = max(column, placed.end + 2) }
            unpassed.removeAll { $0.right <= cell.box.left }
            let padding = max(min(column, widestLine) - widths[row], lines[row].isEmpty ? 0 : 2)
            lines[row] += .spaces(padding) + cell.text
            widths[row] += padding + cell.text.displayWidth
            unpassed.append((cell.box.right, widths[row]))
        }
        return lines
    }

    /// Moves the end of a word that was broken inside a cell up to its start, so that it can be found.
    private static func mendingWords(in rows: [TextRow], joiner: LineJoiner) -> [TextRow] {
        var rows = rows
        for upper in rows.indices.dropLast() {
            for (position, cell) in rows[upper].cells.enumerated() where cell.text.utf8.last == UInt8(ascii: "-") {
                let lower = rows[upper + 1].cells
                guard let below = lower.firstIndex(where: { abs($0.box.left - cell.box.left) < 1 }),
                    LineJoiner.isBroken(cell.text, before: lower[below].text)
                else { continue }
                let rest = lower[below].text.unicodeScalars
                joiner.append(String(rest.prefix { $0 != " " }), to: &rows[upper].cells[position].text)
                rows[upper + 1].cells[below].text = String(rest.drop { $0 != " " }.dropFirst())
            }
        }
        return rows
    }
}
