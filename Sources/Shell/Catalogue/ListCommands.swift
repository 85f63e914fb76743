import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let books: Command = listing(
        .book, orders: [.tag, .title, .author, .added, .series, .status, .year, .rating, .format],
        summary: "List books: favourites, then each tag.",
        details: "A book stands under every tag that it has. A series is in its own order. "
            + "-has:tag finds the untagged, and -has:author those without an author.",
        examples: [
            "books", "books tag:science --by title", "books is:unread rating:4..", "books -has:tag",
            "books --by series",
            "books --by none --sort year --reverse",
        ])

    static let songs: Command = listing(
        .song, orders: [.title, .artist, .album, .added, .tag],
        summary: "List songs from A to Z, or by artist or album.",
        examples: ["songs", "songs --by artist", "songs --by album", "songs artist:lanterns --by none --sort album"])

    static let stations: Command = listing(
        .station, orders: [.tag, .title, .added], summary: "List stations: favourites, then each tag.",
        examples: ["stations", "stations tag:jazz"])

    static let videos: Command = listing(
        .video, orders: [.tag, .title, .added], summary: "List saved videos: favourites, then each tag.",
        examples: ["videos"])

    static let favs: Command = Command(
        name: "favs", aliases: ["favourites", "favorites"], operands: "[QUERY]", takes: .anyItems,
        summary: "List favourites of every kind.", flags: [favsBy] + listingFlags,
        examples: ["favs", "favs kind:song"], json: sectionsJSON
    ) { arguments, context in
        let order = arguments.value(favsBy).flatMap(Listing.Order.init) ?? .kind
        return try reply(listing: .favourites(matching: query(of: arguments), by: order), arguments, context)
    }

    static let tags: Command = counts("tags", in: Kind.allCases, examples: ["tags", "tags kind:station"]) {
        try $0.catalogue.labels(.tag, matching: $1)
    }

    static let artists: Command = counts("artists", in: [.song], examples: ["artists", "artists is:favourite"]) {
        try $0.catalogue.labels(.artist, matching: $1)
    }

    private static let sectionsJSON: String = #"{"sections":[{"title","type","items":[item…]}…]}"#

    private static let any: Flag = Flag("--any", "One term of the query is enough.")
    private static let sort: Flag = Flag(
        "--sort", "FIELD", .field,
        "Order each section by title, author, artist, added, pages, year, rating, series or any other detail.")
    private static let reverse: Flag = Flag("--reverse", "Turn each section round. Items without the field stay last.")
    private static let listingFlags: [Flag] = [sort, reverse, any]
    private static let favsBy: Flag = by([.kind])

    private static func by(_ orders: [Listing.Order]) -> Flag {
        Flag("--by", oneOf: (orders + [.ungrouped]).map(\.rawValue), "How to group them.")
    }

    private static func query(of arguments: Arguments) throws -> Query {
        var query = try arguments.query()
        query.matchesAnyTerm = arguments.has(any)
        return query
    }

    private static func reply(listing: Listing, _ arguments: Arguments, _ context: Context) throws -> Reply {
        var listing = listing
        listing.sortField = arguments.value(sort)
        listing.isReversed = arguments.has(reverse)
        return ListingView(listed: try context.session.catalogue.list(listing)).reply
    }

    /// The first order is the default.
    private static func listing(
        _ kind: Kind, orders: [Listing.Order], summary: String, details: String = "", examples: [String]
    )
        -> Command
    {
        let by = by(orders)
        return Command(
            name: kind.plural, operands: "[QUERY]", takes: .items([kind]), summary: summary,
            details: details, flags: [by] + listingFlags, examples: examples, json: sectionsJSON
        ) { arguments, context in
            let order = arguments.value(by).flatMap(Listing.Order.init) ?? orders.first ?? .title
            return try reply(listing: Listing([kind], matching: query(of: arguments), by: order), arguments, context)
        }
    }

    /// A listing of names, each with the number of its items.
    static func counts(
        _ name: String, in kinds: [Kind], summary: String? = nil, examples: [String],
        find: @escaping @Sendable (Session, Query) throws -> [LabelCount]
    ) -> Command {
        Command(
            name: name, operands: "[QUERY]", takes: .items(kinds),
            summary: summary ?? "List \(name) with their counts.",
            details: "With a query, only the \(kinds == [.book] ? "books" : "items") that match it are counted.",
            flags: [any],
            examples: examples, json: #"{"\#(name)":[{"name","count"}…]}"#
        ) { arguments, context in
            let query = try query(of: arguments)
            let labels = try find(context.session, query)
            let advice: String? = labels.isEmpty ? try context.session.catalogue.advice(on: query) : nil
            let empty = query.isEmpty ? "No \(name) yet." : "No \(name) for \(query.wholeText.quoted)."
            return Reply.counts(labels, called: name, ifEmpty: empty + (advice.map { "\n" + $0 } ?? ""))
                .advising { advice }
        }
    }
}

extension Reply {
    fileprivate static func counts(_ labels: [LabelCount], called name: String, ifEmpty message: String) -> Reply {
        Reply(labels.json(called: name)) { console in
            if labels.isEmpty { return console.notice(StyledText(message)) }
            try Table.print([.text(atLeast: 8), .number()], on: console) { table in
                for label in labels { try table.row([StyledText(label.name), StyledText(label.count.grouped, .dim)]) }
            }
        }
    }
}
