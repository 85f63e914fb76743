import Terminal
import TextTools

/// What a key does in the reader.
enum ReaderAction: CaseIterable {
    case screenDown, screenUp, lineDown, lineUp, nextPage, previousPage, first, last, back, shiftRight, shiftLeft
    case find, findNext, findPrevious, contents, toggleMark, markWithNote, bookmarks, help, quit

    init?(_ key: Key) {
        guard let action = Self.allCases.first(where: { $0.binding.keys.contains(key) }) else { return nil }
        self = action
    }

    static var helpLines: [StyledText] {
        allCases.map { " \($0.binding.name.padded(to: 9), .bold) \($0.binding.meaning)" }
    }

    private var binding: (name: String, keys: [Key], meaning: String) {
        switch self {
        case .screenDown: ("Space f", Self.keys(" fd") + [.pageDown, .control("f"), .control("d")], "read on")
        case .screenUp: ("b", Self.keys("bu") + [.pageUp, .control("b"), .control("u")], "back a screen")
        case .lineDown: ("↓ j", Self.keys("j") + [.down, .enter], "down a line")
        case .lineUp: ("↑ k", Self.keys("k") + [.up], "up a line")
        case .nextPage: ("→ ]", Self.keys("]l") + [.right], "next page")
        case .previousPage: ("← [", Self.keys("[h") + [.left], "previous page")
        case .first: ("g 12g", Self.keys("g") + [.home], "first page, page 12")
        case .last: ("G", Self.keys("G") + [.end], "last page")
        case .back: ("'", Self.keys("'"), "back to before a jump")
        case .shiftRight: (">", Self.keys(">"), "right, in a wide table")
        case .shiftLeft: ("<", Self.keys("<"), "left again")
        case .find: ("/", Self.keys("/"), "find in this book")
        case .findNext: ("n", Self.keys("n"), "next match")
        case .findPrevious: ("N", Self.keys("N"), "previous match")
        case .contents: ("t", Self.keys("tc"), "table of contents")
        case .toggleMark: ("m", Self.keys("m"), "bookmark, or remove it")
        case .markWithNote: ("M", Self.keys("M"), "bookmark with a note")
        case .bookmarks: ("B", Self.keys("B"), "go to a bookmark")
        case .help: ("?", Self.keys("?"), "these keys")
        case .quit: ("q", Self.keys("qQ"), "leave")
        }
    }

    private static func keys(_ characters: String) -> [Key] { characters.map(Key.character) }
}
