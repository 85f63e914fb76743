import Support
import Terminal
import TextTools

/// What a key does in the reader.
enum ReaderAction: CaseIterable {
    case screenDown, screenUp, lineDown, lineUp, nextPage, previousPage, nextChapter, previousChapter
    case first, last, printedPage, back, nextLink, previousLink, enter, dropCursor, picture
    case shiftRight, shiftLeft, toggleFolding
    case find, findNext, findPrevious, contents, toggleMark, markWithNote, bookmarks, finish, help, quit
    case select, nextHighlight, previousHighlight, highlights, note, noteInEditor, colour, copy, removeHighlight

    /// It fits a screen of 50 by 24.
    static let definitions: [HelpView.Definition] = [
        ("Space b", "on and back a screen"),
        ("↓ ↑ j k", "down and up a line"),
        ("→ ← ] [", "next and previous page"),
        ("} {", "next and previous chapter"),
        ("g G 12g", "first page, last page, page 12"),
        ("p 55p", "a page by its printed number"),
        ("t", "table of contents"),
        ("Tab", "next link, footnote or picture"),
        ("Shift-Tab", "the one before; Esc lets go"),
        ("Enter", "follow it"),
        ("'", "back to before each jump"),
        ("i", "the picture, or the real page"),
        ("/", "find in this book"),
        ("n N", "next and previous match"),
        ("v", "select, to highlight, note or copy"),
        (") ( H", "next and previous highlight; list"),
        ("a C y x", "its note, colour; copy, remove it"),
        ("m M", "bookmark, or unmark; with a note"),
        ("B", "go to a bookmark"),
        ("> <", "sideways, in wide code or tables"),
        ("w", "wrap code and tables, or not"),
        ("F", "mark the book as finished"),
        ("? q", "these keys; leave"),
    ]

    /// While the cursor is on a highlight.
    static let highlightDefinitions: [HelpView.Definition] = [
        (") (", "next and previous highlight"),
        ("H", "list them all"),
        ("Enter", "read the whole note"),
        ("a", "write or change the note"),
        ("A", "the same, in your editor"),
        ("C", "change the colour"),
        ("y", "copy the passage"),
        ("x Delete", "remove it"),
        ("Esc", "let go, as any other key does"),
    ]

    init?(_ key: Key) {
        guard let action = Self.allCases.first(where: { $0.keys.contains(key) }) else { return nil }
        self = action
    }

    var isScrolling: Bool { [.screenDown, .screenUp, .lineDown, .lineUp, .enter].contains(self) }

    /// Whether the cursor stays on a highlight for it.
    var concernsHighlight: Bool {
        [
            .nextHighlight, .previousHighlight, .highlights, .note, .noteInEditor, .colour, .copy, .removeHighlight,
            .help,
        ].contains(self)
    }

    private var keys: [Key] {
        switch self {
        case .screenDown: Self.keys(" fd") + [.pageDown, .control("f"), .control("d")]
        case .screenUp: Self.keys("bu") + [.pageUp, .control("b"), .control("u")]
        case .lineDown: Self.keys("j") + [.down]
        case .lineUp: Self.keys("k") + [.up]
        case .nextPage: Self.keys("]l") + [.right]
        case .previousPage: Self.keys("[h") + [.left]
        case .nextChapter: Self.keys("}")
        case .previousChapter: Self.keys("{")
        case .first: Self.keys("g") + [.home]
        case .last: Self.keys("G") + [.end]
        case .printedPage: Self.keys("p")
        case .back: Self.keys("'")
        case .nextLink: [.tab]
        case .previousLink: [.backTab]
        case .enter: [.enter]
        case .dropCursor: [.escape]
        case .picture: Self.keys("i")
        case .shiftRight: Self.keys(">")
        case .shiftLeft: Self.keys("<")
        case .toggleFolding: Self.keys("w")
        case .find: Self.keys("/")
        case .findNext: Self.keys("n")
        case .findPrevious: Self.keys("N")
        case .contents: Self.keys("tc")
        case .toggleMark: Self.keys("m")
        case .markWithNote: Self.keys("M")
        case .bookmarks: Self.keys("B")
        case .select: Self.keys("v")
        case .nextHighlight: Self.keys(")")
        case .previousHighlight: Self.keys("(")
        case .highlights: Self.keys("H")
        case .note: Self.keys("a")
        case .noteInEditor: Self.keys("A")
        case .colour: Self.keys("C")
        case .copy: Self.keys("y")
        case .removeHighlight: Self.keys("x") + [.delete]
        case .finish: Self.keys("F")
        case .help: Self.keys("?")
        case .quit: Self.keys("qQ")
        }
    }

    private static func keys(_ characters: String) -> [Key] { characters.map(Key.character) }
}
