import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let books: Command = listing(
        .book, orders: [.tag, .title, .author, .added], summary: "List books: favourites, then each tag.",
        details: "A book stands under every tag that it has.",
        examples: ["books", "books tag:science --by title", "books is:reading"])

    static let songs: Command = listing(
        .song, orders: [.title, .artist, .added, .tag], summary: "List songs from A to Z, or by artist.",
        examples: ["songs", "songs --by artist", "songs artist:lanterns"])

    static let stations: Command = listing(
        .station, orders: [.tag, .title, .added], summary: "List stations: favourites, then each tag.",
        examples: ["stations", "stations tag:jazz"])

    static let videos: Command = listing(
        .video, orders: [.tag, .title, .added], summary: "List saved videos: favourites, then each tag.",
        examples: ["videos"])

    static let favs: Command = Command(
        name: "favs", aliases: ["favourites", "favorites"], group: .library, operands: "[QUERY]", takes: .anyItems,
        summary: "List favourites of every kind.", examples: ["favs", "favs kind:song"], json: sectionsJSON
    ) { arguments, context in
        try ListingView(listed: context.session.catalogue.list(.favourites(matching: arguments.query()))).reply
    }

    static let tags: Command = counts(of: .tag, in: Kind.allCases, examples: ["tags", "tags kind:station"])
    static let artists: Command = counts(of: .artist, in: [.song], examples: ["artists", "artists is:favourite"])

    private static let sectionsJSON: String = #"{"sections":[{"title","type","items":[item…]}…]}"#

    /// The first order is the default.
    private static func listing(
        _ kind: Kind, orders: [Listing.Order], summary: String, details: String = "", examples: [String]
    )
        -> Command
    {
        let by = Flag("--by", oneOf: orders.map(\.rawValue), "How to group them.")
        return Command(
            name: kind.plural, group: .library, operands: "[QUERY]", takes: .items([kind]), summary: summary,
            details: details, flags: [by], examples: examples, json: sectionsJSON
        ) { arguments, context in
            let order = arguments.value(by).flatMap(Listing.Order.init) ?? orders.first ?? .title
            let listing = try Listing([kind], matching: arguments.query(), by: order)
            return try ListingView(listed: context.session.catalogue.list(listing)).reply
        }
    }

    private static func counts(of role: LabelRole, in kinds: [Kind], examples: [String]) -> Command {
        let name = role.rawValue + "s"
        return Command(
            name: name, group: .library, operands: "[QUERY]", takes: .items(kinds),
            summary: "List \(name) with their counts.",
            details: "With a query, only the items that match it are counted.",
            examples: examples, json: #"{"\#(name)":[{"name","count"}…]}"#
        ) { arguments, context in
            let query = try arguments.query()
            let empty = query.isEmpty ? "No \(name) yet." : "No \(name) for \(query.wholeText.quoted)."
            return .counts(try context.session.catalogue.labels(role, matching: query), of: role, ifEmpty: empty)
        }
    }
}

extension Reply {
    static func counts(_ labels: [LabelCount], of role: LabelRole, ifEmpty message: String) -> Reply {
        Reply(labels.json(of: role)) { console in
            if labels.isEmpty { return console.notice(StyledText(message)) }
            try Table.print([.text(atLeast: 8), .number()], on: console) { table in
                for label in labels { try table.row([StyledText(label.name), StyledText(label.count.grouped, .dim)]) }
            }
        }
    }
}
