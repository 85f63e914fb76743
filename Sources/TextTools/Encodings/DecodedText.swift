/// A file's text, and what the user should know about how it was read.
package struct DecodedText: Equatable, Sendable {
    package var text: String
    /// Whole sentences about guesses that may be wrong.
    package var doubts: [String] = []
    /// The lines in which U+FFFD stands for bytes that could not be read.
    package var damaged: LineNumbers = LineNumbers()

    /// What to say about them.
    package var damage: String? {
        guard damaged.count > 0 else { return nil }
        return "Some bytes in \(damaged) could not be read as text, and are shown as \u{FFFD}. "
            + "Retype those characters, and save the file as UTF-8."
    }
}

/// The first few of any number of lines, for a message.
package struct LineNumbers: Equatable, Sendable, CustomStringConvertible {
    private static let shown: Int = 5

    package private(set) var count: Int = 0
    private var numbers: [Int] = []
    private var last: Int?

    package init() {}

    package var first: Int? { numbers.first }

    /// `line 3`, `lines 3 and 8`, `lines 1, 2, 3, 4, 5 and 70 more`
    package var description: String {
        let named: [String] = numbers.prefix((0..<count).firstNamed(Self.shown).count).map { String($0) }
        return (count == 1 ? "line " : "lines ") + named.listed(outOf: count)
    }

    /// In rising order. A repeat counts once.
    package mutating func add(_ number: Int) {
        guard number != last else { return }
        last = number
        count += 1
        if numbers.count <= Self.shown { numbers.append(number) }
    }
}
