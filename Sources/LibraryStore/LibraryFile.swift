import Database
import Model
import Support

/// Opens `library.sqlite`: refuses what is not ours or is too new, and upgrades what is old.
struct LibraryFile {
    static let adviceForDamage: String =
        "The file was left as it is. `restore` goes back to a backup: the library's `backups` folder has one for each recent day."
    static let subject: Connection.Subject = Connection.Subject("the library", ifDamaged: adviceForDamage)

    let folder: LibraryFolder
    let migrations: [Migration]

    func open(notice: @escaping (String) -> Void) throws -> Connection {
        try folder.path.createFolder(permissions: 0o700)
        // SQLite would take an empty file for a new library, and so hide that one has been lost.
        // The backups are looked at first: another process may be creating the file, and then backing it up.
        let hasBackups = folder.backups.exists
        if hasBackups && !folder.catalogue.exists {
            notice("library.sqlite is missing, so this is a new library. `restore` can use \(folder.backups).")
        }
        if hasBackups && folder.catalogue.status?.size == 0 {
            throw Failure(
                .damaged, "read the library at \(folder.catalogue)", because: "the file is damaged (it is empty)",
                remedy: Self.adviceForDamage)
        }
        let database = try Connection(folder.catalogue, access: access, subject: Self.subject)
        database.onWait = { notice("Waiting for another Shelf to finish writing…") }
        let version = try checkedVersion(of: database)
        try database.execute(script: "PRAGMA synchronous = FULL; PRAGMA cache_size = -32000")
        // Larger pages make for shallower trees and fewer writes. The size can be chosen only for a new file.
        if version == 0 { try database.execute(script: "PRAGMA page_size = 16384") }
        if folder.isWritable { try database.useWriteAheadLog() }
        if version < migrations.count { try migrate(database, from: version) }
        try database.execute(script: "PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 8388608")
        return database
    }

    /// How many migrations the file has had.
    func checkedVersion(of database: Connection) throws -> Int {
        let (identity, version, tables) = try database.snapshot {
            (
                try database.int("PRAGMA application_id") ?? 0, try database.int("PRAGMA user_version") ?? 0,
                try database.int("SELECT count(*) FROM sqlite_schema") ?? 0
            )
        }
        guard identity == Schema.applicationID && version > 0 || (identity, version, tables) == (0, 0, 0) else {
            throw Failure(
                .storage, "open \(database.path)", because: "it belongs to another program, not to Shelf",
                remedy: "The file was left as it is. Choose another folder with --library.")
        }
        guard version <= migrations.count else {
            throw Failure(
                .storage, "open \(database.path)",
                because: "a newer Shelf wrote it (format \(version), and this one reads up to \(migrations.count))",
                remedy: "The file was left as it is. Upgrade Shelf to use it.")
        }
        return version
    }

    private var access: Connection.Access {
        if folder.isWritable || !folder.catalogue.exists { return .create }
        return folder.catalogue.suffixed("-wal").exists ? .readOnly : .frozen
    }

    private func migrate(_ database: Connection, from version: Int) throws {
        if version > 0 {
            try folder.backups.createFolder()
            let name = "before-upgrade-\(Timestamp.now.formatted("%Y-%m-%d-%H%M%S")).sqlite"
            try database.saveCopy(to: folder.backups.appending(name))
        }
        try database.transaction {
            // Another process may have done it in the meantime.
            let pending = migrations.dropFirst(try checkedVersion(of: database))
            guard !pending.isEmpty else { return }
            for migration in pending { try database.execute(script: migration.sql) }
            guard try database.rows("PRAGMA foreign_key_check", { _ in }).isEmpty else {
                throw Failure(
                    .damaged, "upgrade \(database.path)", because: "some of its rows refer to ones that are missing",
                    remedy: "The file was left as it is. Run `doctor --fix` with the Shelf that wrote it.")
            }
            // Undo steps fit one schema only.
            try database.execute(
                script: """
                    DELETE FROM step_part; DELETE FROM step;
                    PRAGMA application_id = \(Schema.applicationID); PRAGMA user_version = \(migrations.count)
                    """)
        }
    }
}
