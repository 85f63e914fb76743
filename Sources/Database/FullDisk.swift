import CSQLite
import Glibc
import Support

extension Connection {
    /// Opens a file for writing. On a disk with no room for the 32 kB that SQLite shares between processes, even
    /// reading would fail, so the file is then opened as one that nothing is writing.
    /// - Returns: In that case, also why it cannot be written.
    package static func openEvenIfDiskIsFull(_ path: Path, subject: Subject) throws -> (Connection, refusal: Failure?) {
        let database = try Connection(path, access: .create, subject: subject)
        guard database.lacksRoomToRead(), !path.hasLoggedChanges else { return (database, nil) }
        let refusal = Failure.diskFull("\(subject.name) at \(path)")
        let frozen = try Connection(path, access: .frozen, subject: subject)
        frozen.refusal = refusal
        return (frozen, refusal)
    }

    private func lacksRoomToRead() -> Bool {
        guard sqlite3_exec(handle, "PRAGMA user_version", nil, nil, nil) != SQLITE_OK else { return false }
        let failedToGrow: Int32 = SQLITE_IOERR | 19 << 8  // SQLITE_IOERR_SHMSIZE, a macro that Swift cannot see
        return sqlite3_extended_errcode(handle) == failedToGrow
            || [ENOSPC, EDQUOT, EFBIG].contains(sqlite3_system_errno(handle))
    }
}

extension Path {
    /// Whether some of this database is in its write-ahead log.
    var hasLoggedChanges: Bool { suffixed("-wal").status?.size ?? 0 > 0 }
}
