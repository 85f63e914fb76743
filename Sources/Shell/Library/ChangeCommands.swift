import Model
import Support
import Terminal
import TextTools

/// The changes that work on any number of items of any kind.
extension Command {
    static let itemsJSON: String = #"{"items":[item…]}"#

    static let fav: Command = Command(
        name: "fav", group: .library, operands: "[ITEMS]", takes: .anyItems, summary: "Mark as a favourite.",
        details:
            "On its own it means the station playing, or else the book being read. A row that is not yet saved is saved.",
        flags: [.all],
        examples: ["fav tide tables", "fav 3 14", "fav tag:jazz --all"], json: itemsJSON
    ) { arguments, context in
        let numbers = arguments.words.compactMap(ResultRows.number)
        var rows = numbers.count == arguments.words.count ? try numbers.map(context.rows.row) : []
        if arguments.operands.isEmpty, !arguments.has(.all), let station = try context.stationPlaying() {
            rows = [station]
        }
        let items =
            rows.isEmpty
            ? try context.library.setFavourite(true, chosenOrCurrent(arguments, context, asking: "Favour"))
            : try context.keep(rows, asFavourites: true)
        return .changed(items, summary: "Favoured") { "\($0.star)\($0.headline)" }
    }

    static let unfav: Command = Command(
        name: "unfav", group: .library, operands: "[ITEMS]", takes: .anyItems, summary: "Take the favourite mark off.",
        flags: [.all], examples: ["unfav tide tables"], json: itemsJSON
    ) { arguments, context in
        let items = try context.library.setFavourite(false, chosenOrCurrent(arguments, context, asking: "Unmark"))
        return .changed(items, summary: "Unmarked") { "\("☆", .dim) \($0.headline)" }
    }

    static let tag: Command = Command(
        name: "tag", group: .library, operands: "ITEMS", takes: .anyItems, summary: "Add and remove tags.",
        details: "To rename a tag, add the new one and remove the old one in one go.",
        flags: [addTag, removeTag, .all],
        examples: ["tag tide tables --add sea", "tag tag:js --all --add javascript --remove js"], json: itemsJSON
    ) { arguments, context in
        let (added, removed) = (arguments.values(addTag) ?? [], arguments.values(removeTag) ?? [])
        guard !(added + removed).flatMap(Item.split(tags:)).isEmpty else {
            throw arguments.misuse("it needs --add or --remove with a tag")
        }
        let ids = try Selection(arguments, context).ids(asking: "Tag")
        return .changed(try context.library.retag(ids, adding: added, removing: removed), summary: "Tagged") {
            "\($0.title): \($0.tags.joined(separator: ", ").nonEmpty ?? "no tags", .cyan)"
        }
    }

    static let remove: Command = Command(
        name: "remove", group: .library, operands: "ITEMS", takes: .anyItems, summary: "Take items out of the library.",
        details: "Your own files are never deleted, and `undo` brings the items back.", flags: [.all],
        examples: ["remove 14", "remove tag:old --all"], json: itemsJSON
    ) { arguments, context in
        let items = try context.library.remove(Selection(arguments, context).ids(asking: "Remove"))
        return .changed(items, summary: "Removed", hint: "`undo` brings \(items.count == 1 ? "it" : "them") back.") {
            "Removed \($0.kind.rawValue) \($0.id): \($0.headline)"
        }
    }

    private static let addTag: Flag = Flag("--add", "TAG", .label(.tag), "A tag to add.", repeats: true)
    private static let removeTag: Flag = Flag("--remove", "TAG", .label(.tag), "A tag to remove.", repeats: true)

    private static func chosenOrCurrent(_ arguments: Arguments, _ context: Context, asking question: String) throws
        -> [Int]
    {
        guard arguments.operands.isEmpty else { return try Selection(arguments, context).ids(asking: question) }
        let station = try context.stationPlaying()?.draft.flatMap(context.library.saved)
        guard !arguments.has(.all), let id = try station?.id ?? context.library.currentPlace()?.book else {
            throw arguments.misuse(
                arguments.has(.all) ? "--all needs a query" : "nothing is playing or being read, so it needs ITEMS")
        }
        return [id]
    }
}

extension Context {
    /// The live stream that is playing, as a row that can be saved.
    fileprivate func stationPlaying() throws -> ResultRow? {
        let now = try player.send(.now)
        guard let name = now.station, let programme = now.source, let url = programme.addresses.first else {
            return nil
        }
        if let saved = try programme.itemID.flatMap(library.item) { return .result(Draft(saved)) }
        // A row of the directory knows more about the station than the player does.
        return rows.all.first { $0.draft?.item.url == url }
            ?? .result(Draft(Item(title: name, content: .station(Station(url: url)))))
    }
}
