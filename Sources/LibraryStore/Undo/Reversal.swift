import Database
import Model

extension Library {
    /// Reverts a step while recording, and keeps the recording in its place. So undo and redo are one operation,
    /// and what a cascade takes with it, such as the place in a book, comes back too.
    func reverse(_ step: UndoStep, with recorder: ChangeRecorder) throws {
        let parts: StepParts = StepParts(step: step.id, database: database)
        let leaving: [Int] = try parts.addedIDs()
        var returning: [Int] = []
        try parts.changeset(.removal).forEachChange { if $0.table == "item" { returning.append($0.key(0)) } }
        var touched: Set<Int> = Set(returning)
        try parts.changeset(.changes).forEachChange {
            if Schema.itemTables.contains($0.table) { touched.insert($0.key(0)) }
        }
        haveFilesChanged = true
        try unindex(Array(touched.union(leaving)))
        try parts.changeset(.removal).revert(unseenBy: recorder)
        try parts.changeset(.changes).revert()
        let staying: [Int] = touched.subtracting(leaving).sorted()
        if step.isUndone { try yieldWatchedFiles(of: staying) }
        try settleMainFiles(of: staying)
        // The step may be older than the last upgrade of ICU.
        try refreshKeys(of: staying)
        try parts.clear()
        try parts.append(recorder, to: .changes)
        try parts.append(addedIDs: returning)
        // Last, so that the rows which the step moved to these items have gone back.
        if !leaving.isEmpty { try recorder.ignoring { try remove(leaving, savingIn: parts) } }
        try database.run("UPDATE undo_step SET undone = NOT undone WHERE id = \(step.id)")
    }

    private func remove(_ ids: [Int], savingIn parts: StepParts) throws {
        let recorder: ChangeRecorder = try ChangeRecorder(database, tables: Schema.recordedTables)
        try database.run("DELETE FROM item WHERE id IN (SELECT value FROM \(each: ids))")
        try parts.append(recorder, to: .removal)
    }
}
