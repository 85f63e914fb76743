import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let split: Command = Command(
        name: "split", operands: "ITEM FORMAT", takes: .items([.book]),
        summary: "Make one of a book's files a book of its own.",
        details: "Its place and its bookmarks go with it, and imports keep the two apart. "
            + "A file of that format which `merge` set aside goes first.",
        examples: ["split 14 epub", "split tide tables pdf"], json: "the new item"
    ) { arguments, context in
        guard arguments.words.count > 1, let name = arguments.words.last else {
            throw arguments.misuse("it needs both ITEM and FORMAT")
        }
        var selection = arguments.selection
        selection.operands.removeLast()
        let item = try context.answering { try $0.editing.split(selection, format: FileFormat(typed: name)) }
        return Reply(
            item.json(), saying: "The \(item.mainFormat.description) file is now book \(item.id): \(item.headline)")
    }
}
