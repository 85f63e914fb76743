import Database
import Model
import Support

/// `pages.sqlite` as it stood beside a library of format 1, with the text and its words in one file.
struct CombinedIndex {
    private let file: RebuildableFile

    /// Nil if the folder has none.
    init?(in folder: LibraryFolder) throws {
        guard folder.pageIndex.exists else { return nil }
        file = try RebuildableFile(folder.pageIndex, subject: .pageIndex)
        guard try file.has(table: "version"), try file.has(table: "page") else { return nil }
    }

    /// With the same ids, so that the words need not be indexed again either.
    func copyText(to store: Connection, progress: Progress.Handler) throws {
        let source = file.database
        try source.snapshot {
            try source.forEach("SELECT id, hash, page_count, complete, failure FROM document") { row in
                try store.run(
                    """
                    INSERT INTO document (id, hash, extractor, page_count, complete, failure)
                    VALUES (\(row.int(0)), \(row.text(1)), 1, \(row.int(2)), \(row.bool(3)), \(row.optionalText(4)))
                    """)
            }
            let total = try source.int("SELECT sum(page_count) FROM document") ?? 0
            var done = 0
            try source.forEach("SELECT id, label, text FROM page ORDER BY id") { row in
                try Cancellation.check()
                progress(Progress("Upgrading the page index", done: done, of: total))
                done += 1
                try store.run(
                    "INSERT INTO page (id, label, text) VALUES (\(row.int(0)), \(row.text(1)), \(row.text(2)))")
            }
        }
    }

    /// The file itself, made to look like a text store.
    func asTextStore() throws -> RebuildableFile {
        try file.database.execute(script: "CREATE TEMP VIEW document AS SELECT *, 1 AS extractor FROM main.document")
        return file
    }
}

extension Connection.Subject {
    package static let pageIndex: Self = Self("the page index", ifDamaged: "Nothing is lost: `index` makes it again.")
}
