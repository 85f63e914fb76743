import CSQLite
import Support

extension Failure {
    /// - Parameter place: Such as `the library at /media/books/library.sqlite`.
    package static func readOnly(_ place: String) -> Failure {
        Failure(
            .storage, "write to \(place)", because: "it is read-only",
            remedy: "Give yourself permission to write to the file and its folder, or use a copy of the folder.")
    }

    static func diskFull(_ place: String) -> Failure {
        Failure(
            .storage, "write to \(place)", because: "the disk is full",
            remedy: "Nothing was changed. Free some space and try again.")
    }

    /// SQLite's error in a user's terms. It never holds a bound value.
    init(sqlite code: Int32, handle: OpaquePointer?, path: Path, subject: Connection.Subject) {
        let isLatest = handle != nil && sqlite3_errcode(handle) & 0xFF == code & 0xFF
        let detail = String(cString: isLatest ? sqlite3_errmsg(handle) : sqlite3_errstr(code))
        let systemCode: Int32 = handle.map(sqlite3_system_errno) ?? 0
        let place = "\(subject.name) at \(path)"
        switch code & 0xFF {
        case SQLITE_INTERRUPT:
            self = .cancelled
        case SQLITE_BUSY where Cancellation.isRequested:
            self = .cancelled
        case SQLITE_BUSY, SQLITE_LOCKED:
            self.init(
                .storage, "use \(place)", because: "another program has been writing to it for too long",
                remedy: "Let that program finish, or close it, and try again.")
        case SQLITE_CORRUPT, SQLITE_NOTADB:
            self.init(
                .damaged, "read \(place)", because: "the file is damaged (\(detail))", remedy: subject.remedyForDamage,
                file: path)
        case SQLITE_FULL:
            self = .diskFull(place)
        case SQLITE_READONLY:
            self = .readOnly(place)
        case SQLITE_CANTOPEN, SQLITE_PERM:
            self.init(
                .storage, "open \(place)", because: systemCode == 0 ? detail : Self.describe(errno: systemCode),
                remedy: "Check that you have permission to use the file and its folder.")
        case SQLITE_IOERR:
            self.init(
                .storage, "use \(place)", because: systemCode == 0 ? detail : Self.describe(errno: systemCode),
                remedy: "Nothing was changed. Check that the disk is connected and has free space, and try again.")
        case SQLITE_NOMEM:
            self.init(.storage, "use \(place)", because: "memory ran out", remedy: "Close some programs and try again.")
        default:
            self.init(
                .damaged, "use \(place)", because: "it is not as expected (\(detail))", remedy: subject.remedyForDamage,
                file: path)
        }
    }
}
