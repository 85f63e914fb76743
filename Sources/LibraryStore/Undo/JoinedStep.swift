import Database

/// The one undo step of a long command that commits as it goes.
struct JoinedStep {
    /// Nil until something has been committed.
    var id: Int?
    /// What the step was called before any lyrics joined it.
    var beginning: String?
    var songCount: Int = 0
}

extension Library {
    /// Each step in `body` is a transaction of its own, so a kill keeps it, but `undo` takes them back together.
    /// No two of them may change the same row, since their parts are reverted in the order in which they were made.
    package func inOneStep<Result>(_ body: () throws -> Result) rethrows -> Result {
        joinedStep = JoinedStep()
        defer { joinedStep = nil }
        return try body()
    }

    /// The step that the running change is to join. If another process has undone it, a new one begins.
    func stepToJoin() throws -> Int? {
        guard let id = joinedStep?.id else { return nil }
        if try database.int("SELECT 1 FROM undo_step WHERE id = \(id) AND NOT undone") != nil { return id }
        joinedStep = JoinedStep()
        return nil
    }
}
