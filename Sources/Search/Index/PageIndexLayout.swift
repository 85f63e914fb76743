import Database
import Support
import TextStore
import TextTools

/// The tables of `pages.sqlite`: making them, and taking over those of a combined index.
///
/// No table has a name that the combined index had, since an older Shelf drops those that it does not understand.
struct PageIndexLayout {
    /// Raise it when the tables or the making of words change. The index is then built again from the text.
    private static let version: Int = 4

    let file: RebuildableFile
    let text: TextStore

    /// Makes the file fit the text store, and returns the name of its FTS5 table.
    func prepare() throws -> SQL {
        if try isCurrent() { return "word" }
        if try (!file.isWritable || text.refusal != nil) && hasCombinedWords() {
            try database.execute(
                script: "CREATE TEMP VIEW indexed_document AS SELECT id, hash, 1 AS extractor, complete FROM document")
            return "page_words"
        }
        if let refusal = text.refusal { throw refusal }
        try database.useWriteAheadLog()
        let wasCombined = try file.has(table: "page")
        try database.transaction {
            // Another process may have done it in the meantime.
            if try !isCurrent() { try createTables() }
        }
        // It only gives back the room that the text took, so a full disk or a busy file is no reason to stop.
        if wasCombined { try? database.execute(script: "VACUUM") }
        return "word"
    }

    private var database: Connection { file.database }

    /// Words depend on ICU's version too.
    private var source: String { "\(Self.version), \(SortKey.version), \(text.identity)" }

    private func isCurrent() throws -> Bool {
        try file.has(table: "source") && database.text("SELECT text FROM source") == source
    }

    private func hasCombinedWords() throws -> Bool {
        try file.has(table: "version") && database.text("SELECT text FROM version") == "1, \(SortKey.version)"
    }

    /// Whether the text store has just the documents of the combined index, with their ids.
    private func hasWordsOfTheSameText() throws -> Bool {
        guard try hasCombinedWords() else { return false }
        let stored = try text.documents()
        let combined = try database.rows("SELECT id, hash FROM document") { (id: $0.int(0), hash: $0.text(1)) }
        return combined.allSatisfy { stored[$0.hash]?.id == $0.id }
    }

    private func createTables() throws {
        try database.execute(script: PageIndex.droppingClues)
        try database.execute(
            script: """
                DROP TABLE IF EXISTS source; DROP TABLE IF EXISTS indexed_document; DROP TABLE IF EXISTS word;
                DROP TABLE IF EXISTS broken_word; DROP TABLE IF EXISTS margin_word;
                CREATE TABLE broken_word (
                    page INTEGER PRIMARY KEY,   -- which ends in the middle of a word
                    whole TEXT                  -- indexed with that page; NULL until the next one is stored
                ) STRICT;
                CREATE INDEX unjoined ON broken_word (page) WHERE whole IS NULL;
                CREATE TABLE source (text TEXT NOT NULL) STRICT;
                CREATE TABLE indexed_document (
                    id INTEGER PRIMARY KEY,     -- as in the text store
                    hash TEXT NOT NULL UNIQUE,
                    extractor INTEGER NOT NULL,
                    complete INTEGER NOT NULL
                ) STRICT;
                """)
        try database.execute(
            script: hasWordsOfTheSameText()
                ? """
                INSERT INTO indexed_document (id, hash, extractor, complete) SELECT id, hash, 1, complete FROM document;
                ALTER TABLE page_words RENAME TO word
                """
                : "CREATE VIRTUAL TABLE word USING fts5 (words, content = '', tokenize = \"\(Words.tokenizer)\")")
        try database.execute(
            script: """
                DROP TABLE IF EXISTS version; DROP TABLE IF EXISTS document;
                DROP TABLE IF EXISTS page; DROP TABLE IF EXISTS page_words;
                """)
        try database.run("INSERT INTO source (text) VALUES (\(source))")
    }
}
