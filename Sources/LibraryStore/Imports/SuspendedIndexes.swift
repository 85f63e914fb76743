import Database

/// An index is quicker made from sorted rows than kept up row by row, above all once it no longer fits in memory.
extension Library {
    private static let fewestWorthSuspending: Int = 5000
    /// No draft is matched by these.
    private static let listingIndexes: SQL = "('item_by_order', 'item_by_date', 'item_label_by_label')"

    /// Runs `body` without the indexes that only listings need, if it may at least triple the library.
    /// If it throws, the transaction must be rolled back, which also brings them back.
    func suspendingIndexes(toAdd coming: Int, _ body: () throws -> Void) throws {
        guard coming >= Self.fewestWorthSuspending, try coming >= 2 * count() else { return try body() }
        let indexes: [(name: String, definition: String)] = try database.rows(
            "SELECT name, sql FROM sqlite_schema WHERE type = 'index' AND name IN \(Self.listingIndexes)"
        ) { ($0.text(0), $0.text(1)) }
        let uses: [(Int, Int)] = try database.rows("SELECT label, count(*) FROM item_label GROUP BY label") {
            ($0.int(0), $0.int(1))
        }
        labelUses = Dictionary(uses) { first, _ in first }
        defer { labelUses = nil }
        for index in indexes { try database.execute(script: "DROP INDEX \(index.name)") }
        try body()
        for index in indexes { try database.execute(script: index.definition) }
    }
}
