import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// A passage's pages, printed one after another.
struct PagesView {
    let passage: Passage
    /// They are drawn only on a terminal.
    var highlights: BookHighlights = BookHighlights()

    private var book: OpenBook { passage.book }

    func show(_ page: Page, on console: Console, settings: ReaderSettings) throws {
        if page.number > passage.pages.lowerBound { try console.print() }
        try console.print(heading(of: page, width: console.width))
        try console.print()
        if page.text.hasNoWords { return console.hint(book.noTextAdvice(page.number)) }
        guard let width = console.width else { return try console.print(StyledText(page.text.plain)) }
        let layout = PageLayout(columns: width, settings: settings, isCentred: false)
        var paragraphs = page.text.paragraphs(onPage: page.number)
        if let terms = passage.hitTerms { paragraphs.markMatches(of: Highlighter(terms)) }
        let overlay = Overlay(highlights: highlights)
        for line in layout.typesetter.lines(of: paragraphs) { try console.print(layout.paint(line, overlay: overlay)) }
        let whole = TextPoint(page: page.number)...TextPoint(page: page.number, offset: .max)
        let noted: [BookHighlights.Entry] = highlights.pieces(in: whole).map(\.position).uniqued()
            .map { highlights.entries[$0] }.filter {
                $0.anchor?.start.page == page.number && !$0.annotation.note.isEmpty
            }
        if !noted.isEmpty { try console.print() }
        for line in noted.flatMap({ layout.noteLines(of: $0, width: layout.width - 2) }) { try console.print(line) }
    }

    func heading(of page: Page, width: Int?) -> StyledText {
        let label = page.label.asLabel(ofPage: page.number).map { " (printed \($0.truncated(to: 12)))" } ?? ""
        let file = book.format == book.item.mainFormat ? "" : " · \(book.format)"
        let place = "\(file) · page \(page.number) of \(book.pageCount)\(label)"
        return "\(book.item.title.truncated(to: (width ?? .max) - place.displayWidth), .heading)\(place, .dim)"
    }
}

extension String {
    /// The number printed on a page. Nil if there is none, or it is just the page's position in the file.
    func asLabel(ofPage page: Int) -> String? { isEmpty || self == String(page) ? nil : self }
}

extension OpenBook {
    func noTextAdvice(_ page: Int) -> String {
        let view = "`view \(operands(page: page))`"
        if format == .cbz { return "Page \(page) is a picture. See it with \(view)." }
        if format.hasFixedPages {
            let advice = recognisedPage(page) == nil ? " If it is a scan, `ocr \(item.id)` reads it." : ""
            return "Page \(page) has no text.\(advice) "
                + "See it as a picture with \(view) or `render \(operands(page: page))`."
        }
        let hasPicture = (try? self.page(page))?.text.blocks.contains { $0.resource != nil } == true
        return hasPicture ? "Page \(page) has a picture and no text. See it with \(view)." : "Page \(page) is blank."
    }
}

extension PageText {
    /// Margins and pictures without captions do not count.
    var hasNoWords: Bool { body.allSatisfy(\.text.isEmpty) }
}
