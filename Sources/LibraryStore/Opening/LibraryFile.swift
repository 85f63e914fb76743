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

    /// An old library that cannot be upgraded where it is, is upgraded in a temporary copy that stands in for it.
    /// - Returns: With a stand-in or on a full disk, also why it cannot be changed.
    func open(isCopy: Bool, notice: @escaping (String) -> Void, progress: @escaping Progress.Handler) throws
        -> (database: Connection, refusal: Failure?)
    {
        try folder.path.createFolder(permissions: 0o700)
        // SQLite would take an empty file for a new library, and so hide that one has been lost.
        // The backups are looked at first: another process may be creating the file, and then backing it up.
        let hasBackups = folder.backups.exists
        if hasBackups && !folder.catalogue.exists {
            notice(
                "library.sqlite is missing, so this is a new library. `restore` can use one of the backups in \(folder.backups)."
            )
        }
        if hasBackups && folder.catalogue.status?.size == 0 {
            throw Failure(
                .damaged, "read the library at \(folder.catalogue)", because: "the file is damaged (it is empty)",
                remedy: Self.adviceForDamage)
        }
        let (database, lackOfRoom) =
            folder.isWritable || !folder.catalogue.exists
            ? try Connection.openEvenIfDiskIsFull(folder.catalogue, subject: Self.subject)
            : (try Connection(folder.catalogue, access: .reading(folder.catalogue), subject: Self.subject), nil)
        database.onWait = { notice("Waiting for another Shelf to finish writing…") }
        let version = try checkedVersion(of: database)
        let upgrade = Upgrade(file: self, notice: notice, progress: progress)
        if version > 0 && version < migrations.count && (!folder.isWritable || lackOfRoom != nil) {
            return (try upgrade.standIn(for: database), lackOfRoom ?? .readOnly("the library at \(folder.catalogue)"))
        }
        if let lackOfRoom { return (database, lackOfRoom) }
        try database.execute(script: "PRAGMA synchronous = FULL; PRAGMA cache_size = -32000")
        // Larger pages make for shallower trees and fewer writes. The size can be chosen only for a new file.
        if version == 0 { try database.execute(script: "PRAGMA page_size = 16384") }
        if folder.isWritable { try database.useWriteAheadLog() }
        do {
            if version < migrations.count { try upgrade.run(on: database, backsUp: !isCopy) }
        } catch let damage as Failure where damage.kind == .damaged && !isCopy {
            guard case .success(let rescued) = try Failure.catching({ try upgrade.rescue(database) }) else {
                throw damage
            }
            notice(
                "The library is damaged, so it was not upgraded and cannot be changed. `export` saves what can be read."
            )
            return (rescued, damage)
        }
        try database.execute(script: "PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 8388608")
        return (database, nil)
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
        try refuseIfNewer(version, at: database.path)
        return version
    }

    func refuseIfNewer(_ version: Int, at path: Path) throws(Failure) {
        guard version > migrations.count else { return }
        throw Failure(
            .storage, "open \(path)",
            because: "a newer Shelf wrote it (format \(version), and this one reads up to \(migrations.count))",
            remedy: "The file was left as it is. Upgrade Shelf to use it.")
    }
}
