import LibraryStore
import Model
import Support

/// Taking changes back, and making them again.
extension EditingUseCases {
    private static let stepsAdvice: String = "`undo --list` shows the changes."

    /// The user's, newest first.
    package func steps() throws -> [UndoStep] { try session.library.steps() }

    package func undo() throws -> UndoStep {
        let library = try session.library
        let agreed = session.operation.answers.stepToUndo
        let undone = try library.undo {
            if library.isAnothers($0) && $0.id != agreed { throw Question.whetherToUndo($0) }
        }
        guard let step = undone else {
            let arrivals: String =
                try library.steps(by: .watchedFolder).isEmpty
                ? "" : "What watched folders took in stays, until you `remove` it. "
            throw Failure(
                .notFound, "undo", because: "there is no change to take back", remedy: arrivals + Self.stepsAdvice)
        }
        return step
    }

    package func redo() throws -> UndoStep {
        guard let step = try session.library.redo() else {
            throw Failure(
                .notFound, "redo", because: "nothing has been undone since the last change", remedy: Self.stepsAdvice)
        }
        return step
    }

    /// The only one that can be taken back now.
    package func lastStep() throws -> UndoStep? { try steps().first { !$0.isUndone } }

    /// Takes back that step, and never another that was made since.
    package func undo(step id: Int) throws -> UndoStep {
        let library: Library = try session.library
        let gone: Failure = Failure(
            .notFound, "undo", because: "that change is not there to take back",
            remedy: Self.stepsAdvice)
        let undone: UndoStep? = try library.undo { latest in
            guard latest.id != id else { return }
            guard try library.steps().contains(where: { $0.id == id && !$0.isUndone }) else { throw gone }
            throw Failure(
                .duplicate, "undo", because: "there has been a change since: \(latest.description)",
                remedy: "Take that back first with `undo`, or use `remove`.")
        }
        guard let undone else { throw gone }
        return undone
    }
}
