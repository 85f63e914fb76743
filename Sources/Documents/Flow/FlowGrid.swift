import Support

/// Keeps the cells of an open table in their columns, where others span several columns or rows.
struct FlowGrid {
    /// Spans are ignored beyond it, so that a few bytes cannot ask for millions of empty cells.
    private static let mostColumns: Int = 64

    private var row: Int = 0
    /// The next that is free in this row.
    private var column: Int = 0
    /// How many cells this row has, with the empty ones.
    private var cellCount: Int = 0
    /// For each column, the first row that no cell from above reaches into.
    private var freeRows: [Int] = []

    mutating func beginRow() {
        row += 1
        column = 0
        cellCount = 0
    }

    /// Returns how many empty cells must come before it.
    mutating func beginCell() -> Int {
        while freeRows[safe: column] ?? 0 > row { column += 1 }
        let skipped = column - cellCount
        column += 1
        cellCount = column
        return skipped
    }

    /// Of the cell that was just begun.
    mutating func span(columns: Int, rows: Int) {
        guard (1...Self.mostColumns).contains(column) else { return }
        let first = column - 1
        column = min(first + max(1, columns), Self.mostColumns)
        freeRows += repeatElement(0, count: max(0, column - freeRows.count))
        for covered in first..<column { freeRows[covered] = row + rows }
    }
}
