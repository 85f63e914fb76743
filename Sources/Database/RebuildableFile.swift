import Support

/// A database whose content can be made again. So it is written for speed, and may be deleted at any time.
package struct RebuildableFile {
    package let database: Connection
    package let isWritable: Bool
    private let identity: FileStatus.Identity?

    /// Creates the file if there is none and its folder can be written.
    package init(_ path: Path, subject: Connection.Subject) throws {
        if path.parent.isWritable {
            let (opened, refusal) = try Connection.openEvenIfDiskIsFull(path, subject: subject)
            database = opened
            isWritable = refusal == nil
        } else {
            database = try Connection(path, access: .reading(path), subject: subject)
            isWritable = false
        }
        identity = path.status?.identity
        try database.execute(script: "PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 8388608")
    }

    package static func delete(_ path: Path) throws {
        for suffix in ["", "-wal", "-shm"] { try path.suffixed(suffix).remove() }
    }

    /// Whether it should be opened again: it has been deleted or replaced, or a full disk may have room by now.
    package var isDetached: Bool {
        database.path.status?.identity != identity || (!isWritable && database.path.parent.isWritable)
    }

    package func has(table name: String) throws -> Bool {
        try database.int("SELECT 1 FROM sqlite_schema WHERE name = \(name)") != nil
    }
}
