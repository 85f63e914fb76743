import Model
import Support
import TextStore

/// Where one book has some words, and in what forms.
package struct BookMatches {
    /// What to mark.
    package var terms: [Query.Text]
    /// The pages that have every word in some form, in order; or else the few that come nearest, best first.
    /// Nil for every page that has one of the terms.
    package var pages: [Int]?
    package var hasEveryWord: Bool = true
    package var corrections: [Searcher.Correction] = []

    package init(of terms: [Query.Text]) { self.terms = terms }
}

extension Searcher {
    private static let mostNearestPages: Int = 10

    /// What a search finds in a book's main file. Nil if that is nothing.
    package func matches(of words: [String], inBook id: Int) throws -> BookMatches? {
        let query = try Query((["id:\(id)"] + words).map { Query.Argument($0) }).asText
        return try library.snapshot {
            let run = try run(query, index: openIndex())
            let exact = try run.exact(PageID.highestNumber, order: .page)
            let near = try run.near(PageID.highestNumber, order: .page)
            let nearPages = near?.ranked.filter { $0.pageID > 0 } ?? []
            let whole = exact.ranked.filter { $0.pageID > 0 } + nearPages.filter(\.hasEveryWord)
            let loader = near?.loader ?? exact.loader
            guard let hit = try loader.hits((whole + nearPages).prefix(1)).first else { return nil }
            var matches = BookMatches(of: hit.terms)
            let ids = whole.map(\.pageID).nonEmpty?.sorted() ?? nearPages.prefix(Self.mostNearestPages).map(\.pageID)
            matches.pages = ids.map(PageID.number)
            matches.hasEveryWord = !whole.isEmpty
            matches.corrections = loader.terms.corrections
            return matches
        }
    }
}
