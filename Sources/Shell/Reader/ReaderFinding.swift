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
        // As in less, an empty pattern repeats the last.
        guard !typed.trimmed.isEmpty else { return try findAgain(forwards: true) }
        try screen.draw(visibleLines, left: "Looking… Ctrl-C stops.")
        let finding = try session.searching.find(typed, in: book)
        match = nil
        sought = finding.terms
        soughtPages = finding.pages
        if !finding.hasEveryWord, let best = finding.pages?.first, let first = view.flow.matches(onPage: best).first {
            move(to: first)
        } else {
            try findAgain(forwards: true)
        }
        if !finding.hasEveryWord { message = "No page has all of these words. This one is nearest." }
        if let taking = finding.corrections.phrase { message = taking + "." }
    }

    func findAgain(forwards: Bool) throws {
        guard !sought.isEmpty else {
            message = "Type / and the words to find."
            return
        }
        let origin = match?.lowerBound ?? view.point
        let onPage = soughtPages?.contains(origin.page) == false ? [] : view.flow.matches(onPage: origin.page)
        let near =
            forwards
            ? onPage.first { $0.lowerBound >= origin && $0 != match } : onPage.last { $0.lowerBound < origin }
        if let near { return move(to: near) }
        try screen.draw(visibleLines, left: "Looking… Ctrl-C stops.")
        var tried: [Int] = []
        while tried.count < Self.mostPagesPassedOver,
            let page = try soughtPage(from: tried.last ?? origin.page, forwards: forwards),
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

    private func soughtPage(from start: Int, forwards: Bool) throws -> Int? {
        guard let pages = soughtPages?.sorted() else {
            return try book.page(holdingAnyOf: sought, from: start, forwards: forwards)
        }
        return forwards ? pages.first { $0 > start } ?? pages.first : pages.last { $0 < start } ?? pages.last
    }

    /// Going from match to match is one jump, so that `'` leads to where the search began.
    private func move(to found: ClosedRange<TextPoint>) {
        if match == nil { trail.leave(here) }
        reveal(found)
    }
}
