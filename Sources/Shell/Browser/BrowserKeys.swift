import Support
import Terminal
import TextTools

/// What a key does in `browse`.
enum BrowserAction: CaseIterable {
    case down, up, screenDown, screenUp, first, last, left, right, nextPane, previousPane, nextSection, previousSection
    case regroup, filter, letGo, mark, markAll, enter, open, cover, queue, queueLast, queueNext
    case favour, tag, rate, edit, set, finish, list, moveDown, moveUp, remove, duplicates, merge, undo, redo
    case command, help, quit

    static let definitions: [HelpView.Definition] = [
        ("↓ ↑ j k", "down and up; also PgDn PgUp g G"),
        ("← → Tab", "sections, items, details"),
        ("] [", "next and previous section"),
        ("b", "by tag, author, series or album"),
        ("/", "filter with a query; Esc clears"),
        ("Enter", "read, or play from here on"),
        ("o v", "open elsewhere; see the cover"),
        ("Space a", "mark this one; mark all"),
        ("f", "favour, or take the mark off"),
        ("t", "tag: sea, -old"),
        ("r", "rate from 0 to 5"),
        ("F", "finish the book"),
        ("e", "edit in your editor"),
        ("s", "set a field: author=Ana Vell"),
        ("L", "put in a list; -NAME takes out"),
        ("J K", "move down and up in a list"),
        ("x", "remove from the library"),
        ("D", "find duplicates"),
        ("m", "merge into the first marked"),
        ("u U", "undo and redo"),
        (":", "run commands at the prompt"),
        ("? q", "these keys; leave"),
    ]

    static let queueDefinitions: [HelpView.Definition] = [
        ("A", "add to the queue's end"),
        ("N", "queue to play next"),
        ("w", "to the queue, and back"),
        ("x", "there, take off it"),
    ]

    private static let byKey: [(key: Key, action: BrowserAction)] = allCases.flatMap { action in
        action.keys.map { ($0, action) }
    }

    init?(_ key: Key) {
        guard let action = Self.byKey.first(where: { $0.key == key })?.action else { return nil }
        self = action
    }

    var concernsItems: Bool {
        [
            .mark, .markAll, .open, .cover, .favour, .tag, .rate, .edit, .set, .finish, .list, .moveDown, .moveUp,
            .remove, .merge,
        ].contains(self)
    }

    private var keys: [Key] {
        switch self {
        case .down: [.character("j"), .down, .control("n")]
        case .up: [.character("k"), .up, .control("p")]
        case .screenDown: [.pageDown, .control("f"), .control("d")]
        case .screenUp: [.pageUp, .control("b"), .control("u")]
        case .first: [.character("g"), .home]
        case .last: [.character("G"), .end]
        case .left: [.character("h"), .left]
        case .right: [.character("l"), .right]
        case .nextPane: [.tab]
        case .previousPane: [.backTab]
        case .nextSection: [.character("]")]
        case .previousSection: [.character("[")]
        case .regroup: [.character("b")]
        case .filter: [.character("/")]
        case .letGo: [.escape]
        case .mark: [.character(" ")]
        case .markAll: [.character("a")]
        case .enter: [.enter]
        case .open: [.character("o")]
        case .cover: [.character("v")]
        case .queue: [.character("w")]
        case .queueLast: [.character("A")]
        case .queueNext: [.character("N")]
        case .favour: [.character("f")]
        case .tag: [.character("t")]
        case .rate: [.character("r")]
        case .edit: [.character("e")]
        case .set: [.character("s")]
        case .finish: [.character("F")]
        case .list: [.character("L")]
        case .moveDown: [.character("J")]
        case .moveUp: [.character("K")]
        case .remove: [.character("x"), .delete]
        case .duplicates: [.character("D")]
        case .merge: [.character("m")]
        case .undo: [.character("u")]
        case .redo: [.character("U"), .control("r")]
        case .command: [.character(":")]
        case .help: [.character("?")]
        case .quit: [.character("q"), .character("Q")]
        }
    }
}
