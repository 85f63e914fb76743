import Model

/// What a reader found in one file: the good entries, and what was wrong with the others.
package struct Parsed: Equatable, Sendable {
    package var drafts: [Draft] = []
    /// Of books that it only names. Those of its drafts are with the drafts.
    package var notes: [ImportedNotes] = []
    package var heard: [HeardSong] = []
    package var arrangement: Arrangement = Arrangement()
    package var problems: [Problem] = []
    /// Worth telling the user, but no fault.
    package var notices: [String] = []

    package init() {}
}

extension Parsed {
    /// A file of which nothing can be used.
    init(problem: Problem) { problems = [problem] }
}
