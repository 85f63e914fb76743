import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let lists: Command = Command(
        name: "lists", summary: "Show your lists, with their counts.", examples: ["lists"],
        json: #"{"lists":[{"name","count","query"}…]}"#
    ) { _, context in ListViews.overview(try context.session.lists.all()) }

    static let showList: Command = Command(
        name: "list", operands: "[NAME]", takes: .list(thenItems: false),
        summary: "Show a list, in its order.",
        details:
            "A list holds items of any kinds. In a query, list:NAME means its members. On its own this is `lists`. "
            + "To make or change one, see `list add`, `list remove`, `list move`, `list save` and `list delete`.",
        examples: ["list summer"], json: listJSON
    ) { arguments, context in
        let name: String = arguments.text
        if arguments.operands.isEmpty { return ListViews.overview(try context.session.lists.all()) }
        if try !context.session.lists.exists(name), let meant = find(["list", name]), meant.length == 2 {
            throw meant.command.misuse("it needs \(meant.command.operands)")
        }
        if arguments.words.count > 1, try !context.session.lists.exists(name),
            let meant = Spelling.nearest(to: arguments.words[0], among: family("list").compactMap(\.words.last))
        {
            throw Failure(
                .notFound, "show the list \(name.quoted)", because: "there is no list of that name",
                remedy: "Did you mean `list \(meant)`? `lists` shows them all.")
        }
        return ListViews.contents(try context.session.lists.contents(of: name))
    }

    static let listAdd: Command = Command(
        name: "list add", operands: "NAME ITEMS", takes: .list(thenItems: true),
        summary: "Put items at the end of a list, new or not.",
        details: "An item stands in a list once. Put a name of several words in quotes.", flags: [.all],
        examples: ["list add summer tide tables", #"list add "night drive" 14 3 9"#], json: listJSON
    ) { arguments, context in
        let (name, items) = try nameAndItems(arguments, to: "add")
        return ListViews.added(try context.answering("Add") { try $0.lists.add(items, to: name) })
    }

    static let listRemove: Command = Command(
        name: "list remove", operands: "NAME ITEMS", takes: .list(thenItems: true),
        summary: "Take items off a list.",
        details: "They stay in the library. A number is an id, not a position, and a query looks only in the list.",
        flags: [.all], examples: ["list remove summer tide tables", "list remove summer is:finished --all"],
        json: listJSON
    ) { arguments, context in
        let (name, items) = try nameAndItems(arguments, to: "remove")
        return ListViews.removed(try context.answering("Take off") { try $0.lists.remove(items, from: name) })
    }

    static let listMove: Command = Command(
        name: "list move", operands: "NAME ITEM POSITION", takes: .list(thenItems: true),
        summary: "Move an item within a list.", details: "Positions count from 1.",
        examples: ["list move summer tide tables 1"], json: listJSON
    ) { arguments, context in
        guard arguments.operands.count >= 3, let last = arguments.words.last else {
            throw arguments.misuse("it needs a list, an item and a position")
        }
        guard let position = Int(last) else {
            throw arguments.misuse("the position cannot be \(last.quoted)", "End with a whole number: 1 is the top.")
        }
        let name: String = arguments.words[0]
        let item: Selection = Selection(Array(arguments.operands.dropFirst().dropLast()), to: "move")
        return ListViews.moved(try context.answering { try $0.lists.move(item, in: name, to: position) }, to: position)
    }

    static let listSave: Command = Command(
        name: "list save", operands: "NAME QUERY", takes: .list(thenItems: true),
        summary: "Keep a query as a list.",
        details: "The list holds whatever matches at the time. Saving it again changes its query.",
        examples: ["list save next is:unread rating:4.."], json: listJSON
    ) { arguments, context in
        let terms: [Query.Argument] = Array(arguments.operands.dropFirst())
        return ListViews.saved(try context.session.lists.save(terms, as: arguments.words.first ?? ""))
    }

    static let listDelete: Command = Command(
        name: "list delete", operands: "NAME", takes: .list(thenItems: false),
        summary: "Delete a list, but not its items.", examples: ["list delete summer"], json: listJSON
    ) { arguments, context in ListViews.deleted(try context.session.lists.delete(arguments.text)) }

    /// With nothing after it, `list add` may mean the list called "add".
    static func showingList(_ line: SplitLine) -> (command: Command, length: Int)? {
        guard line.words.count == 2, line.words[0].text.lowercased() == showList.name else { return nil }
        return (showList, 1)
    }

    private static let listJSON: String = #"{"name","query","items":[item…]}"#

    private static func nameAndItems(_ arguments: Arguments, to verb: String) throws -> (String, Selection) {
        guard let name = arguments.words.first, arguments.operands.count > 1 else {
            throw arguments.misuse("it needs the name of a list, and then ITEMS")
        }
        return (name, arguments.selection(Array(arguments.operands.dropFirst()), to: verb))
    }
}
