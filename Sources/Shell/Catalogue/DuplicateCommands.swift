import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let duplicates: Command = Command(
        name: "duplicates", operands: "[QUERY]", takes: .anyItems,
        summary: "List the items that seem to be there twice.",
        details:
            "Books go by ISBN, DOI, or title and author; songs by their lyrics, and tracks by their names; "
            + "stations and videos by their address. A query picks the groups in which any item matches it.",
        examples: ["duplicates", "duplicates author:vell", "duplicates kind:song"],
        json: #"{"groups":[{"reason","reasons","items":[item…]}]}"#
    ) { arguments, context in
        let query: Query = try arguments.query()
        let groups: [DuplicateGroup] = try context.session.duplicates.groups(matching: query)
        return Reply(groups.json, show: DuplicatesView(groups: groups, isOfQuery: !query.isEmpty).show)
    }

    static let merge: Command = Command(
        name: "merge", operands: "ITEM ITEM…", takes: .anyItems,
        summary: "Make several items one: the first.",
        details:
            "It gains the others' files, tags, details, places, bookmarks and lists. Where they differ it keeps its own, "
            + "and theirs become details such as other_year. Each ITEM is an id, a row, or a title in quotes.",
        examples: ["merge 14 31", #"merge "tide tables" "tide charts""#], json: "the item, with merged and set_aside"
    ) { arguments, context in
        let merged: MergedItems = try context.answering { try $0.duplicates.merge(arguments.selection) }
        return Reply(merged.json, show: MergeView(merged: merged).show)
    }
}
