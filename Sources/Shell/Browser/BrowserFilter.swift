import Model
import ShelfApp
import Support
import TextTools

/// A query, with the text that the user can go on typing.
struct BrowserFilter: Equatable {
    private(set) var text: String = ""
    private(set) var query: Query = Query()

    init() {}

    init(typed text: String) throws(Failure) {
        self.text = text
        query = try Query([Query.Argument](typed: text))
    }

    init(_ operands: [Query.Argument]) throws(Failure) {
        var words: [String] = operands.map { ShellWords.quoted($0.text.singleLine) }
        if let first = operands.firstIndex(where: \.isLiteral) { words.insert("--", at: first) }
        text = words.joined(separator: " ")
        query = try Query(operands)
    }
}
