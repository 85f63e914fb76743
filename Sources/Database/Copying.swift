import CSQLite
import Support

extension Connection {
    /// Writes the file as it is at one moment to `destination`, whatever other processes are doing.
    package func saveCopy(to destination: Path) throws {
        let temporary = destination.temporarySibling
        defer { for suffix in ["", "-journal", "-wal", "-shm"] { try? temporary.suffixed(suffix).remove() } }
        do {
            let copy = try Connection(
                temporary, access: .create, subject: Subject("the backup", ifDamaged: "Try again."))
            try copy.replaceContent(with: self)
            // One self-contained file, which can be read from a read-only disk.
            try copy.execute(script: "PRAGMA journal_mode = DELETE")
        } catch let failure as Failure {
            throw failure.during("write \(destination)")
        }
        try temporary.move(to: destination)
    }

    /// Makes this file the same as another, in one transaction.
    /// - Parameter prepare: Runs first, while other writers already wait. It must not use this connection.
    package func replaceContent(with source: Connection, after prepare: () throws -> Void = {}) throws {
        guard let backup = sqlite3_backup_init(handle, "main", source.handle, "main") else {
            throw failure(sqlite3_errcode(handle))
        }
        // A step of no pages only takes the lock.
        var code = sqlite3_backup_step(backup, 0)
        do {
            defer {
                sqlite3_backup_finish(backup)
                upheavals += 1
            }
            if code == SQLITE_OK {
                try prepare()
                code = sqlite3_backup_step(backup, -1)
            }
        }
        if code != SQLITE_DONE { throw failure(code) }
    }
}
