import Database
import LibraryStore
import Model
import Support
import TextStore
import TextTools

/// The words of running heads and page numbers. They have a table of their own, so that they do not make a page seem
/// relevant, and a phrase does not run from the text into them.
extension PageIndex {
    /// An index that was made before there were margins lacks it.
    func prepareMarginWords() throws {
        try database.execute(
            script: """
                CREATE VIRTUAL TABLE IF NOT EXISTS margin_word
                USING fts5 (words, content = '', columnsize = 0, tokenize = "\(Words.tokenizer)")
                """)
    }

    func hasMarginWords() throws -> Bool { try file.has(table: "margin_word") }

    func addMarginWords(ofPage id: Int, _ text: PageText) throws {
        guard let words = Words.joined(text.margins).nonEmpty else { return }
        try database.run("INSERT INTO margin_word (rowid, words) VALUES (\(id), \(words))")
    }

    func deleteMarginWords(ofPage id: Int, _ text: PageText) throws {
        guard let words = Words.joined(text.margins).nonEmpty, try hasMarginWords() else { return }
        try database.run("INSERT INTO margin_word (margin_word, rowid, words) VALUES ('delete', \(id), \(words))")
    }

    /// The pages that have one of the terms in a margin, and the others anywhere.
    /// - Parameter needsAll: False if one term is enough.
    func pages(withMarginsHolding terms: [String], needsAll: Bool, without unwanted: String, where span: SQL) throws
        -> Set<Int>
    {
        guard try hasMarginWords() else { return [] }
        let inMargins = try terms.map { try FullTextTable("margin_word", in: database).rows(matching: $0, where: span) }
        var pages = Set(inMargins.joined())
        for (term, found) in zip(terms, inMargins) where needsAll && terms.count > 1 && !pages.isEmpty {
            pages.formIntersection(try found + wordTable.rows(matching: term, where: span))
        }
        if !unwanted.isEmpty && !pages.isEmpty { pages.subtract(try wordTable.rows(matching: unwanted, where: span)) }
        return pages
    }
}
