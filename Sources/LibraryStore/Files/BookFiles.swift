import Database
import Model

extension Library {
    /// The main file of every book that Shelf can read, oldest book first.
    package func bookFiles(matching query: Query = Query()) throws -> [(id: Int, file: ItemFile)] {
        try database.rows(
            """
            SELECT item.id, path, format, hash, page_count FROM file CROSS JOIN item ON item.id = file.item
            WHERE hash IS NOT NULL AND role = 'main' AND kind = 'book' AND \(query.condition) ORDER BY file.item
            """
        ) { row in
            let file = ItemFile(
                path: folder.path(stored: row.text(1)), format: FileFormat(row.text(2)), hash: row.text(3),
                pageCount: row.optionalInt(4))
            return (row.int(0), file)
        }
    }

    package func booksWithFiles() throws -> [Int] {
        try database.ints("SELECT DISTINCT item FROM file JOIN book USING (item) ORDER BY item")
    }
}
