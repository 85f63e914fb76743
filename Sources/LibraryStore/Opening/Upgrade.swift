import Database
import Model
import Support

/// Brings a database to the newest format in one transaction, so that it is whole in one format or the other
/// whenever the process ends.
struct Upgrade {
    /// In `state`: the files in `files/` that only the cleared undo steps named.
    static let filesKey: String = "files-before-upgrade"

    let file: LibraryFile
    let notice: (String) -> Void
    let progress: Progress.Handler

    /// - Parameter backsUp: False if the database is itself a copy.
    func run(on database: Connection, backsUp: Bool) throws {
        var backup: Path?
        do {
            try database.transaction {
                // Another process may have done it in the meantime.
                let version = try file.checkedVersion(of: database)
                guard version < file.migrations.count else { return }
                guard version > 0 else { return try migrate(database, from: 0) }
                report(1, "checking it")
                try database.checkIntegrity(quickly: true)
                report(2, "backing it up")
                if backsUp { backup = try backUp() }
                report(3, "converting it")
                let undoableFiles = try ownFilesInUndoSteps(of: database)
                try migrate(database, from: version)
                try remember(undoableFiles, in: database)
                report(4, "saving it")
            }
        } catch {
            // The library is as it was, and a copy for each failed attempt would fill the disk.
            try? backup?.remove()
            throw error
        }
        guard let backup else { return }
        notice(
            "The library was upgraded to format \(file.migrations.count), and `undo` starts afresh. "
                + "Close any older Shelf that is still running. The old library is in \(backup).")
    }

    /// An upgraded, temporary copy.
    func standIn(for database: Connection) throws -> Connection {
        let copy = try temporaryCopy(of: database)
        try run(on: copy, backsUp: false)
        return copy
    }

    /// As `standIn`, of a damaged database. It works if the damage is in nothing that a migration reads.
    func rescue(_ database: Connection) throws -> Connection {
        let copy = try temporaryCopy(of: database)
        // Dropping the undo steps would read them, and they are much of the file.
        try copy.execute(
            script: """
                PRAGMA writable_schema = ON; DELETE FROM sqlite_schema WHERE tbl_name = 'step_part';
                PRAGMA writable_schema = RESET; CREATE TABLE step_part (step, number, changes)
                """)
        try copy.transaction { try migrate(copy, from: file.checkedVersion(of: copy)) }
        return copy
    }

    private func temporaryCopy(of database: Connection) throws -> Connection {
        let copy = try Connection(database.path, access: .temporary, subject: LibraryFile.subject)
        try copy.replaceContent(with: database)
        return copy
    }

    private func report(_ stage: Int, _ work: String) {
        progress(Progress("Upgrading the library", detail: "\(work) (\(stage) of 4)"))
    }

    /// Through a second connection, while the first holds the write lock: no change can slip in after the copy.
    private func backUp() throws -> Path {
        let folder = file.folder
        try folder.backups.createFolder()
        let backup = folder.backups.appending("before-upgrade-\(Timestamp.now.formatted("%Y-%m-%d-%H%M%S")).sqlite")
        try Connection(folder.catalogue, access: .readOnly, subject: LibraryFile.subject).saveCopy(to: backup)
        return backup
    }

    private func migrate(_ database: Connection, from version: Int) throws {
        for migration in file.migrations.dropFirst(version) { try database.execute(script: migration.sql) }
        // Undo steps fit one schema only.
        try database.execute(script: "DELETE FROM step_part; DELETE FROM undo_step")
        guard try database.rows("PRAGMA foreign_key_check", { _ in }).isEmpty else {
            throw Failure(
                .damaged, "upgrade \(database.path)", because: "some of its rows refer to ones that are missing",
                remedy: LibraryFile.adviceForDamage)
        }
        try database.execute(
            script: "PRAGMA application_id = \(Schema.applicationID); PRAGMA user_version = \(file.migrations.count)")
    }

    private func ownFilesInUndoSteps(of database: Connection) throws -> Set<String> {
        try file.folder.files.exists ? Library.ownFilesInUndoSteps(of: database) : []
    }

    /// An undo in the backup could still bring these files back, so they are no strays.
    private func remember(_ files: Set<String>, in database: Connection) throws {
        let unnamed = try files.subtracting(Library.ownFileNames(in: database))
        guard !unnamed.isEmpty else { return }
        try database.run(
            "INSERT OR REPLACE INTO state (key, value) VALUES (\(Self.filesKey), \(JSON(unnamed.sorted()).text))")
    }
}
