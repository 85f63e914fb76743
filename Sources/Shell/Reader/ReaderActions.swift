import Model
import ShelfApp
import Terminal

/// What each key leads to, while nothing is selected.
extension Reader {
    func perform(_ action: ReaderAction, number: Int?) throws {
        if let number, [.first, .last, .lineDown, .enter].contains(action) { return jump(toPage: number) }
        if action == .nextLink || action == .previousLink { try addSpans() }
        switch action {
        case .screenDown: scroll(by: max(1, view.height - 1))
        case .screenUp: scroll(by: -max(1, view.height - 1))
        case .lineDown: scroll(by: 1)
        case .lineUp: scroll(by: -1)
        case .nextPage: turn(to: pageNumber + 1)
        case .previousPage: turn(to: pageNumber - 1)
        case .nextChapter: moveByChapter(forwards: true)
        case .previousChapter: moveByChapter(forwards: false)
        case .first: jump(toPage: 1)
        case .last: jump(toPage: pages.count)
        case .printedPage: try jump(toPrinted: number.map { String($0) })
        case .back: goBack()
        case .nextLink: moveCursor(forwards: true)
        case .previousLink: moveCursor(forwards: false)
        case .enter:
            if let currentHighlight { return try show(currentHighlight) }
            if let cursor { try follow(cursor) } else { scroll(by: 1) }
        case .dropCursor: cursor = nil
        case .picture: try showPicture()
        case .shiftRight: moveSideways(by: screen.size.columns / 2)
        case .shiftLeft: moveSideways(by: -screen.size.columns / 2)
        case .toggleFolding: toggleFolding()
        case .find: try find()
        case .findNext: try findAgain(forwards: true)
        case .findPrevious: try findAgain(forwards: false)
        case .contents: try chooseChapter()
        case .toggleMark: try toggleMark()
        case .markWithNote: try markWithNote()
        case .bookmarks: try chooseBookmark()
        case .finish: try finish()
        case .select: beginSelecting()
        case .nextHighlight: try moveToHighlight(forwards: true)
        case .previousHighlight: try moveToHighlight(forwards: false)
        case .highlights: try chooseHighlight()
        case .note, .noteInEditor, .colour, .copy, .removeHighlight: try changeHighlight(by: action)
        case .help where currentID != nil: try screen.show(keys: ReaderAction.highlightDefinitions)
        case .help:
            let hasUse: Bool = playing.line != nil || player.now.queue.position != nil
            try screen.show(keys: ReaderAction.definitions, player: PlayerKeys.definitions, isNeeded: hasUse)
        case .quit: break
        }
    }
}
