import Database
import Model
import Support
import TextStore
import TextTools

/// The words of every page, in `pages.sqlite`. It is built from the text store, in seconds.
package final class PageIndex {
    package typealias Document = TextStore.Document

    let folder: LibraryFolder
    let text: TextStore
    let file: RebuildableFile
    /// The name of the FTS5 table.
    let words: SQL
    let newWords: NewWords = NewWords()
    var database: Connection { file.database }

    /// Creates the file if there is none, and empties one that was built otherwise or from other text.
    package init(in folder: LibraryFolder, of text: TextStore? = nil, progress: Progress.Handler = { _ in }) throws {
        self.folder = folder
        self.text = try text ?? TextStore(in: folder)
        file = try RebuildableFile(folder.pageIndex, subject: .pageIndex)
        // FTS5 rewrites the same pages as it merges, and each checkpoint waits for the disk.
        try file.database.execute(script: "PRAGMA cache_size = -8000; PRAGMA wal_autocheckpoint = 4000")
        words = try PageIndexLayout(file: file, text: self.text).prepare()
        try prepareClues(progress: progress)
    }

    /// Whether a file has been deleted or replaced since it was opened.
    package var isDetached: Bool { file.isDetached || text.isDetached }

    /// By hash. One is complete when the words of all its pages are here.
    package func documents() throws -> [String: Document] {
        let failures = try text.failures()
        let documents = try database.rows("SELECT id, hash, extractor, complete FROM indexed_document") {
            Document(
                id: $0.int(0), hash: $0.text(1), extractor: $0.int(2), isComplete: $0.bool(3),
                failure: failures[$0.int(0)])
        }
        return Dictionary(documents.map { ($0.hash, $0) }) { first, _ in first }
    }

    /// The pages that hold `text`, in order; nil unless the whole document is indexed.
    package func pages(holding text: Query.Text, in hash: String) throws -> [Int]? {
        guard let id = try database.int("SELECT id FROM indexed_document WHERE hash = \(hash) AND complete") else {
            return nil
        }
        guard !text.words.isEmpty else { return [] }
        let expression = ([text.fullTextExpression] + text.otherForms.map(\.asPhrase)).joined(separator: " OR ")
        let span = PageID.span(of: id)
        let inText =
            try wordTable.rows(matching: expression, where: "rowid \(span)") + pagesBeginning(text, within: span)
        // A running head would stop the search on every page, so margins count only if the text has no match.
        let rows = try inText.nonEmpty ?? marginTable?.rows(matching: expression, where: "rowid \(span)") ?? []
        return Set(rows).sorted().map(PageID.number)
    }

    /// For many small reads, each of which would otherwise take a lock.
    func snapshot<Result>(_ body: () throws -> Result) throws -> Result {
        try database.snapshot { try text.database.snapshot(body) }
    }

    /// Reads the words and the text from end to end, and throws if either is damaged.
    package func verify() throws {
        try text.verify()
        try database.checkIntegrity(quickly: true)
        try database.run("INSERT INTO \(words) (\(words)) VALUES ('integrity-check')")
        if try hasMarginWords() { try database.run("INSERT INTO margin_word (margin_word) VALUES ('integrity-check')") }
        try database.run("INSERT INTO heading_word (heading_word) VALUES ('integrity-check')")
    }

    var room: IndexRoom { IndexRoom(folder: folder, databases: [text.database, database]) }
    var wordTable: FullTextTable { FullTextTable(words, in: database) }
}

extension String {
    /// A folded word as an FTS5 expression. It holds no quotes, so nothing in it can be taken for an operator.
    var asPhrase: String { "\"\(self)\"" }
}
