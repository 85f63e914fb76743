import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// Finding words in the reader.
extension Reader {
    /// The index also finds running heads, which are not shown. So many such pages are passed over at one key.
    private static let mostPagesPassedOver: Int = 50

    func find() throws {
        guard let typed = try screen.ask("/", under: { visibleLines }) else { return }
        // As in less, the start of a word is enough, and an empty pattern repeats the last.
        if !typed.trimmed.isEmpty {
            sought = [Query.Text(typed.trimmed + "*")]
            match = nil
        }
        try findAgain(forwards: true)
    }

    func findAgain(forwards: Bool) throws {
        guard !sought.isEmpty else {
            message = "Type / and the words to find."
            return
        }
        let origin = match?.lowerBound ?? view.point
        let onPage = view.flow.matches(onPage: origin.page)
        let near =
            forwards
            ? onPage.first { $0.lowerBound >= origin && $0 != match } : onPage.last { $0.lowerBound < origin }
        if let near { return move(to: near) }
        try screen.draw(visibleLines, left: "Looking… Ctrl-C stops.")
        var tried: [Int] = []
        while tried.count < Self.mostPagesPassedOver,
            let page = try book.page(holdingAnyOf: sought, from: tried.last ?? origin.page, forwards: forwards),
            !tried.contains(page)
        {
            tried.append(page)
            let matches = view.flow.matches(onPage: page)
            guard let found = forwards ? matches.first : matches.last else { continue }
            move(to: found)
            if forwards ? page <= origin.page : page >= origin.page {
                message = "Went round from the \(forwards ? "start" : "end"), to page \(page)."
            }
            return
        }
        guard let page = tried.first else {
            message = "That is not in this book."
            return
        }
        jump(toPage: page)
        message = "It is at the head or foot of page \(page)."
    }

    func reveal(_ found: ClosedRange<TextPoint>) {
        shift = 0
        cursor = nil
        match = found
        view.reveal(found.lowerBound)
    }

    /// Going from match to match is one jump, so that `'` leads to where the search began.
    private func move(to found: ClosedRange<TextPoint>) {
        if match == nil { trail.leave(here) }
        reveal(found)
    }
}
