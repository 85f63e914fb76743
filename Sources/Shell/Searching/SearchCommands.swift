import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let search: Command = Command(
        name: "search", group: .reading, operands: "QUERY", takes: .anyItems,
        summary: "Find words in titles, lyrics, heard songs and every page.",
        details: "The best hits come first, as rows for `read @1`, `show @1` and `fav @1`. A page counts together with "
            + "its book's title, authors and tags, but at least one word must be on the page.",
        flags: [.limit], examples: ["search harbour", #"search "low water" tag:sea"#, "search id:14 eigenvalue"],
        json:
            #"{"total","hits":[{"item","page","snippet","label","section"}…],"suggestion"}; "#
            + #"a heard song has a null "item" and a "heard""#
    ) { arguments, context in
        try SearchPageView(page: context.session.searching.search(arguments.search(.library))).reply
    }

    static let more: Command = Command(
        name: "more", group: .reading, summary: "Show the next rows of the last search, local or online.",
        flags: [.limit],
        examples: ["more"], json: "as for that search"
    ) { arguments, context in
        try SearchPageView(page: context.session.searching.more(limit: arguments.limit())).reply
    }
}
