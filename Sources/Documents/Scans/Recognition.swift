import Support

/// How the pictures of pages are to be read.
package struct Recognition: Equatable, Sendable {
    /// Seconds for one page.
    package static let usualTimeLimit: Int = 180

    let program: Path
    /// Such as `deu+lat`.
    package let languages: String
    let timeLimit: Int

    package init(program: Path, languages: String, timeLimit: Int = usualTimeLimit) {
        self.program = program
        self.languages = languages
        self.timeLimit = timeLimit
    }
}
