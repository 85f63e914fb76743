import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let edit: Command = Command(
        name: "edit", group: .library, operands: "ITEM", takes: .anyItems, summary: "Change an item.",
        details: "A flag replaces that field (all its tags, all its authors), and an empty value clears it. "
            + "With no flags, it opens your editor. No import overwrites what you have changed. "
            + "A book has one file of each format: --file replaces the main one, and --add-file gives it another.",
        flags: fieldFlags,
        examples: [
            #"edit 14 --title "Tide Tables" --tag sea --tag science"#, "edit tin harbour",
            "edit 14 --add-file tides.epub --main epub",
        ],
        json: #"the item, with "notices" if part of the lyrics was left out, or a file has a fault"#
    ) { arguments, context in
        let given = fieldFlags.filter(arguments.has)
        let suited = Kind.allCases.filter { kind in
            given.allSatisfy { Flag.changing(kind).map(\.name).contains($0.name) }
        }
        guard !suited.isEmpty else { throw arguments.misuse("no kind of item has \(given.map(\.name).listed())") }
        guard !given.isEmpty || context.canAsk || TextEditor.isChosen else {
            throw arguments.misuse("it needs a flag to say what changes, or a terminal for the editor")
        }
        let old = try context.answering { try $0.editing.itemToEdit(arguments.selection, among: suited) }
        var saved: ItemFields = ItemFields()
        func save(_ fields: ItemFields) throws -> Item {
            saved = fields
            return try context.session.editing.edit(old, fields)
        }
        let item =
            given.isEmpty
            ? try EditorForm(item: old, context: context).edit(saving: save)
            : try save(ItemFields(arguments, kind: old.kind, context: context))
        let formats: StyledText = item.files.map(\.format) == old.files.map(\.format) ? "" : item.formats
        return saved.reply(
            for: item,
            saying:
                "\(item == old ? "No change to" : "Changed") \(item.kind.rawValue) \(item.id): \(item.headline)\(formats)",
            on: context.console)
    }

    private static let fieldFlags: [Flag] = Kind.allCases.flatMap(Flag.changing).uniqued(by: \.name)
}
