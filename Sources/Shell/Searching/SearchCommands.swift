import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Flag {
    fileprivate static let exact: Flag = Flag("--exact", "Leave out the near hits.")
    fileprivate static let hitOrder: Flag = Flag(
        "--sort", oneOf: SearchOrder.allCases.map(\.rawValue), "The best first, or each book in reading order.")
}

extension Command {
    static let search: Command = Command(
        name: "search", operands: "QUERY", takes: .anyItems,
        summary: "Find words in titles, lyrics, heard songs and every page.",
        details: "The best hits come first, as rows for `read @1`, `show @1` and `fav @1`. A page counts together with "
            + "its book's title, authors and tags, but at least one word must be on the page. Near hits follow: those "
            + "with other forms of the words, and then with only some of them. So a question or a half-remembered "
            + "sentence will do. `help query` shows how to narrow a search.",
        flags: [.limit, .exact, .hitOrder],
        examples: [
            "search harbour", "search why does the tide come later", #"search "low water" tag:sea"#,
            "search id:14 eigenvalue --sort page",
        ],
        json:
            #"{"total","hits":[{"item","page","snippet","sentence","label","section"}…],"near":[…],"#
            + #""corrections":[{"typed","taken"}…],"suggestion"}; "total" counts the exact hits; "#
            + #"a heard song has a null "item" and a "heard"; a highlight or bookmark has a "note", as in `notes`"#
    ) { arguments, context in
        var search = try arguments.search(.library)
        search.isExact = arguments.has(.exact)
        search.order = arguments.value(.hitOrder).flatMap(SearchOrder.init) ?? .relevance
        return try SearchPageView(page: context.session.searching.search(search)).reply
    }

    static let more: Command = Command(
        name: "more", summary: "Show the next rows of the last search, local or online.",
        flags: [.limit],
        examples: ["more"], json: "as for that search"
    ) { arguments, context in
        try SearchPageView(page: context.session.searching.more(limit: arguments.limit())).reply
    }
}
