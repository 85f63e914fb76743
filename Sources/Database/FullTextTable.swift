import Support

/// Questions to an FTS5 table.
package struct FullTextTable {
    package struct Size: Sendable {
        package let rows: Int
        package let words: Int
    }

    /// Scoring costs far more than matching, and tells little about a word that is nearly everywhere.
    private static let mostRowsScored: Int = 4000

    private let name: SQL
    private let weights: SQL
    private let connection: Connection

    /// - Parameter weights: One for each column, each after a comma.
    package init(_ name: SQL, weights: SQL = "", in connection: Connection) {
        self.name = name
        self.weights = weights
        self.connection = connection
    }

    package func rows(matching expression: String, where condition: SQL = "1") throws -> [Int] {
        try connection.ints("SELECT rowid FROM \(name) WHERE \(name) MATCH \(expression) AND \(condition)")
    }

    /// The rows that match, in order.
    /// - Parameters:
    ///   - expression: A phrase, or several with OR between them.
    ///   - counting: False to count each phrase once in a row, which is quicker.
    package func postings(of expression: String, counting: Bool = true) throws -> [Posting] {
        try read(expression, counting: counting).postings
    }

    /// As `postings`, with the size of the whole table, which FTS5 tells only where a row matches.
    package func read(_ expression: String, counting: Bool) throws -> (postings: [Posting], size: Size?) {
        let reader = try connection.postingReader ?? PostingReader(on: connection)
        connection.postingReader = reader
        reader.isCounting = counting
        reader.goesByRow = expression.utf8.contains(UInt8(ascii: "*"))
        defer { reader.lists = [] }
        try Cancellation.check()
        let limit = reader.goesByRow ? -1 : 1
        try connection.run(
            "SELECT read_postings(\(name)) FROM \(name) WHERE \(name) MATCH \(expression) LIMIT \(limit)")
        return (Array(merging: reader.lists), reader.lists.isEmpty ? nil : reader.size)
    }

    package func hasRow(matching expression: String) throws -> Bool {
        try connection.int("SELECT 1 FROM \(name) WHERE \(name) MATCH \(expression) LIMIT 1") != nil
    }

    /// BM25 as a share of the best row's, for those of `ids` that match. Of too many rows, an even sample is scored.
    package func relevance(of ids: [Int], to expression: String, where condition: SQL = "1") throws -> [Int: Double] {
        guard !ids.isEmpty else { return [:] }
        let sample = stride(from: 0, to: ids.count, by: (ids.count - 1) / Self.mostRowsScored + 1).map { ids[$0] }
        // The plus keeps SQLite from running the match once for each id.
        let scores = try connection.rows(
            """
            SELECT rowid, -bm25(\(name)\(weights)) FROM \(name)
            WHERE \(name) MATCH \(expression) AND \(condition) AND +rowid IN (SELECT value FROM \(each: sample))
            """
        ) { (id: $0.int(0), score: $0.double(1)) }
        let best = max(scores.map(\.score).max() ?? 0, .leastNormalMagnitude)
        return Dictionary(scores.map { ($0.id, $0.score / best) }) { first, _ in first }
    }

    /// The indexed words that begin with `prefix` or are among `others`, with the number of rows that hold each.
    package func words(startingWith prefix: String, or others: [String]) throws -> [(word: String, count: Int)] {
        let vocabulary: SQL = "temp.\(name)_vocabulary"
        try connection.run("CREATE VIRTUAL TABLE IF NOT EXISTS \(vocabulary) USING fts5vocab (main, \(name), row)")
        let conditions: [SQL] =
            ["term >= \(prefix) AND term < \(prefix + "\u{10FFFF}")"] + others.map { "term = \($0)" }
        return try conditions.flatMap { condition in
            try connection.rows("SELECT term, doc FROM \(vocabulary) WHERE \(condition)") { ($0.text(0), $0.int(1)) }
        }
    }
}
