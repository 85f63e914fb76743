import Formats
import Model
import Support
import Terminal
import TextTools

extension Command {
    static let show: Command = Command(
        name: "show", group: .library, operands: "ITEM", takes: .anyItems, summary: "Show everything about an item.",
        examples: ["show tide tables", "show 14"], json: #"the item; a book adds "position" and "bookmarks""#
    ) { arguments, context in
        let item = try Selection(arguments, context).item()
        let view = ItemView(
            item: item, savedPage: try context.library.savedPage(of: item.id),
            bookmarks: try context.library.bookmarks(of: item.id))
        return Reply(view.json) { console in
            if console.isOutputTerminal && console.canDraw { try drawCover(of: item, context) }
            try view.show(on: console)
        }
    }

    /// A picture that cannot be drawn costs only itself.
    private static func drawCover(of item: Item, _ context: Context) throws {
        let console = context.console
        let cover = item.picture.path.flatMap { $0.exists ? $0 : nil }
        if cover == nil, item.kind == .station,
            let initial = item.title.first(where: { $0.isLetter || $0.isNumber }) ?? item.title.first
        {
            let bar = String(repeating: "─", count: initial.displayWidth + 4)
            return try console.print(
                "\("╭\(bar)╮\n│", .cyan)  \(initial.uppercased().prefix(1).description, .heading)  \("│\n╰\(bar)╯", .cyan)"
            )
        }
        guard cover != nil || item.book?.file?.pageCount != nil else { return }
        guard (try? console.requirePictures()) != nil else { return console.hint("Install chafa to see covers here.") }
        let rows = (console.size.rows / 2).clamped(to: 6...16)
        _ = try Failure.catching {
            guard let cover else {
                return try context.desk.open(item).withPicture(ofPage: 1, width: 400) {
                    try console.draw(picture: $0, rows: rows)
                }
            }
            _ = try PictureFile(checking: cover)
            try console.draw(picture: cover, rows: rows)
        }
    }
}
