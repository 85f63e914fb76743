import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// Lists, and what was done to one.
enum ListViews {
    static func overview(_ lists: [ListSummary]) -> Reply {
        Reply(lists.json) { console in
            guard !lists.isEmpty else {
                return console.notice("No lists yet. Make one with `list add NAME ITEMS` or `list save NAME QUERY`.")
            }
            try Table.print([.text(atLeast: 12, weight: 2), .number(), .text(atLeast: 12).optional], on: console) {
                for list in lists {
                    try $0.row([
                        StyledText(list.name), StyledText(list.count?.grouped ?? "?", .dim),
                        StyledText(list.query ?? "", .cyan),
                    ])
                }
            }
        }
    }

    static func contents(_ list: ListContents) -> Reply {
        Reply(writingJSON: list.writeJSON) { console in
            guard !list.ids.isEmpty else { return console.notice(StyledText(try emptiness(of: list))) }
            let savedPages: [Int: Int] = try list.savedPages()
            let columns: [Table.Column] = [
                .number(width: String(list.ids.count).count + 1), .number(width: String(list.ids.max() ?? 0).count + 2),
                Table.Column.fixed.optional, .text(atLeast: 22, weight: 2), .text(atLeast: 12).optional,
                .number().optional,
            ]
            try Table.print(columns, indent: console.width ?? .max < 30 ? 0 : 2, on: console) { table in
                let query: String = list.query.map { "  " + $0 } ?? ""
                try table.line("\(list.name, .heading) \("(\(list.ids.count.grouped))", .dim)\(query, .cyan)")
                var position: Int = 0
                try list.forEachItem { item in
                    position += 1
                    try table.row([
                        StyledText("\(position)."), item.markedID, StyledText(item.kind.rawValue, .dim),
                        StyledText(item.title), StyledText(item.byline, .dim),
                        item.extent(savedPage: savedPages[item.id]),
                    ])
                }
            }
        }.advising { try list.ids.isEmpty ? list.advice() : nil }
    }

    static func added(_ change: ChangedList) -> Reply {
        let list: String = "the \(change.isNew ? "new " : "")list \(change.contents.name.quoted)"
        guard change.count > 0 else { return reply(change.contents, "Nothing added: \(list) has that already.") }
        return reply(change.contents, "Added \(mention(change)) to \(list)\(change.isNew ? "" : size(change)).")
    }

    static func removed(_ change: ChangedList) -> Reply {
        reply(change.contents, "Took \(mention(change)) off the list \(change.contents.name.quoted)\(size(change)).")
    }

    static func moved(_ change: ChangedList, to position: Int) -> Reply {
        let list: ListContents = change.contents
        return reply(
            list, "\(mention(change)) is number \(position) of \(list.ids.count) in the list \(list.name.quoted).")
    }

    static func saved(_ change: ChangedList) -> Reply {
        let list: ListContents = change.contents
        return Reply(writingJSON: list.writeJSON) { console in
            let former: StyledText =
                change.formerQuery.flatMap { $0 == list.query ? nil : ", and no longer \($0, .cyan)" } ?? ""
            let count: String = list.ids.count.counted("item")
            try console.say(
                "The \(change.isNew ? "new " : "")list \(list.name.quoted) follows \(list.query ?? "", .cyan)\(former): \(count) now.",
                hanging: 2)
            if list.ids.isEmpty, let advice = try list.advice() { console.notice(StyledText(advice)) }
        }.advising { try list.ids.isEmpty ? list.advice() : nil }
    }

    static func deleted(_ list: ListContents) -> Reply {
        Reply(writingJSON: list.writeJSON) { console in
            let rest: String = list.ids.isEmpty ? "" : " What was in it stays in the library."
            try console.say(StyledText("Deleted the list \(list.name.quoted).\(rest)"), hanging: 2)
            if console.isInteractive { console.hint("`undo` brings it back.") }
        }
    }

    private static func reply(_ list: ListContents, _ sentence: String) -> Reply {
        Reply(writingJSON: list.writeJSON) { try $0.say(StyledText(sentence), hanging: 2) }
    }

    private static func mention(_ change: ChangedList) -> String {
        change.items.nonEmpty?.map(\.title.quoted).listed() ?? change.count.counted("item")
    }

    private static func size(_ change: ChangedList) -> String {
        ", which now has \(change.contents.ids.count.counted("item"))"
    }

    private static func emptiness(of list: ListContents) throws -> String {
        guard let query = list.query else {
            return "The list \(list.name.quoted) is empty. `list add \(ShellWords.quoted(list.name)) ITEMS` fills it."
        }
        let advice: String = try list.advice().map { "\n" + $0 } ?? ""
        return "The list \(list.name.quoted) follows \(query.quoted), which nothing matches now.\(advice)"
    }
}
