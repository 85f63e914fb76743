import Database
import Support

/// One command's changes, which `undo` takes back together.
package struct UndoStep: Equatable, Sendable {
    let id: Int
    /// Such as `remove “Tide Tables”`.
    package let description: String
    package let time: Timestamp
    package let isUndone: Bool
}

extension Library {
    package static let undoDepth: Int = 100
    private static let quickBackupSize: Int = 32 << 20

    /// Newest first.
    package func steps() throws -> [UndoStep] {
        try database.rows("SELECT id, description, time, undone FROM step ORDER BY id DESC") {
            UndoStep(id: $0.int(0), description: $0.text(1), time: Timestamp(seconds: $0.int(2)), isUndone: $0.bool(3))
        }
    }

    /// Takes back the latest step and returns it, or nil if there is none.
    package func undo() throws -> UndoStep? { try reverse { $0.first { !$0.isUndone } } }

    package func redo() throws -> UndoStep? { try reverse { $0.last(where: \.isUndone) } }

    /// Runs `body` as one transaction and one undo step.
    /// - Parameter describe: Names the step, or gives nil if nothing changed that a user would want to take back.
    func step<Result>(_ body: () throws -> Result, describedAs describe: (Result) -> String?) throws -> Result {
        try changing { recorder in
            let result = try body()
            if let description = describe(result) { try save(recorder, as: description) }
            return result
        }
    }

    /// The files that an undo or a redo could bring back into the library.
    package func filesInUndoSteps() throws -> (paths: Set<Path>, hashes: Set<String>) {
        let (picturePath, bookPath, bookHash): (Int32, Int32, Int32) = (8, 1, 2)
        var paths: Set<String> = []
        var hashes: Set<String> = []
        for step in try steps() {
            try changes(of: step).forEachChange { change in
                if change.table == "item" { paths.formUnion(change.texts(picturePath)) }
                guard change.table == "book" else { return }
                paths.formUnion(change.texts(bookPath))
                hashes.formUnion(change.texts(bookHash))
            }
        }
        return (Set(paths.map(folder.path(stored:))), hashes)
    }

    private func changes(of step: UndoStep) -> RecordedChanges {
        RecordedChanges(database) { [database] number in
            try database.row("SELECT changes FROM step_part WHERE step = \(step.id) AND number = \(number)") {
                $0.bytes(0)
            }
        }
    }

    private func changing<Result>(_ body: (ChangeRecorder) throws -> Result) throws -> Result {
        try database.checkIsInPlace()
        try backUpForToday()
        let result = try database.transaction {
            defer { unindexed = [] }
            let result = try body(ChangeRecorder(database, tables: Schema.recordedTables))
            try indexChangedItems()
            return result
        }
        // A library that was empty had nothing to back up before. The change is made, whatever becomes of this.
        // A large one waits for the next change, since all of it has just been imported from somewhere.
        if folder.catalogue.status?.size ?? 0 < Self.quickBackupSize { try? backUpForToday() }
        return result
    }

    private func save(_ recorder: ChangeRecorder, as description: String) throws {
        try database.run("INSERT INTO step VALUES (NULL, \(description), \(Timestamp.now.seconds), 0)")
        let id = database.lastInsertedID
        guard try saveParts(of: recorder, step: id) else {
            return try database.run("DELETE FROM step WHERE id = \(id)")
        }
        try database.run("DELETE FROM step WHERE undone")
        try database.run(
            "DELETE FROM step WHERE id IN (SELECT id FROM step ORDER BY id DESC LIMIT -1 OFFSET \(Self.undoDepth))")
    }

    /// Whether there was anything to save.
    private func saveParts(of recorder: ChangeRecorder, step id: Int) throws -> Bool {
        var count = 0
        try recorder.save { [database] part in
            try database.run("INSERT INTO step_part VALUES (\(id), \(count), \(part))")
            count += 1
        }
        return count > 0
    }

    /// Reverts a step while recording, and keeps the recording in its place. So undo and redo are one operation,
    /// and what a cascade takes with it, such as the place in a book, comes back too.
    private func reverse(_ choose: ([UndoStep]) -> UndoStep?) throws -> UndoStep? {
        try changing { recorder in
            guard let step = choose(try steps()) else { return nil }
            var touched: Set<Int> = []
            try changes(of: step).forEachChange {
                if Schema.itemTables.contains($0.table) { touched.insert($0.key(0)) }
            }
            try unindex(Array(touched))
            try changes(of: step).revert()
            // The step may be older than the last upgrade of ICU.
            try refreshKeys(of: touched.sorted())
            try database.run("DELETE FROM step_part WHERE step = \(step.id)")
            _ = try saveParts(of: recorder, step: step.id)
            try database.run("UPDATE step SET undone = NOT undone WHERE id = \(step.id)")
            return step
        }
    }
}
