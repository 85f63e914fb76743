import Database
import Model
import Support

/// What the running step records.
struct Recording {
    let recorder: ChangeRecorder
    /// Items with higher ids were added by this step.
    let lastOldID: Int
}

extension Library {
    /// For each maker.
    package static let undoDepth: Int = 100
    private static let quickBackupSize: Int = 32 << 20

    /// One maker's steps, newest first.
    package func steps(by maker: UndoStep.Maker = .user) throws -> [UndoStep] {
        try database.rows(
            "SELECT id, description, time, undone FROM undo_step WHERE maker = \(maker.rawValue) ORDER BY id DESC"
        ) {
            UndoStep(
                id: $0.int(0), description: $0.text(1), maker: maker, time: Timestamp(seconds: $0.int(2)),
                isUndone: $0.bool(3))
        }
    }

    /// It changes with each step, and with each undo.
    package var stepRevision: String {
        get throws { try database.text("SELECT max(id) || ' ' || total(undone) FROM undo_step") ?? "" }
    }

    /// Takes back the user's latest step and returns it, or nil if there is none.
    /// - Parameter check: Is shown the step first, when no other process can add one any more.
    package func undo(check: (UndoStep) throws -> Void = { _ in }) throws -> UndoStep? {
        try reverse { steps in
            let step = steps.first { !$0.isUndone }
            try step.map(check)
            return step
        }
    }

    /// Whether another process made the step since this library was opened.
    package func isAnothers(_ step: UndoStep) -> Bool { step.id > lastStepBeforeOpening && !ownSteps.contains(step.id) }

    package func redo() throws -> UndoStep? { try reverse { $0.last(where: \.isUndone) } }

    /// Runs `body` as one transaction and one undo step.
    /// - Parameter describe: Names the step, or gives nil if nothing changed that a user would want to take back.
    func step<Result>(
        by maker: UndoStep.Maker = .user, _ body: () throws -> Result, describedAs describe: (Result) -> String?
    ) throws -> Result {
        try changing { recorder in
            let result = try body()
            if let description = describe(result) { try save(recorder, as: description, by: maker) }
            return result
        }
    }

    /// For a change that no undo should take back.
    func unrecorded<Result>(_ body: () throws -> Result) rethrows -> Result {
        guard let recording else { return try body() }
        return try recording.recorder.ignoring(body)
    }

    /// For changes to an item's rows. Those of an item that this step has added need no record, since they go when it
    /// goes.
    func changingRows(of id: Int, _ body: () throws -> Void) rethrows {
        if isNewInStep(id) { try unrecorded(body) } else { try body() }
    }

    func isNewInStep(_ id: Int) -> Bool { id > recording?.lastOldID ?? .max }

    private func changing<Result>(_ body: (ChangeRecorder) throws -> Result) throws -> Result {
        try checkIsWritable()
        try database.checkIsInPlace()
        let backup = try startBackupForToday()
        let result = try write {
            let recorder = try ChangeRecorder(database, tables: Schema.recordedTables)
            recording = Recording(recorder: recorder, lastOldID: try lastItemID())
            defer {
                forgetUnindexedItems()
                recording = nil
            }
            let result = try body(recorder)
            try indexChangedItems()
            try indexChangedAnnotations()
            if haveFilesChanged { try startFileRevision() }
            try finish(backup)
            return result
        }
        if !database.isInTransaction { takeInWhatWaited() }
        // A library that was empty had nothing to back up before. The change is made, whatever becomes of this.
        // A large one waits for the next change, since all of it has just been imported from somewhere.
        if folder.catalogue.status?.size ?? 0 < Self.quickBackupSize { try? backUpForToday() }
        return result
    }

    /// Others gave these while the change ran, so their steps do not count as this process's.
    private func takeInWhatWaited() {
        let own: Set<Int> = ownSteps
        // The next command reports whatever keeps them from being made.
        _ = try? catchUp()
        ownSteps = own
    }

    private func save(_ recorder: ChangeRecorder, as description: String, by maker: UndoStep.Maker) throws {
        if let id = try stepToJoin() {
            _ = try saveParts(of: recorder, step: id)
            return try database.run("UPDATE undo_step SET description = \(description) WHERE id = \(id)")
        }
        try database.run(
            """
            INSERT INTO undo_step (description, maker, time, undone)
            VALUES (\(description), \(maker.rawValue), \(Timestamp.now.seconds), 0)
            """)
        let id = database.lastInsertedID
        guard try saveParts(of: recorder, step: id) else {
            return try database.run("DELETE FROM undo_step WHERE id = \(id)")
        }
        ownSteps.insert(id)
        joinedStep?.id = id
        try database.run("DELETE FROM undo_step WHERE undone AND maker = \(maker.rawValue)")
        try database.run(
            """
            DELETE FROM undo_step WHERE id IN (
                SELECT id FROM undo_step WHERE maker = \(maker.rawValue) ORDER BY id DESC LIMIT -1 OFFSET \(Self.undoDepth))
            """)
    }

    /// Whether there was anything to save.
    private func saveParts(of recorder: ChangeRecorder, step id: Int) throws -> Bool {
        let parts: StepParts = StepParts(step: id, database: database)
        let added: [Int] = try database.ints("SELECT id FROM item WHERE id > \(recording?.lastOldID ?? Int.max)")
        try parts.append(addedIDs: added)
        return try parts.append(recorder, to: .changes) || !added.isEmpty
    }

    private func reverse(_ choose: ([UndoStep]) throws -> UndoStep?) throws -> UndoStep? {
        try withLargeCache {
            try changing { recorder in
                guard let step = try choose(steps()) else { return nil }
                try reverse(step, with: recorder)
                return step
            }
        }
    }
}
