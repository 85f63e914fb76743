import Database
import Model
import Support

/// Files that no item has now, but that an undo or a redo could bring back.
extension Library {
    /// Shelf's own copies, by name, with those that a merge set aside.
    package func undoableOwnFiles() throws -> Set<String> {
        let beforeUpgrade = try state(Upgrade.filesKey).flatMap { try? JSON(parsing: $0) }?.strings ?? []
        return try Self.ownFilesInUndoSteps(of: database).union(beforeUpgrade).union(filesSetAside().map(\.name))
    }

    /// Those of `hashes` that a step names.
    package func undoable(amongHashes hashes: Set<String>) throws -> Set<String> {
        try Self.textsInUndoSteps(of: database, tables: ["file"], where: hashes.contains)
    }

    /// It names no column, so it reads the steps of every format.
    static func ownFilesInUndoSteps(of database: Connection) throws -> Set<String> {
        let paths = try textsInUndoSteps(of: database, tables: ["item", "book", "file"]) { $0.hasPrefix("files/") }
        return Set(paths.map { Path($0).name })
    }

    private static func textsInUndoSteps(of database: Connection, tables: [String], where isWanted: (String) -> Bool)
        throws -> Set<String>
    {
        var texts: Set<String> = []
        for step in try database.ints("SELECT DISTINCT step FROM step_part") {
            try StepParts(step: step, database: database).forEachChange { change in
                if tables.contains(change.table) { texts.formUnion(change.texts.filter(isWanted)) }
            }
        }
        return texts
    }
}
