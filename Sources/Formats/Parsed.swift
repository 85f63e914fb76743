import Model

/// What a reader found in one file: the good entries, and what was wrong with the others.
package struct Parsed: Equatable, Sendable {
    package var drafts: [Draft] = []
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
