import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let show: Command = Command(
        name: "show", operands: "ITEM", takes: .anyItems, summary: "Show everything about an item.",
        examples: ["show tide tables", "show 14"],
        json:
            #"the item, with "lists"; a book adds "position", "bookmarks", "key", and the counts "highlights" and "notes"; a song adds "instrumental""#
    ) { arguments, context in
        let details = try context.answering { try $0.catalogue.details(of: arguments.selection) }
        let lists: [String] = try context.session.lists.names(holding: details.item)
        return Reply(details.json(inLists: lists)) { console in
            if console.isOutputTerminal && console.canDraw { try drawCover(of: details.item, context) }
            try ItemView(details: details, lists: lists).show(on: console)
        }
    }

    /// A picture that cannot be drawn costs only itself.
    private static func drawCover(of item: Item, _ context: Context) throws {
        let console = context.console
        let hasCover = context.session.reading.hasCover(item)
        if !hasCover, item.kind == .station,
            let initial = item.title.first(where: { $0.isLetter || $0.isNumber }) ?? item.title.first
        {
            let bar = String(repeating: "─", count: initial.displayWidth + 4)
            return try console.print(
                "\("╭\(bar)╮\n│", .cyan)  \(initial.uppercased().prefix(1).description, .heading)  \("│\n╰\(bar)╯", .cyan)"
            )
        }
        guard hasCover else { return }
        guard (try? console.requirePictures()) != nil else { return console.hint("Install chafa to see covers here.") }
        let rows = (console.size.rows / 2).clamped(to: 6...16)
        _ = try Failure.catching {
            try context.session.reading.withCover(of: item, width: 400) { try console.draw(picture: $0, rows: rows) }
        }
    }
}
