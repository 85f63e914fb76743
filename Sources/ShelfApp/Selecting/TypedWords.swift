import Model
import Support

extension [Query.Argument] {
    /// What was typed into a box, as the operands of a command.
    package init(typed text: String) {
        // An open quote already holds its words together, so a list does not jump when it is closed.
        let isOpen: Bool = !text.count { $0 == "\"" }.isMultiple(of: 2)
        let words: [String] = ShellWords.split(text + (isOpen ? "\"" : ""))
        let end: Int = words.firstIndex(of: "--") ?? words.count
        self =
            words[..<end].map { Query.Argument($0) }
            + words.dropFirst(end + 1).map { Query.Argument($0, isLiteral: true) }
    }
}
