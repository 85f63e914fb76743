import Model
import Support
import Terminal

extension Command {
    static let read: Command = Command(
        name: "read", group: .reading, operands: "ITEM [PAGES]", takes: .items([.book, .song]),
        summary: "Read a book's pages as text, or a song's lyrics.",
        details: "PAGES is 12, 12-15 or 12-. Without it, the book opens where you left it. "
            + "Pages count from 1, and the number printed on the page is shown beside. On a terminal it fills the screen, and ? lists its keys.",
        flags: [.pages, .password], examples: ["read tide tables", "read 14 12-15"], json: pagesJSON
    ) { arguments, context in
        let request = try PageRequest(arguments, context, kinds: [.book, .song])
        if request.item.kind == .song { _ = try request.pages?.resolved(pageCount: 1, title: request.item.title) }
        if let song = request.item.song { return lyrics(of: request.item, song, marking: request.hitTerms ?? []) }
        let book = try context.open(request.item, arguments)
        return PagesView(
            book: book, pages: try request.pages(in: book, context), hitTerms: request.hitTerms, context: context
        ).reply
    }

    static let next: Command = turning("next", by: 1, summary: "Read the following page.")
    static let prev: Command = turning("prev", by: -1, summary: "Read the page before.")
    static let `continue`: Command = turning("continue", by: 0, summary: "Open the last book where you left it.")

    private static let pagesJSON: String = #"{"item","pages":[{"page","label","text"}…]}"#

    private static func turning(_ name: String, by count: Int, summary: String) -> Command {
        Command(name: name, group: .reading, summary: summary, flags: [.password], examples: [name], json: pagesJSON) {
            arguments, context in
            let place = try context.desk.currentPlace(saved: count == 0)
            let book = try context.open(context.library.existingItem(place.book), arguments)
            let page = try context.desk.turn(count, from: place.page, in: book)
            return PagesView(book: book, pages: page...page, context: context).reply
        }
    }

    /// A song reads as a book of one page.
    private static func lyrics(of item: Item, _ song: Song, marking terms: [Query.Text]) -> Reply {
        let text = StyledText(song.lyrics.text, marking: Highlighter(terms).ranges(in: song.lyrics.text), as: .match)
        return Reply(["item": item.json(), "pages": [["page": JSON(1), "label": "1", "text": JSON(song.lyrics.text)]]])
        {
            console in
            try console.paged {
                try console.say(
                    "\(item.title, .heading)\(" · " + song.artist, .dim)\n\n\(text)", hanging: 2)
            }
        }
    }
}
