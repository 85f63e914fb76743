import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// Moving through the book.
extension Reader {
    var here: Trail.Stop { Trail.Stop(hold: view.hold, cursor: cursor) }

    /// The page and block that the reader is at, as contents and printed pages count.
    var spot: (page: Int, block: Int) { (pageNumber, pages.block(at: view.point)) }

    func scroll(by lines: Int) {
        if lines < 0 && view.showsStart { message = "This is the start of the book." }
        if lines > 0 && view.showsEnd {
            guard pageNumber < pages.count else {
                message = "This is the end of the book." + finishingOffer
                return
            }
            // The place goes on to the last page, though all that is left is on the screen.
            if lines > 1 { return turn(to: pageNumber + 1) }
        }
        view.scroll(by: lines)
    }

    func turn(to number: Int) {
        if isPage(number) { show(TextPoint(page: number)) }
    }

    func jump(toPage number: Int) {
        if isPage(number) { jump(to: TextPoint(page: number)) }
    }

    /// A move that `'` takes back.
    func jump(to point: TextPoint) {
        let origin = here
        show(TextPoint(page: point.page.clamped(to: 1...pages.count), offset: point.offset))
        if view.hold != origin.hold { trail.leave(origin) }
    }

    func jump(toPrinted number: String?) throws {
        guard let label = try (number ?? screen.ask("Printed page: ", under: { visibleLines }))?.trimmed.nonEmpty else {
            return
        }
        try screen.draw(visibleLines, left: "Looking… Ctrl-C stops.")
        guard let start = try book.start(ofPrinted: label) else {
            message =
                pages.areFixed || !navigation.printedPages.isEmpty
                ? "No page is printed \(label.quoted)." : "This book gives no printed pages."
            return
        }
        jump(to: pages.point(onPage: start.page, block: start.block))
    }

    func goBack() {
        guard let stop = trail.stepBack(from: here) else {
            message = "There is no jump to come back from."
            return
        }
        shift = 0
        view.restore(stop.hold)
        cursor = stop.cursor
    }

    /// Backwards, the first stop is the start of this chapter.
    func moveByChapter(forwards: Bool) {
        let spot = spot
        let line = view.flow.position(of: view.point)
        let candidates =
            forwards ? chapters.filter { $0.start > spot } : chapters.reversed().filter { $0.start <= spot }
        for chapter in candidates {
            let point = pages.point(onPage: chapter.start.page, block: chapter.block)
            if view.flow.position(of: point) != line { return jump(to: point) }
        }
        message = chapters.isEmpty ? noContents : "This is the \(forwards ? "last" : "first") chapter."
    }

    func moveSideways(by columns: Int) {
        let wanted = max(0, shift + columns)
        // How much overflows is known only once nothing is folded.
        shift = wanted
        shift = min(wanted, max(0, (view.lines.map(\.extent).max() ?? 0) - screen.size.columns))
        if wanted > 0 && shift == 0 { message = "Nothing here is wider than the screen." }
    }

    func toggleFolding() {
        shift = 0
        folds.toggle()
        message = folds ? "Code and tables wrap." : "Code and tables do not wrap. > shows more."
    }

    private func show(_ point: TextPoint) {
        shift = 0
        match = nil
        cursor = nil
        view.show(point)
    }

    private func isPage(_ number: Int) -> Bool {
        if number < 1 { message = "This is the first page." }
        if number > pages.count { message = "The last page is \(pages.count)." + finishingOffer }
        return (1...pages.count).contains(number)
    }
}
