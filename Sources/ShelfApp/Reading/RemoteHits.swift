import Model
import Reading
import Search
import Support
import TextTools

/// Searching within the open file, whichever of the book's files it is, and even if it is not indexed.
extension RemoteBook {
    /// A reply ends with the page on which it reaches so many.
    private static let hitsAtOnce: Int = 30

    /// The passages that have the words, in reading order, and the page from which to ask for more.
    package func hits(of typed: String, from first: Int) throws -> JSON {
        try require(page: first)
        let sought: BookMatches = try sought(by: typed)
        let indexed: [Int]? = book.format == book.item.mainFormat ? sought.pages?.sorted() : nil
        let candidates: [Int] = indexed?.filter { $0 >= first } ?? Array(first..<book.pageCount + 1)
        let (whole, each) = (Highlighter(sought.terms), sought.terms.map { Highlighter([$0]) })
        var (hits, next, unread): ([JSON], Int?, Int) = ([], nil, 0)
        for number in candidates where !each.isEmpty {
            try Cancellation.check()
            guard case .success(let page) = try Failure.catching({ try book.page(number) }) else {
                unread += 1
                continue
            }
            let text: String = page.text.plain
            guard indexed != nil || each.allSatisfy({ !$0.matches(in: text).isEmpty }) else { continue }
            guard hits.count < Self.hitsAtOnce else {
                next = number
                break
            }
            let matches: [Range<TextPoint>] = try Reflow(book, marking: sought.terms).matches(onPage: number)
            hits += HitPassage.best(among: matches, in: page.text, by: whole).map {
                [
                    "page": JSON(number), "offset": JSON($0.offset), "block": JSON($0.block),
                    "label": JSON(page.label), "passage": JSON($0.pieces),
                ]
            }
        }
        let notices: [String?] = [
            sought.corrections.phrase.map { $0 + "." },
            indexed == nil || sought.hasEveryWord ? nil : "No page has all of these words. These come nearest.",
            unread > 0 ? "\(unread.counted("page")) could not be read." : nil,
        ]
        return ["hits": .array(hits), "next": JSON(next), "notices": JSON(notices.compactMap { $0 })]
    }
}
