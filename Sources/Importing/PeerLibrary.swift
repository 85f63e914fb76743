import Database
import Formats
import Model
import Support

/// The database of calibre or of beets. It is only ever opened for reading.
enum PeerLibrary {
    /// The database of a calibre library's folder. It names every book, so the files beside it are not looked at.
    static func calibreDatabase(in folder: Path) -> Path? {
        let file = folder.appending("metadata.db")
        guard file.status?.kind == .file, (try? isDatabase(file.readStart(count: 16))) == true else { return nil }
        // One that cannot be read is reported when its turn comes.
        return (try? tables(of: open(file)).contains(calibreTable)) == false ? nil : file
    }

    static func isDatabase(_ start: [UInt8]) -> Bool { start.starts(with: "SQLite format 3\0".utf8) }

    /// Nil if the file is some other program's.
    static func read(_ file: Path) throws -> Parsed? {
        let database = try open(file)
        return try database.snapshot {
            let tables = try tables(of: database)
            if tables.contains(calibreTable) {
                return try CalibreLibrary(database: database, folder: file.parent, tables: tables).read()
            }
            let columns =
                tables.contains("items")
                ? try database.rows("SELECT name FROM pragma_table_info('items')") { $0.text(0) } : []
            return Set(columns).isSuperset(of: ["title", "artist", "lyrics"])
                ? try BeetsLibrary(database: database, columns: Set(columns)).read() : nil
        }
    }

    private static let calibreTable: String = "books_authors_link"

    private static func tables(of database: Connection) throws -> Set<String> {
        Set(try database.rows("SELECT name FROM sqlite_schema WHERE type = 'table'") { $0.text(0) })
    }

    private static func open(_ file: Path) throws -> Connection {
        let subject = Connection.Subject("the database", ifDamaged: "Check it with the program that made it.")
        // Reading a file in WAL mode would create two more beside it, unless its own program has them open.
        let isIdleWAL = try file.readStart(count: 19).last == 2 && !file.suffixed("-wal").exists
        let database = try Connection(file, access: isIdleWAL ? .frozen : .readOnly, subject: subject)
        database.busyTimeout = 15
        return database
    }
}
