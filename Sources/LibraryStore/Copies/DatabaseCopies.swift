import Database
import Model
import Support

/// Copies of `library.sqlite`: making them, checking them, and going back to one.
extension Library {
    /// Writes the database as it is at one moment, whatever other processes are doing. A damaged one is refused, so
    /// that it never takes the place of a good copy.
    package func saveCopy(to file: Path) throws {
        try checkWasSound()
        try Self.saveSoundCopy(of: database, to: file)
    }

    static func saveSoundCopy(of database: Connection, to file: Path) throws {
        try database.snapshot {
            try database.checkIntegrity(quickly: true)
            try database.saveCopy(to: file)
        }
    }

    /// Checks a copy of any format from end to end. It asks nothing about its tables, which depend on the format.
    package static func check(copy file: Path) throws {
        let copy = try open(copy: file)
        let version = try LibraryFile(folder: LibraryFolder(file.parent), migrations: Schema.migrations).checkedVersion(
            of: copy)
        guard version > 0 else {
            throw Failure(.damaged, "read the backup at \(file)", because: "it is empty", remedy: "Try another.")
        }
        try copy.checkIntegrity()
    }

    /// The files in `files/` that a copy which `saveCopy` has just made needs, by name.
    package static func ownFileNames(inNewCopy file: Path) throws -> [String] { try ownFileNames(in: open(copy: file)) }

    /// The files in `files/` that items have now, by name.
    package func ownFileNames() throws -> [String] { try Self.ownFileNames(in: database) }

    /// Makes this library the same as another, in one transaction. Other processes see the change at once.
    /// - Parameter keep: Is given the last state before, which no other process can add to any more.
    package func replaceContent(with other: Library, keep: (Library) throws -> Void) throws {
        try checkIsWritable()
        let last = try Library(folder)
        try database.replaceContent(with: other.database) {
            try keep(last)
            try other.reserveIDs(upTo: IDCounters(of: last.database))
            try other.takeCitationKeys(from: last)
        }
    }

    /// Throws if the file is damaged.
    package func checkIntegrity() throws {
        try checkWasSound()
        // Every row is looked up in each index of its table, so those should fit in memory together.
        let isWhole: Bool = try database.withCache(ofKilobytes: 250_000) {
            try database.checkIntegrity()
            return try database.rows("PRAGMA foreign_key_check") { _ in }.isEmpty
        }
        guard isWhole else {
            throw Failure(
                .damaged, "read the library at \(database.path)",
                because: "some of its rows refer to ones that are missing",
                remedy: LibraryFile.adviceForDamage)
        }
    }

    package func isWordIndexSound() throws -> Bool {
        let tables: [(words: SQL, rows: SQL)] = [
            ("item_words", "item"), ("lyric_words", "lyrics"), ("heard_words", "heard"),
        ]
        return try tables.allSatisfy { words, rows in
            let check: SQL =
                database.isReadOnly ? "SELECT 1" : "INSERT INTO \(words) (\(words)) VALUES ('integrity-check')"
            do { try database.run(check) } catch let failure as Failure where failure.kind == .damaged { return false }
            return try database.int("SELECT (SELECT count(*) FROM \(words)_docsize) = (SELECT count(*) FROM \(rows))")
                == 1
        }
    }

    private static func open(copy file: Path) throws -> Connection {
        let subject = Connection.Subject("the backup", ifDamaged: "Your library was not touched. Try an older backup.")
        return try Connection(file, access: .reading(file), subject: subject)
    }

    static func ownFileNames(in database: Connection) throws -> [String] {
        try database.rows(
            """
            SELECT path FROM file WHERE path GLOB 'files/*' UNION SELECT picture_path FROM item WHERE picture_path GLOB 'files/*'
            """
        ) { Path($0.text(0)).name }
    }
}
