import Documents
import LibraryCore
import Reading
import Support
import Terminal
import TextTools

/// Pages printed one after another. The place is saved at the last one shown.
struct PagesView {
    /// Longer lines of prose are tiring to read.
    static let readableWidth: Int = 78

    let book: OpenBook
    let pages: ClosedRange<Int>
    let context: Context

    var reply: Reply {
        Reply(try json()) { console in
            try console.paged { try forEachPage { try show($0, on: console) } }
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
        defer { if let reached { context.leave(book, at: reached) } }
        for number in pages {
            try Interruption.check()
            let page = try book.page(number)
            reached = number
            try body(page)
        }
    }

    private func show(_ page: Page, on console: Console) throws {
        if page.number > pages.lowerBound { try console.print() }
        let place = " · " + book.position(of: page)
        let title = console.width.map { book.item.title.truncated(to: $0 - place.displayWidth) } ?? book.item.title
        try console.print("\(title, .heading)\(place, .dim)")
        try console.print()
        if page.text.isEmpty { return console.hint(book.noTextAdvice(page.number)) }
        guard let width = console.width else { return try console.print(StyledText(page.text.plain)) }
        for line in page.text.lines(width: min(width, Self.readableWidth)) {
            try console.print(StyledText(line.text, line.role == .heading ? .bold : []))
        }
    }
}

extension OpenBook {
    /// `page 61 of 113 (55)`, where 55 is what the page itself says.
    func position(of page: Page) -> String {
        let isLabelled = !page.label.isEmpty && page.label != String(page.number)
        return "page \(page.number) of \(pageCount)" + (isLabelled ? " (printed \(page.label.truncated(to: 12)))" : "")
    }

    func noTextAdvice(_ page: Int) -> String {
        "Page \(page) has no text; it may be blank or a scan. "
            + "See it as a picture with `view \(item.id) \(page)` or `render \(item.id) \(page)`."
    }
}

extension Context {
    /// The pages have been shown by now, so a place that cannot be saved is only a warning.
    func leave(_ book: OpenBook, at page: Int) {
        do { try desk.leave(book, at: page) } catch { console.report(Failure(error).during("save your place")) }
    }
}
