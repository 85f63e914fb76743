import LibraryCore
import Search
import Support
import Terminal
import TextTools

extension Flag {
    static let limit: Flag = Flag("--limit", "N", .text, "How many rows to show. The default is 20.")
}

extension Arguments {
    func limit(or usual: Int = 20) throws(Failure) -> Int { try number(.limit, in: 1...100_000) ?? usual }
}

extension Command {
    static let search: Command = Command(
        name: "search", group: .reading, operands: "QUERY", takes: .anyItems,
        summary: "Find words in titles, lyrics and every page.",
        details: "The best hits come first, as rows for `read @1`, `show @1` and `fav @1`. A page counts together with "
            + "its book's title, authors and tags, but at least one word must be on the page.",
        flags: [.limit], examples: ["search harbour", #"search "low water" tag:sea"#, "search id:14 eigenvalue"],
        json: #"{"total","hits":[{"item","page","snippet"}…]}"#
    ) { arguments, context in
        try LocalSearch(operands: arguments.operands, limit: arguments.limit()).run(after: [], context)
    }

    static let more: Command = Command(
        name: "more", group: .reading, summary: "Show the next rows of the last search.", flags: [.limit],
        examples: ["more"], json: "as for that search"
    ) { arguments, context in
        let sequel = context.rows.sequel
        guard let operands = sequel["operands"].array else {
            throw Failure(
                .notFound, "show more", because: "there is no search to go on with",
                remedy: "Start one with `search WORDS`.")
        }
        let search = LocalSearch(
            operands: operands.map { Query.Argument($0["text"].string ?? "", isLiteral: $0["literal"].bool == true) },
            limit: try arguments.limit(or: (sequel["limit"].int ?? 20).clamped(to: 1...100_000)))
        return try search.run(after: context.rows.all, context)
    }
}

private struct LocalSearch {
    let operands: [Query.Argument]
    let limit: Int

    func run(after earlier: [Row], _ context: Context) throws -> Reply {
        let query = try Query(operands)
        let searcher = Searcher(library: try context.library, index: context.index.existing)
        let results = try searcher.search(query, positions: earlier.count..<earlier.count + limit)
        let terms = query.fullTextTerms(negated: false).map(\.original)
        context.rows.replace(
            with: earlier + results.hits.map { .hit(item: $0.item.id, page: $0.page, terms: terms) },
            sequel: [
                "operands": .array(operands.map { ["text": JSON($0.text), "literal": JSON($0.isLiteral)] }),
                "limit": JSON(limit),
            ])
        if let failure = results.indexFailure { context.console.report(failure.during("search the pages")) }
        if results.unindexedCount > 0 {
            let books = results.unindexedCount.counted("book is", "books are")
            context.console.notice("\(books) not yet indexed, so some pages were not searched. Run `index`.")
        }
        let suggestion = results.total == 0 ? try searcher.respelled(query) : nil
        return SearchView(results: results, query: query, firstRow: earlier.count + 1, suggestion: suggestion).reply
    }
}
