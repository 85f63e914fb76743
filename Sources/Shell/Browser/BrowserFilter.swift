import Model
import Support
import TextTools

/// A query, with the text that the user can go on typing.
struct BrowserFilter: Equatable {
    private(set) var text: String = ""
    private(set) var query: Query = Query()

    init() {}

    init(typed text: String) throws(Failure) {
        self.text = text
        // An open quote already holds its words together, so the list does not jump when it is closed.
        let isOpen: Bool = !text.count { $0 == "\"" }.isMultiple(of: 2)
        let words: [String] = ShellWords.split(text + (isOpen ? "\"" : ""))
        let end: Int = words.firstIndex(of: "--") ?? words.count
        query = try Query(
            words[..<end].map { Query.Argument($0) }
                + words.dropFirst(end + 1).map { Query.Argument($0, isLiteral: true) })
    }

    init(_ operands: [Query.Argument]) throws(Failure) {
        var words: [String] = operands.map { ShellWords.quoted($0.text.singleLine) }
        if let first = operands.firstIndex(where: \.isLiteral) { words.insert("--", at: first) }
        text = words.joined(separator: " ")
        query = try Query(operands)
    }
}
