import Model
import ShelfApp
import Support
import Terminal

extension Command {
    static let read: Command = Command(
        name: "read", operands: "ITEM [PAGES]", takes: .items([.book, .song]),
        summary: "Read a book's pages as text, or a song's lyrics.",
        details: "PAGES is 12, 12-15 or 12-. Without it, the book opens where you left it. "
            + "Pages count from 1, and the number printed on the page is shown beside. On a terminal it fills the screen, and ? lists its keys.",
        flags: [.pages, printed, .fileToRead, peek, .password],
        examples: ["read tide tables", "read 14 12-15", "read 14 --printed iii --peek"], json: pagesJSON
    ) { arguments, context in
        var request = try arguments.pageRequest()
        request.printed = arguments.value(printed)
        request.isPeek = arguments.has(peek)
        let isPiped = !context.console.isOutputTerminal && !context.wantsJSON
        let readable = try context.answering {
            try $0.reading.open(request, isPiped: isPiped)
        }
        return switch readable {
        case .pages(let passage): reading(passage, context)
        case .lyrics(let song, let terms): lyrics(of: song, marking: terms)
        }
    }

    static let next: Command = turning("next", by: 1, summary: "Read the following page.")
    static let prev: Command = turning("prev", by: -1, summary: "Read the page before.")
    static let `continue`: Command = turning("continue", by: 0, summary: "Open the last book where you left it.")

    private static let printed: Flag = Flag(
        "--printed", "LABEL", .text, "The page with this printed number, such as 55 or iii.")
    private static let peek: Flag = Flag("--peek", "Leave the saved place alone.")
    private static let pagesJSON: String = #"{"item","pages":[{"page","label","text","section","margins"}…],"format"}"#

    private static func turning(_ name: String, by count: Int, summary: String) -> Command {
        Command(name: name, summary: summary, flags: [.password], examples: [name], json: pagesJSON) {
            _, context in
            let offers: Bool = context.canAsk && !context.wantsJSON
            do {
                return reading(
                    try context.answering { try $0.reading.turn(by: count, offersToFinish: offers) }, context)
            } catch let end as EndOfBook {
                return try context.offerToFinish(end.item)
            }
        }
    }

    /// As JSON, in the full-screen reader, or else printed. Only the pages that are asked for are read.
    private static func reading(_ passage: Passage, _ context: Context) -> Reply {
        let reading = context.session.reading
        func json() throws -> JSON {
            var pages: [Page] = []
            try reading.read(passage) { page in
                pages.append(page)
                if page.text.hasNoWords { context.console.hint(passage.book.noTextAdvice(page.number)) }
            }
            return passage.json(of: pages, navigation: try reading.navigation(of: passage.book))
        }
        return Reply(try json()) { console in
            var view = PagesView(passage: passage)
            let settings = console.isOutputTerminal ? ReaderSettings(of: context.session) : ReaderSettings()
            guard context.canAsk && console.canDraw else {
                if console.isOutputTerminal {
                    // The pages can be read without them.
                    let found = try Failure.catching { try context.session.highlights.all(in: passage.book) }
                    view.highlights = BookHighlights((try? found.get()) ?? [])
                }
                return try reading.read(passage) { try view.show($0, on: console, settings: settings) }
            }
            let page = try Reader.read(passage, settings: settings, session: context.session, on: console)
            try console.print(view.heading(of: page, width: console.width))
        }
    }

    private static func lyrics(of song: Item, marking terms: [Query.Text]) -> Reply {
        let lyrics = song.song?.lyrics.text ?? ""
        let text = StyledText(lyrics, marking: Highlighter(terms).ranges(in: lyrics), as: .match)
        return Reply(song.lyricsPageJSON) { console in
            guard !lyrics.isEmpty else {
                return try console.say("\(song.headline) has no lyrics. `lyrics \(song.id)` looks them up.")
            }
            try console.paged {
                try console.say("\(song.title, .heading)\(" · " + song.credits, .dim)\n\n\(text)", hanging: 2)
            }
        }
    }
}
