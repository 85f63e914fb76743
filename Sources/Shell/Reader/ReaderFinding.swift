import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// Finding words in the reader.
extension Reader {
    /// The index also finds running heads, which are not shown. So many such pages are passed over at one key.
    private static let mostPagesPassedOver: Int = 50
    /// In characters.
    private static let sentenceLength: Int = 150

    func find() throws {
        guard let typed = try screen.ask("/", under: { visibleLines }) else { return }
        // As in less, an empty pattern repeats the last.
        guard !typed.trimmed.isEmpty else { return try findAgain(forwards: true) }
        try screen.draw(visibleLines, left: "Looking… Ctrl-C stops.")
        let finding = try session.searching.find(typed, in: book)
        match = nil
        sought = finding.terms
        soughtPages = finding.pages
        if let found = finding.pages {
            // The nearest come best first, and those with every word in reading order.
            let next = finding.hasEveryWord ? found.firstIndex { $0 >= pageNumber } : nil
            show(next ?? 0, among: found)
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
        if let found = soughtPages?.nonEmpty {
            let ahead = found.firstIndex { $0 > origin.page } ?? 0
            let step = found.firstIndex(of: origin.page).map { $0 + (forwards ? 1 : -1) } ?? ahead - (forwards ? 0 : 1)
            return show((step + found.count) % found.count, among: found)
        }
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

    /// Goes to where the matches on one of the pages stand thickest.
    private func show(_ position: Int, among found: [Int]) {
        guard let page = found[safe: position] else { return }
        let matches = view.flow.matches(onPage: page)
        func company(of first: ClosedRange<TextPoint>) -> Int {
            matches.count { (0..<Self.sentenceLength).contains($0.lowerBound.offset - first.lowerBound.offset) }
        }
        if let thickest = matches.max(by: { company(of: $0) < company(of: $1) }) {
            move(to: thickest)
        } else {
            jump(toPage: page)
        }
        message = "Page \(page): \(position + 1) of \(found.count.grouped) that match."
    }

    /// Going from match to match is one jump, so that `'` leads to where the search began.
    private func move(to found: ClosedRange<TextPoint>) {
        if match == nil { trail.leave(here) }
        reveal(found)
    }
}
