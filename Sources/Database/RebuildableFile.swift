import Support

/// A database whose content can be made again. So it is written for speed, and may be deleted at any time.
package struct RebuildableFile {
    package let database: Connection
    package let isWritable: Bool
    private let identity: FileStatus.Identity?

    /// Creates the file if there is none and its folder can be written.
    package init(_ path: Path, subject: Connection.Subject) throws {
        isWritable = path.parent.isWritable
        database = try Connection(path, access: isWritable ? .create : .reading(path), subject: subject)
        identity = path.status?.identity
        try database.execute(script: "PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 8388608")
    }

    package static func delete(_ path: Path) throws {
        for suffix in ["", "-wal", "-shm"] { try path.suffixed(suffix).remove() }
    }

    /// Whether the file has been deleted or replaced since it was opened.
    package var isDetached: Bool { database.path.status?.identity != identity }

    package func has(table name: String) throws -> Bool {
        try database.int("SELECT 1 FROM sqlite_schema WHERE name = \(name)") != nil
    }
}
