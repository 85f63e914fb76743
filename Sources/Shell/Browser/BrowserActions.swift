import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// What each key leads to.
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
