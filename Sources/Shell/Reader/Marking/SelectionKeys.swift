import Model
import Terminal

/// What a key does while text is selected.
enum SelectionAction: Equatable {
    case move(PageText.Unit, forwards: Bool)
    case line(forwards: Bool)
    case screen(forwards: Bool)
    case edgeOfLine(forwards: Bool)
    case otherSentence(forwards: Bool)
    case swapEnds, showLabels, highlight, colour, note, noteInEditor, copy, help, letGo

    /// It fits a screen of 50 by 24.
    static let definitions: [HelpView.Definition] = [
        ("1 2 3 …", "the sentence or word with that label"),
        ("Tab", "the next sentence instead"),
        ("Shift-Tab", "the one before"),
        ("v", "label words, to start at any of them"),
        ("→ ← l h", "move the end by a word; also w b"),
        ("↓ ↑ j k", "by a line"),
        (") (", "by a sentence; also . ,"),
        ("} {", "by a paragraph"),
        ("> <", "by a character"),
        ("Space PgUp", "by a screen"),
        ("End Home", "to the line's end or start; also $ 0"),
        ("o", "move the other end from now on"),
        ("Enter", "highlight"),
        ("C", "highlight in another colour"),
        ("a", "highlight, with a note"),
        ("A", "the same, in your editor"),
        ("y", "copy to the clipboard"),
        ("Esc q", "let go"),
    ]

    /// The keys that mean nothing else, and are not easily taken for each other.
    static let labels: [Character] = Array("123456789dfgimnprstuxzBDEFGHJKLMNPRTUWXYZ")

    /// - Parameter isRightToLeft: Then ← leads on.
    init?(_ key: Key, isRightToLeft: Bool) {
        switch key {
        case .right, .character("l"): self = .move(.word, forwards: !isRightToLeft)
        case .left, .character("h"): self = .move(.word, forwards: isRightToLeft)
        case .character("w"), .character("e"): self = .move(.word, forwards: true)
        case .character("b"), .backspace: self = .move(.word, forwards: false)
        case .character(")"), .character("."): self = .move(.sentence, forwards: true)
        case .character("("), .character(","): self = .move(.sentence, forwards: false)
        case .character("}"), .character("{"): self = .move(.paragraph, forwards: key == .character("}"))
        case .character(">"), .character("<"): self = .move(.letter, forwards: key == .character(">"))
        case .down, .character("j"): self = .line(forwards: true)
        case .up, .character("k"): self = .line(forwards: false)
        case .pageDown, .character(" "), .control("f"), .control("d"): self = .screen(forwards: true)
        case .pageUp, .control("b"), .control("u"): self = .screen(forwards: false)
        case .end, .character("$"): self = .edgeOfLine(forwards: true)
        case .home, .character("0"), .character("^"): self = .edgeOfLine(forwards: false)
        case .tab, .backTab: self = .otherSentence(forwards: key == .tab)
        case .character("o"): self = .swapEnds
        case .character("v"): self = .showLabels
        case .enter: self = .highlight
        case .character("C"), .character("c"): self = .colour
        case .character("a"): self = .note
        case .character("A"): self = .noteInEditor
        case .character("y"): self = .copy
        case .character("?"): self = .help
        case .escape, .character("q"), .character("Q"): self = .letGo
        default: return nil
        }
    }
}
