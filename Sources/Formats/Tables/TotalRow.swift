import TextTools

/// The sums under a table, which would otherwise pass for an item or for a faulty one.
enum TotalRow {
    private static let labels: Set<String> = ["total", "totals", "subtotal", "totale", "totaal", "totalt", "totaux"]
    /// Each could be a title, and so counts only in the last row.
    private static let lastLabels: Set<String> = [
        "sum", "count", "average", "summe", "gesamt", "insgesamt", "gesamtergebnis", "somme", "suma", "summa", "razem",
        "celkem", "итого", "всего", "合計", "合计", "总计",
    ]
    private static let fillers: Set<String> = [
        "grand", "sub", "in", "of", "number", "general", "all", "book", "books", "song", "songs", "station", "stations",
        "video", "videos", "item", "items", "title", "titles", "row", "rows", "pages", "tracks", "entries",
    ]

    /// A label, and nothing else but figures.
    static func matches(_ row: CSVScanner.Record, under header: TableHeader, isLast: () -> Bool) -> Bool {
        guard row.fault == nil, let first = row.cells.firstIndex(where: { !$0.bytes.isEmpty }),
            let position = row.cells.indices.first(where: { !isFigure(row.cells[$0].bytes) }),
            // An export's row that begins with its id is a book, whatever its title.
            position == first || (header.dialect == .plain && header.positions[.title]?.contains(first) != true),
            row.cells[position].bytes.count <= 60,
            row.cells[(position + 1)...].allSatisfy({ isFigure($0.bytes) })
        else { return false }
        let words = row[position].folded.split { !$0.isLetter }.map(String.init).filter { !fillers.contains($0) }
        guard words.count == 1, let word = words.first else { return false }
        return labels.contains(word) || (lastLabels.contains(word) && row.cells.count > 1 && isLast())
    }

    /// Nothing, `1,210`, `€ 4.50`, `3 books` or `=SUM(C2:C9)`.
    private static func isFigure(_ cell: Bytes) -> Bool {
        guard cell.count <= 60 else { return false }
        if cell.isEmpty || cell.begins(with: "=") { return true }
        guard cell.count <= 4 || cell.contains(where: \.isDigit) else { return false }
        let text = cell.string
        let words = text.lowercased().split { !$0.isLetter }
        if words.isEmpty || TableCell.isBlank(text) { return true }
        return text.first?.isNumber == true && words.allSatisfy { $0.count <= 4 || fillers.contains(String($0)) }
            && words.count <= 2
    }
}
