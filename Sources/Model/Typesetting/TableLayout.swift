import Support

/// The rows of one table, with cells that wrap inside their columns.
struct TableLayout {
    private typealias Glyphs = [PageText.Glyph]

    private static let gap: Int = 2
    /// A table grows past the width of prose until its long cells have this much.
    private static let comfortableColumn: Int = 30
    /// A longer cell is prose, and wraps though the screen has room for it.
    private static let widestUnwrapped: Int = 56
    private static let narrowColumn: Int = 12
    /// The widest word that is kept whole, tried in turn until the table fits.
    private static let wordLimits: [Int] = [.max, 24, 16, 12, 8]
    /// The widths of a first column that holds speakers or terms.
    private static let labelWidths: ClosedRange<Int> = 4...32

    private let rows: [[Glyphs]]
    private let indent: Int
    private let isRightToLeft: Bool
    /// For each column, its widest line if nothing wraps, and its widest word.
    private var natural: [Int] = []
    private var words: [Int] = []

    init(_ source: [PageText.Paragraph]) {
        let isRightToLeft = source.flatMap(\.glyphs).isRightToLeft
        self.isRightToLeft = isRightToLeft
        indent = source.first?.indent ?? 0
        rows = source.map { row in
            row.glyphs.split(omittingEmptySubsequences: false) { $0.character == "\t" }
                .map { $0.isEmpty ? [] : $0.prepared(isRightToLeft: isRightToLeft) }
        }
        natural = Array(repeating: 0, count: rows.map(\.count).max() ?? 0)
        words = natural
        for row in rows {
            for (column, cell) in row.enumerated() {
                natural[column] = max(natural[column], cell.wrapped(to: .max).map(\.width).max() ?? 0)
                words[column] = max(words[column], cell.widestWord)
            }
        }
    }

    /// - Parameters:
    ///   - width: Of prose, which the table keeps to where it can.
    ///   - room: What it may take at most.
    func lines(width: Int, room: Int) -> [PageText.Line] {
        let indent = min(indent, width / 8)
        let widths = columnWidths(width: width - indent, room: room - indent)
        let laidOut: [[Glyphs]] = rows.map { row in
            widths.map { sideBySide(row, widths: $0) } ?? stacked(row, width: width - indent)
        }
        // Once a row takes several lines, only a gap shows where the next begins.
        let gap: [Glyphs] = laidOut.contains { $0.count > 1 } ? [[]] : []
        return laidOut.filter { !$0.isEmpty }.joined(separator: gap).map {
            PageText.Line(Glyphs.spaces(indent) + $0, role: .verbatim, isRightToLeft: isRightToLeft)
        }
    }

    /// Nil if the columns cannot stand side by side.
    private func columnWidths(width: Int, room: Int) -> [Int]? {
        let gaps = Self.gap * max(0, natural.count { $0 > 0 } - 1)
        let wanted = zip(natural, words).reduce(gaps) { $0 + min($1.0, max(Self.comfortableColumn, $1.1)) }
        let total = min(room, max(width, wanted)) - gaps
        let limit = natural.allSatisfy { $0 <= Self.widestUnwrapped } ? room - gaps : total
        if natural.reduce(0, +) <= limit { return natural }
        // Speeches then begin in the same column on every page of a play, whoever speaks on it.
        if natural.count == 2, Self.labelWidths.contains(natural[0]), natural[1] > total, words[0] <= total / 3 {
            let label = max(words[0], (width + Self.gap) / 5)
            return [label, total - label]
        }
        for wordLimit in Self.wordLimits {
            var widths = zip(natural, words).map { min($0, max($1, Self.narrowColumn), wordLimit) }
            let spare = total - widths.reduce(0, +)
            if spare < 0 { continue }
            // Short cells are made whole first. Where even words must be cut, the longest cells need it more.
            func ease(_ column: Int) -> Int {
                wordLimit > Self.narrowColumn ? widths[column] : widths[column] * 1000 / natural[column]
            }
            for _ in 0..<spare {
                let cramped = widths.indices.filter { widths[$0] < natural[$0] }
                if let neediest = cramped.min(by: { ease($0) < ease($1) }) { widths[neediest] += 1 }
            }
            return widths
        }
        return nil
    }

    private func sideBySide(_ row: [Glyphs], widths: [Int]) -> [Glyphs] {
        let cells = zip(row, widths).filter { $1 > 0 }.map { (lines: $0.wrapped(to: $1), width: $1) }
        return (0..<(cells.map(\.lines.count).max() ?? 0)).map { number in
            cells.flatMap { cell -> Glyphs in
                let piece = cell.lines[safe: number] ?? []
                return piece + Glyphs.spaces(cell.width - piece.width + Self.gap)
            }
        }
    }

    /// The first cell, with the others under it.
    private func stacked(_ row: [Glyphs], width: Int) -> [Glyphs] {
        let step = min(2, width / 8)
        return row.enumerated().flatMap { column, cell -> [Glyphs] in
            let indent = column == 0 ? 0 : step
            return cell.wrapped(to: width - indent, hanging: step).enumerated().map { number, piece in
                Glyphs.spaces(indent + (number == 0 ? 0 : step)) + piece
            }
        }
    }
}
