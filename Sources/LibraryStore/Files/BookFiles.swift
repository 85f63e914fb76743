import Database
import Model

extension Library {
    /// The main file of every book that Shelf can read, oldest book first.
    package func bookFiles() throws -> [(id: Int, file: ItemFile)] {
        try bookFiles(where: "hash IS NOT NULL AND role = 'main'")
    }

    /// Every file of every book, whatever its format.
    package func allBookFiles() throws -> [(id: Int, file: ItemFile)] { try bookFiles(where: "1") }

    /// Completes files that were kept without being inspected. This is no undo step.
    /// - Parameter files: What inspection found, by the id of the book.
    package func complete(_ files: [(id: Int, file: ItemFile)]) throws {
        guard !files.isEmpty else { return }
        try step {
            for (id, file) in files {
                guard let old = try item(id), let kept = old.files.first(where: { $0.path == file.path }),
                    kept.hash == nil, kept.format == file.format || old.file(ofFormat: file.format) == nil
                else { continue }
                var new = old
                new.put(file, replacing: kept.format)
                try update(old, to: new)
            }
        } describedAs: {
            nil
        }
    }

    private func bookFiles(where condition: SQL) throws -> [(id: Int, file: ItemFile)] {
        try database.rows(
            """
            SELECT item.id, path, format, hash, page_count FROM file CROSS JOIN item ON item.id = file.item
            WHERE kind = 'book' AND \(condition) ORDER BY file.item
            """
        ) { row in
            let file = ItemFile(
                path: folder.path(stored: row.text(1)), format: FileFormat(row.text(2)), hash: row.optionalText(3),
                pageCount: row.optionalInt(4))
            return (row.int(0), file)
        }
    }

    package func booksWithFiles() throws -> [Int] {
        try database.ints("SELECT DISTINCT item FROM file JOIN book USING (item) ORDER BY item")
    }
}
