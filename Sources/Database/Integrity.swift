import CSQLite
import Support

extension Connection {
    /// Whether the path still leads to the open file. SQLite would go on writing to one that nobody can find.
    package var isInPlace: Bool {
        var hasMoved: Int32 = 0
        sqlite3_file_control(handle, "main", SQLITE_FCNTL_HAS_MOVED, &hasMoved)
        return hasMoved == 0
    }

    package func checkIsInPlace() throws(Failure) {
        if isInPlace { return }
        throw Failure(
            .storage, "write to \(subject.name) at \(path)", because: "it was replaced or moved while it was open",
            remedy: "Nothing was changed. Start Shelf again.")
    }

    /// Reads the whole file, and throws if it is damaged.
    /// - Parameter quickly: Without comparing each index with its table.
    package func checkIntegrity(quickly: Bool = false) throws {
        let verdict = try text(quickly ? "PRAGMA quick_check(1)" : "PRAGMA integrity_check(1)") ?? ""
        guard verdict != "ok" else { return }
        throw Failure(
            .damaged, "read \(subject.name) at \(path)",
            because: "the file is damaged (\(verdict.split(separator: "\n").last ?? ""))",
            remedy: subject.remedyForDamage, file: path)
    }
}
