import Listening
import Model
import Search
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
            #"{"total","hits":[{"item","page","snippet"}…],"suggestion"}; a heard song has a null "item" and a "heard""#
    ) { arguments, context in
        try PagedSearch(.library, arguments).run(context)
    }

    static let more: Command = Command(
        name: "more", group: .reading, summary: "Show the next rows of the last search, local or online.",
        flags: [.limit],
        examples: ["more"], json: "as for that search"
    ) { arguments, context in
        guard var sequel = context.rows.sequel else {
            throw Failure(
                .notFound, "show more", because: "there is no search to go on with",
                remedy: "Start one with `search WORDS`.")
        }
        sequel.limit = try arguments.limit(or: sequel.limit)
        return try sequel.run(after: context.rows.all, context)
    }
}

extension PagedSearch {
    func searchLibrary(after earlier: [ResultRow], _ context: Context) throws -> Reply {
        let query = try Query(operands)
        let searcher = Searcher(library: try context.library, index: context.index.existing)
        let results = try searcher.search(query, positions: earlier.count..<earlier.count + limit)
        let terms = query.fullTextTerms(negated: false).map(\.original)
        let rows: [ResultRow] = results.hits.map { hit in
            hit.heard.map { .heard(SongName(artist: $0.artist, title: $0.title)) }
                ?? .hit(item: hit.item.id, page: hit.page, terms: terms)
        }
        context.rows.replace(with: earlier + rows, sequel: self)
        if let failure = results.indexFailure { context.console.report(failure.during("search the pages")) }
        if results.unindexedCount > 0 {
            let books = results.unindexedCount.counted("book is", "books are")
            context.console.notice("\(books) not yet indexed, so some pages were not searched. Run `index`.")
        }
        let suggestion = results.total == 0 ? try searcher.respelled(query) : nil
        return SearchView(results: results, query: query, firstRow: earlier.count + 1, suggestion: suggestion).reply
    }
}
