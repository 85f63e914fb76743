import Database
import Model
import Support

/// The text of every page as it was extracted, in `text.sqlite`. It can be made again from the books, but slowly.
///
/// A document is known by its content's hash and not by an item's id, so editing, removing or restoring a book needs
/// no change here.
package final class TextStore {
    package struct Document: Equatable, Sendable {
        /// Never reused.
        package let id: Int
        package let hash: String
        /// The version of what extracted its text.
        package let extractor: Int
        package let isComplete: Bool
        /// Why extraction could not finish.
        package let failure: String?

        package init(id: Int, hash: String, extractor: Int, isComplete: Bool, failure: String?) {
            self.id = id
            self.hash = hash
            self.extractor = extractor
            self.isComplete = isComplete
            self.failure = failure
        }
    }

    static let subject: Connection.Subject = Connection.Subject(
        "the text of the pages", ifDamaged: "`index` extracts it again from the books.")

    /// Random. What is built from this store keeps it, to notice when the store has been made anew.
    package let identity: String
    let file: RebuildableFile
    package var database: Connection { file.database }

    /// Why nothing can be stored, if this is a combined index whose text could not be moved out.
    package let refusal: Failure?

    /// Creates the file if there is none, with the text of a combined index if the folder has one. Where that cannot
    /// be written, the combined index is read in its place.
    package init(in folder: LibraryFolder, progress: Progress.Handler = { _ in }) throws {
        switch try Failure.catching({ try Self.ownFile(in: folder, progress: progress) }) {
        case .success(let own):
            file = own
            identity = try own.database.text("SELECT identity FROM store") ?? ""
            refusal = nil
        case .failure(let failure):
            guard failure.kind != .damaged, let combined = try CombinedIndex(in: folder) else { throw failure }
            file = try combined.asTextStore()
            identity = ""
            refusal = failure
        }
    }

    /// Whether it should be opened again.
    package var isDetached: Bool { file.isDetached || (refusal != nil && file.isWritable) }

    /// By hash.
    package func documents() throws -> [String: Document] {
        let documents = try database.rows("SELECT \(Self.documentColumns) FROM document", Self.document(in:))
        return Dictionary(documents.map { ($0.hash, $0) }) { first, _ in first }
    }

    package func document(_ hash: String) throws -> Document? {
        try database.row("SELECT \(Self.documentColumns) FROM document WHERE hash = \(hash)", Self.document(in:))
    }

    /// Why extraction could not finish, by the document's id.
    package func failures() throws -> [Int: String] {
        let rows = try database.rows("SELECT id, failure FROM document WHERE failure IS NOT NULL") {
            ($0.int(0), $0.text(1))
        }
        return Dictionary(rows) { first, _ in first }
    }

    /// Nil while it lacks any page.
    package func pageCount(ofComplete document: Int) throws -> Int? {
        try database.int("SELECT page_count FROM document WHERE id = \(document) AND complete")
    }

    package func page(_ number: Int, of hash: String) throws -> Page? {
        guard (1...PageID.highestNumber).contains(number),
            let document = try database.int("SELECT id FROM document WHERE hash = \(hash)")
        else { return nil }
        return try database.row("SELECT label, text FROM page WHERE id = \(PageID.of(page: number, in: document))") {
            Page(number: number, label: $0.text(0), text: PageText(stored: $0.text(1)))
        }
    }

    /// The number of the last page that is stored.
    package func lastPage(of document: Int) throws -> Int? {
        try database.int("SELECT max(id) FROM page WHERE id \(PageID.span(of: document))").map(PageID.number)
    }

    /// Of its text, in bytes.
    package func size(of document: Int) throws -> Int {
        try database.int("SELECT sum(length(CAST(text AS BLOB))) FROM page WHERE id \(PageID.span(of: document))") ?? 0
    }

    /// - Parameter id: A `PageID`.
    package func text(ofPage id: Int) throws -> PageText? {
        try database.text("SELECT text FROM page WHERE id = \(id)").map(PageText.init(stored:))
    }

    /// Hands over each page's id and text, in order.
    package func forEachPage(of document: Int, _ body: (Int, PageText) throws -> Void) throws {
        try database.forEach("SELECT id, text FROM page WHERE id \(PageID.span(of: document)) ORDER BY id") {
            try body($0.int(0), PageText(stored: $0.text(1)))
        }
    }

    /// Reads the whole file, and throws if it is damaged.
    package func verify() throws { try database.checkIntegrity(quickly: true) }

    /// Whether the file itself is past use, by a look of its own. A statement can fail for many other reasons.
    package static func isCorrupt(in folder: LibraryFolder) throws -> Bool {
        do {
            let file = try RebuildableFile(folder.pageText, subject: subject)
            try file.database.checkIntegrity(quickly: true)
            return try !file.has(table: "page") || !file.has(table: "document")
        } catch let failure as Failure where failure.kind == .damaged {
            return true
        }
    }

    private static let documentColumns: SQL = "id, hash, extractor, complete, failure"

    private static func document(in row: DatabaseRow) -> Document {
        Document(
            id: row.int(0), hash: row.text(1), extractor: row.int(2), isComplete: row.bool(3),
            failure: row.optionalText(4))
    }

    private static func ownFile(in folder: LibraryFolder, progress: Progress.Handler) throws -> RebuildableFile {
        let file = try RebuildableFile(folder.pageText, subject: subject)
        if try !file.has(table: "store") { try createTables(in: file, of: folder, progress: progress) }
        return file
    }

    private static func createTables(in file: RebuildableFile, of folder: LibraryFolder, progress: Progress.Handler)
        throws
    {
        let database = file.database
        try database.execute(script: "PRAGMA page_size = 16384")
        try database.useWriteAheadLog()
        try database.transaction {
            // Another process may have done it in the meantime.
            guard try !file.has(table: "store") else { return }
            try database.execute(
                script: """
                    CREATE TABLE store (identity TEXT NOT NULL) STRICT;
                    CREATE TABLE IF NOT EXISTS document (
                        id INTEGER PRIMARY KEY AUTOINCREMENT,
                        hash TEXT NOT NULL UNIQUE,
                        extractor INTEGER NOT NULL,
                        page_count INTEGER NOT NULL,
                        complete INTEGER NOT NULL DEFAULT 0,
                        failure TEXT
                    ) STRICT;
                    CREATE TABLE IF NOT EXISTS page (
                        id INTEGER PRIMARY KEY, label TEXT NOT NULL, text TEXT NOT NULL
                    ) STRICT;
                    PRAGMA user_version = 1;
                    """)
            try database.run("INSERT INTO store (identity) VALUES (\(String.randomHex(bytes: 8)))")
            guard try database.int("SELECT 1 FROM document LIMIT 1") == nil else { return }
            do {
                try CombinedIndex(in: folder)?.copyText(to: database, progress: progress)
            } catch let failure as Failure where failure.isDamage(to: folder.pageIndex) {
                try database.execute(script: "DELETE FROM page; DELETE FROM document")
            }
        }
    }
}
