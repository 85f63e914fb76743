import Model
import Support

/// The rows and columns of a table, where the positions of its lines leave no doubt about them.
struct TableGrid {
    /// The lines of one cell, from the top.
    typealias Cell = [Fragment]
    /// What one printed line has in each column.
    private typealias Line = (box: Box, parts: [Fragment?])

    private static let mostColumns: Int = 24
    /// In heights. Lines that are closer than this belong to different columns of one row.
    private static let shortestStep: Double = 0.95
    /// Between rows, over the step within a cell.
    private static let rowSpacing: Double = 1.15

    private(set) var rows: [[Cell]] = []
    private let lines: [Line]
    private let columns: [ClosedRange<Double>]

    init?(_ printed: [TextRow]) {
        let cells = printed.flatMap(\.cells)
        let columns = Self.columns(of: cells)
        guard (2...Self.mostColumns).contains(columns.count), printed.count(where: { $0.cells.count > 1 }) >= 2,
            Self.areWords(cells), !printed.contains(where: \.hasLeader), !cells.contains(where: Self.isOfListing)
        else { return nil }
        var lines: [Line] = []
        for row in printed {
            var parts = [Fragment?](repeating: nil, count: columns.count)
            for cell in row.cells {
                // Two in one column: something else spans both.
                guard let column = columns.firstIndex(where: { $0.contains(cell.box.left) }), parts[column] == nil
                else { return nil }
                parts[column] = cell
            }
            lines.append((row.box, parts))
        }
        guard columns.indices.allSatisfy({ column in Self.areAligned(lines.compactMap { $0.parts[column]?.box }) })
        else { return nil }
        self.lines = lines
        self.columns = columns
        guard let starts = rowStarts else { return nil }
        rows = zip(starts, starts.dropFirst() + [lines.count]).map { start, end in
            columns.indices.map { column in lines[start..<end].compactMap { $0.parts[column] } }
        }
        if rows.contains(where: holdsSeveralRows) { return nil }
    }

    /// A row with a tab between its cells. Lines that were not wrapped keep their breaks.
    func block(of row: [Cell], joiner: LineJoiner) -> PageText.Block {
        var block = PageText.Block(.table, "")
        let width = (row.lastIndex { !$0.isEmpty } ?? 0) + 1
        for (column, cell) in row.prefix(width).enumerated() {
            if column > 0 { block.text += "\t" }
            block.text += cell.first?.text ?? ""
            for (above, below) in zip(cell, cell.dropFirst()) {
                if wraps(above, into: below, column: column) {
                    joiner.append(below.text, to: &block.text)
                } else {
                    let end = block.text.unicodeScalars.count
                    block.spans.append(PageText.Span(.lineBreak, end..<end + 1))
                    block.text += " " + below.text
                }
            }
        }
        return block
    }

    private static func columns(of cells: [Fragment]) -> [ClosedRange<Double>] {
        var columns: [ClosedRange<Double>] = []
        for box in cells.map(\.box).sorted(by: { $0.left < $1.left }) {
            if let last = columns.last, box.left <= last.upperBound {
                columns[columns.count - 1] = last.lowerBound...max(last.upperBound, box.right)
            } else {
                columns.append(box.left...max(box.left, box.right))
            }
        }
        return columns
    }

    /// A line of the contents, or a comment beside code.
    private static func isOfListing(_ cell: Fragment) -> Bool {
        cell.text.hasSuffix(" . .") || cell.text.hasSuffix(" " + .leader)
            || (cell.text.hasPrefix("# ") || cell.text.hasPrefix("// ")) && cell.glyphCount > 8
    }

    /// Lists that stand side by side are rows under one name, and would lose their pairing as cells.
    private func holdsSeveralRows(_ row: [Cell]) -> Bool {
        let lists = row.enumerated().count { column, cell in
            zip(cell, cell.dropFirst()).count { !wraps($0, into: $1, column: column) } >= 2
        }
        return lists >= 2
    }

    /// Not the pieces of a formula.
    private static func areWords(_ cells: [Fragment]) -> Bool {
        let words = cells.count { cell in
            let scalars = cell.text.unicodeScalars.prefix(40)
            return zip(scalars, scalars.dropFirst()).contains { $0.isOfWord && $1.isOfWord }
        }
        return words * 5 >= cells.count * 2
    }

    /// Most share a left edge, a right edge or a middle.
    private static func areAligned(_ boxes: [Box]) -> Bool {
        guard boxes.count >= 2 else { return false }
        let edges: [(Box) -> Double] = [{ $0.left }, { $0.right }, { $0.centre }]
        return edges.contains { edge in
            let places = boxes.map(edge).sorted()
            let usual = places[places.count / 2]
            // One far aside belongs to a further column, into which a long cell has run. A header may stand anywhere.
            return places.count { abs($0 - usual) < 1.5 } * 2 > boxes.count
                && boxes.dropFirst().allSatisfy { abs(edge($0) - usual) < $0.height * 4 }
        }
    }

    private func step(to line: Int) -> Double { lines[line].box.bottom - lines[line - 1].box.bottom }

    /// The first line of each row. Nil if they cannot be told.
    private var rowStarts: [Int]? {
        let later = lines.indices.dropFirst()
        if later.contains(where: {
            step(to: $0) < min(lines[$0].box.height, lines[$0 - 1].box.height) * Self.shortestStep
        }) {
            return centredStarts
        }
        if let spaced = spacedStarts { return spaced }
        let starts = [0] + later.filter { !continuesRow($0) }
        guard !isWrapped(within: starts), let centred = centredStarts, isWrapped(within: centred) else { return starts }
        return centred
    }

    /// Where rows have more room between them than the lines of a cell.
    private var spacedStarts: [Int]? {
        let later = lines.indices.dropFirst()
        guard let least = later.map(step).min() else { return nil }
        let starts = [0] + later.filter { step(to: $0) > least * Self.rowSpacing }
        // Room under the header or between groups leaves lines together that are rows of their own.
        let isSound = later.allSatisfy { line in
            starts.contains(line) || lines[line].parts[0] == nil
                || lines[line].parts.indices.contains { goesOn(line, column: $0) }
        }
        return starts.count > 2 && isSound ? starts : nil
    }

    /// Where the first cell stands at half the height of its row.
    private var centredStarts: [Int]? {
        var starts: [Int] = []
        var start = 0
        while start < lines.count {
            guard let anchor = lines[start...].firstIndex(where: { $0.parts[0] != nil }) else { return nil }
            var last = anchor
            // It may have several lines itself.
            while let next = lines[(last + 1)...].firstIndex(where: { $0.parts[0] != nil }), goesOn(next, column: 0),
                lines[next].parts.contains(where: { $0 == nil })
            {
                last = next
            }
            let bottom = lines[anchor].box.bottom + lines[last].box.bottom - lines[start].box.bottom
            guard let end = lines[last...].firstIndex(where: { abs($0.box.bottom - bottom) < $0.box.height * 0.25 }),
                !lines[(last + 1)..<(end + 1)].contains(where: { $0.parts[0] != nil })
            else { return nil }
            starts.append(start)
            start = end + 1
        }
        return starts
    }

    private func continuesRow(_ line: Int) -> Bool {
        let filled = columns.indices.filter { lines[line].parts[$0] != nil }
        guard step(to: line) < lines[line].box.height * 1.7, filled.allSatisfy({ lines[line - 1].parts[$0] != nil })
        else { return false }
        if filled.first != 0 { return filled.count == 1 || filled.allSatisfy { goesOn(line, column: $0) } }
        // A line with something in every column is a row, unless a word was broken to begin it.
        guard let above = lines[line - 1].parts[0], let below = lines[line].parts[0] else { return false }
        if LineJoiner.isBroken(above.text, before: below.text) { return true }
        return filled.count < columns.count && below.text.beginsInLowerCase && !above.text.beginsInLowerCase
            && filled.allSatisfy { goesOn(line, column: $0) }
    }

    /// Whether every line in a cell after its first was wrapped.
    private func isWrapped(within starts: [Int]) -> Bool {
        zip(starts, starts.dropFirst() + [lines.count]).allSatisfy { start, end in
            columns.indices.allSatisfy { column in
                (start..<end).filter { lines[$0].parts[column] != nil }.dropFirst().allSatisfy {
                    goesOn($0, column: column)
                }
            }
        }
    }

    private func goesOn(_ line: Int, column: Int) -> Bool {
        guard let below = lines[line].parts[column],
            let above = lines[..<line].suffix(2).compactMap({ $0.parts[column] }).last
        else { return false }
        return wraps(above, into: below, column: column)
    }

    private func wraps(_ above: Fragment, into below: Fragment, column: Int) -> Bool {
        if LineJoiner.isBroken(above.text, before: below.text) { return true }
        let width = columns[column].upperBound - columns[column].lowerBound
        let isPhrase = above.text.utf8.contains(0x20) || above.text.joinsWithoutSpace(to: below.text)
        return isPhrase && above.box.width + below.firstWordWidth + above.box.height > width
    }
}
