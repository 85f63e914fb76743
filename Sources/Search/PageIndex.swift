import Database
import Model
import Support
import TextTools

/// The text of every page and its words, in `pages.sqlite`. All of it can be made again from the PDFs.
///
/// A document is known by its content's hash and not by an item's id, so editing, removing or restoring a book needs
/// no change here.
package final class PageIndex {
    package struct Document: Equatable, Sendable {
        let id: Int
        package let isComplete: Bool
        /// Why poppler could not finish it.
        package let failure: String?
    }

    /// A page's row id is its document's id above these bits, and its number in them.
    static let pageBits: Int = 24
    /// Raise it when the layout of the file or of page text changes. The index is then made again.
    private static let formatVersion: Int = 1
    private static let subject: Connection.Subject = Connection.Subject(
        "the page index", ifDamaged: "Nothing is lost: `index` makes it again.")

    let database: Connection
    private let identity: FileStatus.Identity?

    /// Creates the file if there is none, and empties one that another version made.
    package init(in folder: LibraryFolder) throws {
        let isWritable = folder.path.isWritable
        let frozen: Connection.Access = folder.pageIndex.suffixed("-wal").exists ? .readOnly : .frozen
        database = try Connection(folder.pageIndex, access: isWritable ? .create : frozen, subject: Self.subject)
        identity = folder.pageIndex.status?.identity
        try database.execute(script: "PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 8388608")
        if try !isCurrent() { try createTables() }
    }

    package static func delete(in folder: LibraryFolder) throws {
        for suffix in ["", "-wal", "-shm"] { try folder.pageIndex.suffixed(suffix).remove() }
    }

    /// Whether the file has been deleted or replaced since it was opened.
    package var isDetached: Bool { database.path.status?.identity != identity }

    /// By hash.
    package func documents() throws -> [String: Document] {
        let rows = try database.rows("SELECT hash, id, complete, failure FROM document") {
            ($0.text(0), Document(id: $0.int(1), isComplete: $0.bool(2), failure: $0.optionalText(3)))
        }
        return Dictionary(rows) { first, _ in first }
    }

    package func page(_ number: Int, of hash: String) throws -> Page? {
        try database.row(
            """
            SELECT label, text FROM page
            WHERE id = (SELECT id << \(Self.pageBits) FROM document WHERE hash = \(hash)) + \(number)
            """
        ) { Page(number: number, label: $0.text(0), text: PageText(stored: $0.text(1))) }
    }

    /// The pages that hold `text`, in order; nil unless the whole document is indexed.
    package func pages(holding text: Query.Text, in hash: String) throws -> [Int]? {
        guard let id = try database.int("SELECT id FROM document WHERE hash = \(hash) AND complete") else { return nil }
        guard !text.words.isEmpty else { return [] }
        return try database.ints(
            "SELECT rowid FROM page_words WHERE page_words MATCH \(text.fullTextExpression) AND rowid \(Self.span(of: id))"
        ).map(Self.number(ofPage:))
    }

    /// Reads the whole file, and throws if it is damaged.
    package func verify() throws {
        try database.checkIntegrity(quickly: true)
        try database.run("INSERT INTO page_words (page_words) VALUES ('integrity-check')")
    }

    static func number(ofPage id: Int) -> Int { id & (1 << pageBits - 1) }

    static func span(of document: Int) -> SQL {
        "BETWEEN \(document << pageBits) AND \((document &+ 1) << pageBits &- 1)"
    }

    private var version: String { "\(Self.formatVersion), \(SortKey.version)" }

    private func isCurrent() throws -> Bool {
        try database.int("SELECT 1 FROM sqlite_schema WHERE name = 'version'") != nil
            && database.text("SELECT text FROM version") == version
    }

    private func createTables() throws {
        try database.useWriteAheadLog()
        try database.transaction {
            guard try !isCurrent() else { return }
            try database.execute(
                script: """
                    DROP TABLE IF EXISTS version; DROP TABLE IF EXISTS document;
                    DROP TABLE IF EXISTS page; DROP TABLE IF EXISTS page_words;
                    CREATE TABLE version (text TEXT NOT NULL) STRICT;
                    CREATE TABLE document (
                        id INTEGER PRIMARY KEY AUTOINCREMENT,
                        hash TEXT NOT NULL UNIQUE,
                        page_count INTEGER NOT NULL,
                        complete INTEGER NOT NULL DEFAULT 0,
                        failure TEXT
                    ) STRICT;
                    CREATE TABLE page (id INTEGER PRIMARY KEY, label TEXT NOT NULL, text TEXT NOT NULL) STRICT;
                    CREATE VIRTUAL TABLE page_words USING fts5 (words, content = '', tokenize = "\(Words.tokenizer)");
                    """)
            try database.run("INSERT INTO version VALUES (\(version))")
        }
    }
}
