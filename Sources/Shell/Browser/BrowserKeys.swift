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

extension Browser {
    func perform(_ action: BrowserAction) throws {
        if action.concernsItems, focus == .sections || ids.isEmpty {
            message = [ids.isEmpty ? "No item is listed." : "That key is for items, and → goes to them."]
            return
        }
        switch action {
        case .down: try move(by: 1)
        case .up: try move(by: -1)
        case .screenDown: try move(by: max(1, layout.height - 1))
        case .screenUp: try move(by: -max(1, layout.height - 1))
        case .first: try move(by: -Int(Int32.max))
        case .last: try move(by: Int(Int32.max))
        case .left: focus = focus == .details ? .items : .sections
        case .right: focus = focus == .sections ? .items : .details
        case .nextPane: focus = focus == .sections ? .items : focus == .items ? .details : .sections
        case .previousPane: focus = focus == .sections ? .details : focus == .items ? .sections : .items
        case .nextSection: try moveAmongSections(by: 1)
        case .previousSection: try moveAmongSections(by: -1)
        case .regroup: try regroup()
        case .filter: try askForFilter()
        case .letGo: try letGo()
        case .mark: try toggleMark()
        case .markAll: marks = Marks(marks.ids.count == ids.count ? [] : rowKeys)
        case .enter: if focus == .sections { focus = .items } else if !ids.isEmpty { try enter() }
        case .open: try run("open", on: [current().id])
        case .cover: try showCover()
        case .queue: try visitQueue()
        case .queueLast: try addToQueue(isNext: false)
        case .queueNext: try addToQueue(isNext: true)
        case .favour: try favour()
        case .tag: try tag()
        case .rate: try rate()
        case .edit: try edit()
        case .set: try setField()
        case .finish: try finish()
        case .list: try putInList()
        case .moveDown: try moveInList(by: 1)
        case .moveUp: try moveInList(by: -1)
        case .remove: try part == .queue ? removeFromQueue() : remove()
        case .duplicates: try findDuplicates()
        case .merge: try merge()
        case .undo: try undo()
        case .redo: try pointingAtChange { try run("redo") }
        case .command: runTypedCommands()
        case .help:
            try screen.show(
                keys: BrowserAction.definitions, player: PlayerKeys.definitions + BrowserAction.queueDefinitions)
        case .quit: break
        }
    }
}
