import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// The changes that work on any number of items of any kind.
extension Command {
    static let itemsJSON: String = #"{"items":[item…]}"#

    static let fav: Command = Command(
        name: "fav", operands: "[ITEMS]", takes: .anyItems, summary: "Mark as a favourite.",
        details:
            "On its own it means the song or station playing, or else the book being read. A row that is not yet saved is saved.",
        flags: [.all],
        examples: ["fav tide tables", "fav 3 14", "fav tag:jazz --all"], json: itemsJSON
    ) { arguments, context in
        let items = try context.answering("Favour") { try $0.editing.favour(arguments.selection) }
        return .changed(items, summary: "Favoured") { "\($0.star)\($0.headline)" }
    }

    static let unfav: Command = Command(
        name: "unfav", operands: "[ITEMS]", takes: .anyItems, summary: "Take the favourite mark off.",
        flags: [.all], examples: ["unfav tide tables"], json: itemsJSON
    ) { arguments, context in
        let items = try context.answering("Unmark") { try $0.editing.unfavour(arguments.selection) }
        return .changed(items, summary: "Unmarked") { "\("☆", .dim) \($0.headline)" }
    }

    static let tag: Command = Command(
        name: "tag", operands: "ITEMS", takes: .anyItems, summary: "Add and remove tags.",
        details: "`rename tag OLD NEW` changes a tag's name everywhere.",
        flags: [addTag, removeTag, .all],
        examples: ["tag tide tables --add sea", "tag tag:js --all --add javascript --remove js"], json: itemsJSON
    ) { arguments, context in
        let items = try context.answering("Tag") {
            try $0.editing.tag(
                arguments.selection, adding: arguments.values(addTag) ?? [], removing: arguments.values(removeTag) ?? []
            )
        }
        return .changed(items, summary: "Tagged") {
            "\($0.title): \($0.tags.joined(separator: ", ").nonEmpty ?? "no tags", .cyan)"
        }
    }

    static let remove: Command = Command(
        name: "remove", operands: "ITEMS", takes: .anyItems, summary: "Take items out of the library.",
        details: "Your own files are never deleted, and `undo` brings the items back.", flags: [.all],
        examples: ["remove 14", "remove tag:old --all"], json: itemsJSON
    ) { arguments, context in
        let items = try context.answering("Remove") { try $0.editing.remove(arguments.selection) }
        return .changed(items, summary: "Removed", hint: "`undo` brings \(items.count == 1 ? "it" : "them") back.") {
            "Removed \($0.kind.rawValue) \($0.id): \($0.headline)"
        }
    }

    private static let addTag: Flag = Flag("--add", "TAG", .label(.tag), "A tag to add.", repeats: true)
    private static let removeTag: Flag = Flag("--remove", "TAG", .label(.tag), "A tag to remove.", repeats: true)
}

extension Reply {
    private static let mostNamed: Int = 10

    /// The items that a command changed: a line for each, or a count if they are many.
    fileprivate static func changed(
        _ items: [Item], summary: String, hint: String? = nil, line: @escaping (Item) -> StyledText
    )
        -> Reply
    {
        Reply(items.json) { console in
            if items.count > mostNamed {
                try console.say("\(summary) \(items.count.counted("item")).")
            } else {
                for item in items { try console.say(line(item), hanging: 2) }
            }
            if let hint, console.isInteractive { console.hint(hint) }
        }
    }
}
