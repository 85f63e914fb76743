import Database
import Model
import Support
import TextStore
import TextTools

/// What the index keeps of a page beside its words: its headings, its edges, and whether it is only a list of pages.
/// The vocabulary, the languages and the owners have their tables here too.
extension PageIndex {
    private static let clueTables: [String] = [
        "vocabulary", "new_word", "heading_word", "page_edge", "list_page", "document_language", "owners",
    ]

    static let droppingClues: String = clueTables.map { "DROP TABLE IF EXISTS main.\($0);" }.joined()

    /// Words that were taken over from a combined index have no clues yet. Where those cannot be stored, empty tables
    /// stand in, and a search does without.
    func prepareClues(progress: Progress.Handler) throws {
        guard try !file.has(table: "owners") else { return }
        do {
            guard file.isWritable, text.refusal == nil else { return try createClueTables(in: "temp") }
            try database.transaction {
                // Another process may have done it in the meantime.
                guard try !file.has(table: "owners") else { return }
                try createClueTables(in: "main")
                try forgetOwnersOnChange()
                try addCluesOfAllDocuments(progress: progress)
                try takeInNewWords()
            }
        } catch let failure as Failure where failure.kind == .storage {
            try createClueTables(in: "temp")
        }
    }

    func addClues(of page: PageWords) throws {
        try addHeadings(page.headings, ofPage: page.id)
        try addEdges(page.edges, ofPage: page.id)
        if page.isList { try database.run("INSERT OR IGNORE INTO list_page (page) VALUES (\(page.id))") }
    }

    func removeClues(of page: PageWords) throws {
        try removeHeadings(ofPage: page.id)
        try removeEdges(page.edges, ofPage: page.id)
        try database.run("DELETE FROM list_page WHERE page = \(page.id)")
    }

    /// The pages of contents and of indexes, in order.
    func listPages() throws -> [Int] { try database.ints("SELECT page FROM list_page ORDER BY page") }

    private func addCluesOfAllDocuments(progress: Progress.Handler) throws {
        let documents = try documents().values.sorted { $0.id < $1.id }
        for (number, document) in documents.enumerated() {
            try Cancellation.check()
            progress(Progress("Upgrading the page index", done: number, of: documents.count))
            try notingWords {
                try text.forEachPage(of: document.id) { id, page in
                    if try hasWords(ofPage: id) { try addClues(of: PageWords(ofPage: id, page, noting: newWords)) }
                }
            }
            if let navigation = try text.navigation(of: document.hash) { try setEntries(navigation, of: document.id) }
            try detectLanguage(of: document.id)
        }
    }

    private func createClueTables(in schema: String) throws {
        try database.execute(
            script: """
                CREATE TABLE \(schema).vocabulary (
                    word TEXT NOT NULL,         -- folded
                    spelling TEXT NOT NULL,     -- in lower case with its accents; empty if that is the word itself
                    PRIMARY KEY (word, spelling)
                ) STRICT, WITHOUT ROWID;
                CREATE TABLE \(schema).new_word (word TEXT NOT NULL, spelling TEXT NOT NULL) STRICT;
                CREATE VIRTUAL TABLE \(schema).heading_word
                USING fts5 (words, columnsize = 0, tokenize = "\(Words.tokenizer)");
                CREATE TABLE \(schema).page_edge (
                    word TEXT NOT NULL, side INTEGER NOT NULL, page INTEGER NOT NULL, PRIMARY KEY (word, side, page)
                ) STRICT, WITHOUT ROWID;
                CREATE TABLE \(schema).list_page (page INTEGER PRIMARY KEY) STRICT;
                CREATE TABLE \(schema).document_language (document INTEGER PRIMARY KEY, code TEXT NOT NULL) STRICT;
                CREATE TABLE \(schema).owners (
                    revision TEXT NOT NULL, waiting INTEGER NOT NULL, languages TEXT NOT NULL, links BLOB NOT NULL
                ) STRICT;
                """)
    }
}
