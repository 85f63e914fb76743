import Database
import Model
import Support

/// Between an undo and its redo, the watcher must neither double a file nor lose sight of one.
extension Library {
    /// The files that the user's `redo` would bring back. Taken in meanwhile, they would be there twice after it.
    package func filesAwaitingRedo() throws -> Set<String> {
        var returning: Set<String> = []
        var staying: Set<String> = []
        for step in try steps() where step.isUndone {
            try StepParts(step: step.id, database: database).forEachChange { change in
                guard change.table == "file" || change.table == "watched_file" else { return }
                let paths: [String] = change.texts.filter { $0.utf8.first == UInt8(ascii: "/") }
                if change.isInsertion { staying.formUnion(paths) } else { returning.formUnion(paths) }
            }
        }
        returning.subtract(staying)
        // One that the watcher gave to a book went only because that book did.
        for step in try returning.isEmpty ? [] : steps(by: .watchedFolder) {
            try StepParts(step: step.id, database: database).forEachChange { change in
                if change.table == "file" && change.isInsertion { returning.subtract(change.texts) }
            }
        }
        return returning
    }

    /// Whether a book lacks the file that is known to be at this path.
    package func isMissed(_ path: Path, status: FileStatus) throws -> Bool {
        guard let hash = try knownHash(of: path, status: status) else { return false }
        return try book(withHash: hash)?.files.contains { $0.hash == hash && !$0.path.exists } == true
    }

    /// After a redo: these books give up the files that a watched folder has meanwhile given to others.
    func yieldWatchedFiles(of ids: [Int]) throws {
        let taken: [(item: Int, format: String)] = try database.rows(
            """
            SELECT mine.item, mine.format FROM \(each: ids) AS named
            CROSS JOIN file AS mine ON mine.item = named.value
            CROSS JOIN watched_file AS seen ON seen.path = mine.path AND seen.hash = mine.hash
            CROSS JOIN file AS theirs ON theirs.path = mine.path AND theirs.hash = mine.hash
            WHERE seen.items = CAST(theirs.item AS TEXT) AND theirs.item NOT IN (SELECT value FROM \(each: ids))
            """
        ) { ($0.int(0), $0.text(1)) }
        for (id, format) in taken {
            try database.run("DELETE FROM file WHERE item = \(id) AND format = \(format)")
            try database.run(
                """
                UPDATE book SET has_hash = 0
                WHERE item = \(id) AND NOT EXISTS (SELECT 1 FROM file WHERE item = \(id))
                """)
        }
    }
}
