import Terminal

extension Table {
    /// A table whose rows are numbered `@1`, `@2` and so on.
    static func printRows<Entry>(
        _ entries: [Entry], _ columns: [Column], from first: Int = 1, on console: Console,
        cells: (Entry) throws -> [StyledText]
    ) throws {
        try print([.number(width: String(first + entries.count - 1).count + 1)] + columns, on: console) { table in
            for (number, entry) in zip(first..., entries) {
                try table.row([StyledText("@\(number)", .cyan)] + cells(entry))
            }
        }
    }
}
