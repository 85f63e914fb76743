import Model
import Reading
import Support
import Terminal
import TextTools

/// Pages in the full-screen reader, or else printed one after another. The place is saved at the last one shown.
struct PagesView {
    let book: OpenBook
    let pages: ClosedRange<Int>
    /// Set for a search hit, which is marked and leaves the saved place alone.
    var hitTerms: [Query.Text]?
    let context: Context

    var reply: Reply {
        Reply(try json()) { console in
            guard context.canAsk && console.canDraw else { return try forEachPage { try show($0, on: console) } }
            var page = try book.page(pages.lowerBound)
            leave(at: page.number)
            try Screen.take(console) { screen in
                let reader = Reader(book, at: page, marking: hitTerms ?? [], context: context, screen: screen)
                try reader.run()
                page = reader.page
            }
            try console.print(heading(of: page, width: console.width))
        }
    }

    private func json() throws -> JSON {
        var list: [JSON] = []
        try forEachPage { page in
            list.append(["page": JSON(page.number), "label": JSON(page.label), "text": JSON(page.text.plain)])
            if page.text.isEmpty { context.console.hint(book.noTextAdvice(page.number)) }
        }
        return ["item": book.item.json(), "pages": .array(list)]
    }

    private func forEachPage(_ body: (Page) throws -> Void) throws {
        var reached: Int?
        defer { if let reached { leave(at: reached) } }
        for number in pages {
            try Cancellation.check()
            let page = try book.page(number)
            reached = number
            try body(page)
        }
    }

    private func show(_ page: Page, on console: Console) throws {
        if page.number > pages.lowerBound { try console.print() }
        try console.print(heading(of: page, width: console.width))
        try console.print()
        if page.text.isEmpty { return console.hint(book.noTextAdvice(page.number)) }
        guard let width = console.width else { return try console.print(StyledText(page.text.plain)) }
        let layout = PageLayout(page.text, columns: min(width, 80), highlighter: hitTerms.map(Highlighter.init))
        for line in layout.lines(from: 0, count: layout.count, shift: 0) { try console.print(line) }
    }

    private func heading(of page: Page, width: Int?) -> StyledText {
        let label = book.printedLabel(of: page).map { " (printed \($0))" } ?? ""
        let place = " · page \(page.number) of \(book.pageCount)\(label)"
        return "\(book.item.title.truncated(to: (width ?? .max) - place.displayWidth), .heading)\(place, .dim)"
    }

    /// The pages are shown anyway, so a place that cannot be saved is only a warning.
    private func leave(at page: Int) {
        do {
            try context.desk.leave(book, at: page, isVisit: hitTerms != nil)
        } catch {
            context.console.report(Failure(error).during("save your place"))
        }
    }
}

extension OpenBook {
    /// The number printed on the page, where that is not its position in the file.
    func printedLabel(of page: Page) -> String? {
        page.label.isEmpty || page.label == String(page.number) ? nil : page.label.truncated(to: 12)
    }

    func noTextAdvice(_ page: Int) -> String {
        "Page \(page) has no text; it may be blank or a scan. "
            + "See it as a picture with `view \(item.id) \(page)` or `render \(item.id) \(page)`."
    }
}
