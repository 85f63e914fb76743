import Model
import ShelfApp
import Support
import TextTools

/// A feed of books that the root leads to.
private struct Shelf {
    static let all: [Shelf] = [
        Shelf(path: "reading", title: "Reading", about: "What you have begun, from the last", books: .reading),
        Shelf(path: "favourites", title: "Favourites", about: "Your favourite books", books: .favourites),
        Shelf(path: "newest", title: "Newest", about: "Every book, from the last that was added", books: .newest),
        Shelf(path: "titles", title: "Titles", about: "Every book, A to Z", books: .titles),
    ]

    let path: String
    let title: String
    let about: String
    let books: FeedUseCases.Books
}

extension Route {
    /// The catalogue for reading apps. A name is a parameter, since proxies and clients rewrite a slash in a path.
    static let opds: [Route] = fixedFeeds + shelves + FeedUseCases.Index.allCases.flatMap(feeds(of:))

    private static let fixedFeeds: [Route] = [
        Route("GET opds", in: .lookup) { request, _ in root(for: request) },
        Route(open: "GET opds/search.xml") { request, _ in Feed.searchDescription(for: request) },
        Route("GET opds/search", in: .lookup) { request, desk in
            let typed: String = request.query["q"] ?? ""
            return try feed(
                of: .found(by: request.typedWords), title: "Search for \(typed.quoted)",
                at: "/search?q=\(typed.percentEncoded)", under: "", for: request, at: desk)
        },
        Route("GET opds/books/*/cover.jpg", in: .picture) { try .cover(width: 640, for: $0, at: $1) },
        Route("GET opds/books/*/thumbnail.jpg", in: .picture) { try .cover(width: 160, for: $0, at: $1) },
        Route("GET opds/books/*/files/*", in: .book) { request, desk in
            let ending: Substring = request.parameters[1].drop { $0 != "." }.dropFirst()
            return try .download(of: request.id(), format: String(ending), for: request, at: desk)
        },
    ]

    private static let shelves: [Route] = Shelf.all.map { shelf in
        Route("GET opds/\(shelf.path)", in: .lookup) {
            try feed(of: shelf.books, title: shelf.title, at: "/" + shelf.path, under: "", for: $0, at: $1)
        }
    }

    private static func feeds(of index: FeedUseCases.Index) -> [Route] {
        [
            Route("GET opds/\(index.rawValue)", in: .lookup) { try names(in: index, for: $0, at: $1) },
            Route("GET opds/\(index.rawValue)/books", in: .lookup) { request, desk in
                guard let name = request.query["name"]?.nonEmpty else { throw Refusal(400, "Give a name.") }
                return try feed(
                    of: .named(name, in: index), title: name, at: index.address(of: name), under: index.address,
                    for: request, at: desk)
            },
        ]
    }

    private static func root(for request: Request) -> Response {
        var feed: Feed = Feed(.navigation, title: "Shelf", at: "", under: nil, page: nil, for: request)
        for shelf in Shelf.all { feed.add(.acquisition, title: shelf.title, about: shelf.about, at: "/" + shelf.path) }
        for index in FeedUseCases.Index.allCases {
            feed.add(.navigation, title: index.title, about: "The \(index.rawValue) of your books", at: index.address)
        }
        return feed.response
    }

    private static func feed(
        of books: FeedUseCases.Books, title: String, at address: String, under parent: String, for request: Request,
        at desk: Desk
    ) throws -> Response {
        let page: FeedPage<(book: Item, hasCover: Bool)> = try desk.session.feeds.page(request.feedPage(), of: books)
        var feed: Feed = Feed(
            .acquisition, title: title, at: address, under: parent, page: (page.number, page.hasMore), for: request)
        for entry in page.entries { feed.add(entry.book, hasCover: entry.hasCover) }
        return feed.response
    }

    private static func names(in index: FeedUseCases.Index, for request: Request, at desk: Desk) throws -> Response {
        let initial: String? = request.query["initial"]
        if initial == nil, request.query["page"] == nil, let initials = try desk.session.feeds.initials(of: index) {
            var feed: Feed = Feed(
                .navigation, title: index.title, at: index.address, under: "", page: nil, for: request)
            for initial in initials {
                let about: String = "\(index.title) under \(initial)"
                feed.add(.navigation, title: initial, about: about, at: index.address(under: initial))
            }
            return feed.response
        }
        let page: FeedPage<FeedUseCases.Name> = try desk.session.feeds.page(
            request.feedPage(), of: index, under: initial)
        var feed: Feed = Feed(
            .navigation, title: index.title + (initial.map { " under \($0)" } ?? ""),
            at: initial.map(index.address(under:)) ?? index.address, under: initial == nil ? "" : index.address,
            page: (page.number, page.hasMore), for: request)
        let most: Int = FeedUseCases.mostCounted
        for name in page.entries {
            let about: String? = name.bookCount.map { ($0 > most ? "More than " : "") + min($0, most).counted("book") }
            feed.add(.acquisition, title: name.text, about: about ?? "A list", at: index.address(of: name.text))
        }
        return feed.response
    }
}

extension FeedUseCases.Index {
    fileprivate var title: String { rawValue.capitalizingFirst }
    fileprivate var address: String { "/" + rawValue }

    fileprivate func address(under initial: String) -> String { "\(address)?initial=\(initial.percentEncoded)" }
    fileprivate func address(of name: String) -> String { "\(address)/books?name=\(name.percentEncoded)" }
}

extension Request {
    /// Nil for the last.
    fileprivate func feedPage() throws(Refusal) -> Int? {
        if query["page"] == "last" { return nil }
        return try number("page", in: 1...1_000_000) ?? 1
    }
}
