import LibraryCore

extension Command {
    static let show: Command = Command(
        name: "show", group: .library, operands: "ITEM", takes: .anyItems, summary: "Show everything about an item.",
        examples: ["show tide tables", "show 14"], json: "the item"
    ) { arguments, context in
        let item = try Selection(arguments, context).item()
        let view = ItemView(item: item, savedPage: try context.library.savedPage(of: item.id))
        return Reply(item.json(), show: view.show)
    }
}
