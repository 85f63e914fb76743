import Model
import ShelfApp
import Support
import TextTools

/// What Tab offers to `list` and `rename`.
extension Completer {
    /// Nil where the word is no name.
    /// - Parameter given: The operands before it.
    func names(for word: ShellWords.Word, of command: Command, after given: [String]) throws -> Offer? {
        func starting(_ words: [String]) -> [String] { words.filter { $0.hasPrefix(word.text.lowercased()) } }
        func names(of subject: Renaming.Subject) throws -> [String] {
            try catalogue.values(
                ofField: subject.rawValue, startingWith: word.text, kinds: Kind.allCases, limit: Self.mostChoices)
        }
        let choices: [String]
        switch (command.takes, given.count) {
        case (.list, 0):
            choices = try (names(of: .list) + starting(Command.family(command.name).compactMap(\.words.last))).uniqued()
        case (.renaming, 0): choices = starting(Renaming.Subject.allCases.map(\.rawValue))
        case (.renaming, 1...2): choices = try Renaming.Subject(rawValue: given[0].lowercased()).map(names(of:)) ?? []
        default: return nil
        }
        return Offer(word: word, typed: word.text, choices: choices)
    }
}
