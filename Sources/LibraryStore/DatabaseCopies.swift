import Database
import Model
import Support

/// Copies of `library.sqlite`: making them, checking them, and going back to one.
extension Library {
    package static let dailyBackupCount: Int = 7

    /// Writes the database as it is at one moment, whatever other processes are doing. A damaged one is refused, so
    /// that it never takes the place of a good copy.
    package func saveCopy(to file: Path) throws {
        try database.snapshot {
            try database.checkIntegrity(quickly: true)
            try database.saveCopy(to: file)
        }
    }

    /// Checks a copy from end to end, and returns the files in `files/` that it needs, by name.
    package static func check(copy file: Path) throws -> [String] {
        let subject = Connection.Subject("the backup", ifDamaged: "Your library was not touched. Try an older backup.")
        let copy = try Connection(file, access: file.suffixed("-wal").exists ? .readOnly : .frozen, subject: subject)
        let version = try LibraryFile(folder: LibraryFolder(file.parent), migrations: Schema.migrations).checkedVersion(
            of: copy)
        guard version > 0 else {
            throw Failure(.damaged, "read the backup at \(file)", because: "it is empty", remedy: "Try another.")
        }
        try copy.checkIntegrity()
        return try ownFileNames(in: copy)
    }

    /// The files in `files/` that items have now, by name.
    package func ownFileNames() throws -> [String] { try Self.ownFileNames(in: database) }

    /// Makes this library the same as another, in one transaction. Other processes see the change at once.
    /// - Parameter keep: Is given the last state before, which no other process can add to any more.
    package func replaceContent(with other: Library, keep: (Library) throws -> Void) throws {
        let last = try Library(folder)
        try database.replaceContent(with: other.database) {
            try keep(last)
            try other.reserveIDs(upTo: Self.lastID(in: last.database))
        }
    }

    /// The highest id that a database has given out, as far as it can still be read.
    package static func lastID(inRemainsOf file: Path) -> Int {
        let accesses: [Connection.Access] = file.suffixed("-wal").exists ? [.readOnly, .frozen] : [.frozen]
        return accesses.compactMap { access in
            guard let remains = try? Connection(file, access: access, subject: LibraryFile.subject) else { return nil }
            // This makes SQLite read what is left of a file that was cut short.
            try? remains.execute(script: "PRAGMA writable_schema = ON")
            return try? lastID(in: remains)
        }.max() ?? 0
    }

    /// Ids are never reused, not even those given out since a copy was made.
    package func reserveIDs(upTo lastID: Int) throws {
        try database.run(
            "INSERT INTO sqlite_sequence SELECT 'item', 0 WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'item')"
        )
        try database.run("UPDATE sqlite_sequence SET seq = max(seq, \(lastID)) WHERE name = 'item'")
    }

    /// Throws if the file is damaged.
    package func checkIntegrity() throws {
        try database.checkIntegrity()
        guard try database.rows("PRAGMA foreign_key_check", { _ in }).isEmpty else {
            throw Failure(
                .damaged, "read the library at \(database.path)",
                because: "some of its rows refer to ones that are missing",
                remedy: LibraryFile.adviceForDamage)
        }
    }

    package func isWordIndexSound() throws -> Bool {
        let tables: [(words: SQL, rows: SQL)] = [
            ("item_words", "item"), ("lyric_words", "song"), ("heard_words", "heard"),
        ]
        return try tables.allSatisfy { words, rows in
            let check: SQL =
                folder.isWritable ? "INSERT INTO \(words) (\(words)) VALUES ('integrity-check')" : "SELECT 1"
            guard case .success = try Failure.catching({ try database.run(check) }) else { return false }
            return try database.int("SELECT (SELECT count(*) FROM \(words)_docsize) = (SELECT count(*) FROM \(rows))")
                == 1
        }
    }

    /// Once a day, if there is anything to keep. A copy that cannot be written stops no change, but damage does.
    func backUpForToday() throws {
        let file = folder.backups.appending("daily-\(Timestamp.now.day).sqlite")
        guard folder.isWritable, !database.isInTransaction, !file.exists, try !isEmpty() else { return }
        do {
            try folder.backups.createFolder()
            try saveCopy(to: file)
            let dailies = try folder.backups.children().filter {
                $0.name.hasPrefix("daily-") && $0.fileExtension == "sqlite"
            }
            for old in dailies.filter({ $0 != file }).dropLast(Self.dailyBackupCount - 1) { try old.remove() }
        } catch let failure as Failure where failure.kind != .damaged && failure.kind != .cancelled {
            notice("Today's backup could not be made: \(failure.reason).")
        }
    }

    private static func lastID(in database: Connection) throws -> Int {
        try database.int("SELECT seq FROM sqlite_sequence WHERE name = 'item'") ?? 0
    }

    private static func ownFileNames(in database: Connection) throws -> [String] {
        try database.rows(
            """
            SELECT path FROM book WHERE path GLOB 'files/*' UNION SELECT picture_path FROM item WHERE picture_path GLOB 'files/*'
            """
        ) { Path($0.text(0)).name }
    }
}
