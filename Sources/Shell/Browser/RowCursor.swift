import Support

/// The row that a pane is at, and the first that it shows.
struct RowCursor {
    /// Rows kept in sight beyond the cursor.
    private static let margin: Int = 2

    var position: Int = 0
    private var top: Int = 0

    /// Brings the cursor within the rows, and scrolls as little as will show it.
    mutating func visibleRows(of count: Int, height: Int) -> Range<Int> {
        let margin: Int = min(Self.margin, (height - 1) / 2)
        position = position.clamped(to: 0...max(0, count - 1))
        top = top.clamped(to: position + margin - height + 1...position - margin)
            .clamped(to: 0...max(0, count - height))
        return top..<min(count, top + height)
    }
}
