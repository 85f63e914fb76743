import Database
import Model
import Support
import TextStore
import TextTools

/// The words of running heads and page numbers. They have a table of their own, so that they do not make a page seem
/// relevant, and a phrase does not run from the text into them.
extension PageIndex {
    /// Words that were taken over from a combined index come without it.
    func prepareMarginWords() throws {
        try database.execute(
            script: """
                CREATE VIRTUAL TABLE IF NOT EXISTS margin_word
                USING fts5 (words, content = '', columnsize = 0, tokenize = "\(Words.tokenizer)")
                """)
    }

    func hasMarginWords() throws -> Bool { try file.has(table: "margin_word") }

    func addMarginWords(of page: PageWords) throws {
        guard let words = page.margins.nonEmpty else { return }
        try database.run("INSERT INTO margin_word (rowid, words) VALUES (\(page.id), \(words))")
    }

    func deleteMarginWords(of page: PageWords) throws {
        guard let words = page.margins.nonEmpty, try hasMarginWords() else { return }
        try database.run("INSERT INTO margin_word (margin_word, rowid, words) VALUES ('delete', \(page.id), \(words))")
    }

    var marginTable: FullTextTable? {
        get throws { try hasMarginWords() ? FullTextTable("margin_word", in: database) : nil }
    }
}
