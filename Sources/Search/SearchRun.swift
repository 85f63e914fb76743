import Database
import LibraryStore
import Model
import Support
import TextStore

/// One search, in one reading of its query.
final class SearchRun {
    let waitingCount: Int
    private let speller: Speller
    private let library: Library
    let query: Query
    private let forms: WordForms
    private let terms: SearchTerms
    private let items: [ItemMatch]
    private let heard: [Int]
    private let notes: NoteHits
    /// The items that the terms other than plain words let through, in order. Nil if there are no such terms.
    private let allowed: [Int]?
    /// Nil if no page can be a hit.
    private let pages: SearchedPages?
    private let exactPages: ExactPages?

    /// Of the exact hits.
    var total: Int { items.count + heard.count + notes.exact.count + (exactPages?.count ?? 0) }
    /// The query with near spellings, if some of its words are nowhere.
    var suggestion: String? { speller.respelled(query) }

    /// - Parameter query: One of `Library.readings`.
    init(_ query: Query, in library: Library, index: PageIndex?) throws {
        self.library = library
        self.query = query
        let wanted = query.fullTextTerms(negated: false)
        allowed = try library.ids(allowedBy: query)
        items = try library.search(query, among: allowed)
        heard = try library.heardIDs(searching: query)
        notes = try NoteHits(of: query, in: library)
        let owners = try index?.owners(in: library) ?? Owners(of: library, in: nil)
        waitingCount = owners.waitingCount
        speller = Speller(library: library, index: index)
        forms = WordForms(in: index, languages: owners.languages)
        terms = try SearchTerms(wanted, forms: forms)
        let searched = try (wanted.isEmpty ? nil : index).map { [allowed] index in
            try SearchedPages(
                in: index, of: library, owners: owners, books: allowed, without: query.fullTextTerms(negated: true))
        }
        pages = searched?.bookCount != 0 ? searched : nil
        exactPages = try pages.map { [terms] in try ExactPages(of: terms.all, in: $0) }
    }

    /// The first `count` exact hits, and what loads them.
    func exact(_ count: Int, order: Searcher.Order) throws -> (ranked: [Ranked], loader: HitLoader) {
        var ranked = try Ranking.ranked(items: items, heard: heard) + notes.ranked()
        if order == .page {
            ranked = Ranking.best(count, of: ranked) + inReadingOrder(exactPages?.ids ?? [], count: count)
        } else {
            if let pages, let exactPages, exactPages.count > 0 {
                ranked += try exactPages.best(count, headings: HeadingMatches(of: terms.all, in: pages))
            }
            ranked = Ranking.best(count, of: ranked)
        }
        let weights = terms.all.map {
            Relevance.weight(of: $0, onPages: pages?.frequency(of: $0.text) ?? 0, among: pages?.pageCount ?? 0)
        }
        return (Array(ranked.prefix(count)), HitLoader(library: library, pages: pages, terms: terms, weights: weights))
    }

    /// The first `count` near hits, and what loads them. Nil if the query has nothing that may be loosened.
    func near(_ count: Int, order: Searcher.Order) throws -> (ranked: [Ranked], loader: HitLoader)? {
        let wanted = query.fullTextTerms(negated: false)
        let phrases = wanted.filter(\.isNeverLoosened)
        guard phrases.count < min(wanted.count, TermSet.capacity) else {
            let loader = HitLoader(library: library, pages: nil, terms: terms, weights: terms.all.map { _ in 1 })
            return notes.bookmarks.nonEmpty.map { (Array($0.prefix(count)), loader) }
        }
        // Of a very long query, the phrases and the first telling words are kept.
        let loosened = SoughtTerm.all(of: SoughtTerm.loosened(wanted), language: forms.usualLanguage)
        let kept = (loosened.filter(\.isRequired) + loosened.filter { !$0.isRequired }).prefix(TermSet.capacity)
        let terms = try SearchTerms(kept.sorted { $0.place < $1.place }.map(\.text), forms: forms, speller: speller)
        let nearPages = try pages.map { try NearPages(of: terms.all, in: $0) }
        let nearItems = try NearItems(of: terms.all, starts: terms.starts, in: library)
        let frequencies = terms.all.indices.map {
            (nearPages?.frequency(ofTerm: $0) ?? 0) + nearItems.frequency(ofTerm: $0)
        }
        let size = try max((pages?.pageCount ?? 0) + library.highestID, frequencies.max() ?? 0)
        let weights = zip(terms.all, frequencies).map { Relevance.weight(of: $0, onPages: $1, among: size) }
        var ranked = try nearItems.best(
            weights: weights, among: allowed, without: Set(items.map(\.id)), marking: terms.texts)
        ranked += try notes.bookmarks + notes.near(terms)
        var toWalk: [Int] = []
        if let pages, let nearPages {
            var shortlist = Shortlist(of: max(count, NearPages.mostRead))
            let headings = try HeadingMatches(of: terms.all, in: pages)
            try nearPages.forEach(weights: weights, headings: headings, without: exactPages?.ids ?? []) { page in
                // Nearly every page has some of the words, so only those with all of them are worth walking through.
                if order == .page && page.hasEveryWord { toWalk.append(page.pageID) } else { shortlist.offer(page) }
            }
            ranked += try nearPages.reranked(shortlist.sorted(), weights: weights)
        }
        ranked = Ranking.best(count, of: ranked)
        ranked.insert(
            contentsOf: inReadingOrder(toWalk, count: count), at: ranked.firstIndex { !$0.hasEveryWord } ?? ranked.count
        )
        return (Array(ranked.prefix(count)), HitLoader(library: library, pages: pages, terms: terms, weights: weights))
    }

    /// Book by book, oldest first.
    private func inReadingOrder(_ ids: [Int], count: Int) -> [Ranked] {
        Ranking.best(
            count,
            of: ids.lazy.map { [pages] in Ranked(.page($0), .text, score: -Double(pages?.place(ofPage: $0) ?? 0)) })
    }
}
