import Model
import Support
import TextTools

/// How the user named some items: by ids, by rows such as `@3`, or by a query.
package struct Selection: Sendable {
    package var operands: [Query.Argument]
    /// What is to be done with them, such as `remove`, for messages.
    package let verb: String
    /// Whether every match is meant, without a question.
    package let takesAll: Bool
    /// Set where the user has pointed at the items, so that nothing is left to interpret.
    private(set) var ids: [Int]?

    package init(_ operands: [Query.Argument], to verb: String, takesAll: Bool = false) {
        self.operands = operands
        self.verb = verb
        self.takesAll = takesAll
    }

    package init(ids: [Int], to verb: String) {
        self.init(ids.prefix(1).map { Query.Argument(String($0)) }, to: verb, takesAll: ids.count > 1)
        self.ids = ids
    }

    /// Such as `remove “tides”`, to complete "Could not …".
    var action: String { "\(verb) \(Address.withoutPassword(text).quoted)" }
    var words: [String] { operands.map(\.text) }
    var text: String { words.joined(separator: " ") }

    /// Whether it is ids and rows, and nothing else.
    var isNumbers: Bool { !words.isEmpty && words.allSatisfy { Self.number($0) ?? ResultRows.number($0) != nil } }

    static func number(_ word: String) -> Int? {
        !word.isEmpty && word.allSatisfy { $0.isASCII && $0.isNumber } ? Int(word) : nil
    }
}

/// A selection that matches several items.
package struct Ambiguity: Sendable {
    static let mostListed: Int = 15

    let selection: Selection
    package let ids: [Int]
    /// The first few.
    package let listed: [Item]
    let advice: String

    /// What tells a track from others of its name: its album and length, and its format if those are the same too.
    package func facts(of item: Item) -> String {
        guard let audio = item.song?.audio else { return "" }
        func names(_ song: Item) -> [String?] {
            [song.details["album"]?.singleLine, song.song?.duration?.asClock]
        }
        let hasTwin: Bool = listed.contains { $0.id != item.id && $0.title == item.title && names($0) == names(item) }
        return (names(item) + [hasTwin ? audio.format.name : nil]).compactMap { $0 }.joined(separator: " · ")
    }

    /// For when there is nobody to ask.
    package var failure: Failure {
        let lines = listed.map { item in
            let id = String.spaces(String(ids.max() ?? 0).count - String(item.id).count) + String(item.id)
            let names: [String] = [item.title, item.byline, facts(of: item)].filter { !$0.isEmpty }
            return "  \(id)  \(item.kind)  " + names.joined(separator: " · ")
        }
        let more = ids.count > lines.count ? ["  …and \((ids.count - lines.count).grouped) more"] : []
        return Failure(
            .ambiguous, selection.action,
            because: "it matches \(ids.count.counted("item"))",
            remedy: ([advice] + lines + more).joined(separator: "\n"))
    }
}
