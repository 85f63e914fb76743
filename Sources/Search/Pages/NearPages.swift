import Database
import Model
import Support
import TextTools

/// The pages that have the telling terms in other forms, or only some of them.
struct NearPages {
    private struct Page {
        let id: Int
        var score: Float = 0
        var terms: TermSet = []
    }

    /// So many of the best are read, to see how their words stand.
    static let mostRead: Int = 100
    /// Of a term's weight, for a word that is in the book's names and not on the page.
    private static let namedWorth: Double = 0.5
    private static let resemblanceWorth: Double = 0.7
    /// Where some passage holds this much of the query, resemblance has no say. It has all of it 0.2 lower.
    private static let sureRecall: Double = 0.9
    private static let fewestCompared: Int = 20
    /// A heading that is so much made of the query's words, and has all that tell, comes before any text.
    private static let shareOfTitle: Double = 0.6
    private static let headingWorth: Double = 0.7

    private let terms: [SoughtTerm]
    private let searched: SearchedPages
    /// For each telling term, the pages that have it in any form.
    private let postings: [[Posting]]

    init(of terms: [SoughtTerm], in searched: SearchedPages) throws {
        self.terms = terms
        self.searched = searched
        postings = try terms.filter(\.isTelling).map { term in
            try [Posting](merging: [searched.postings(of: term.text)] + term.forms.map(searched.postings))
        }
    }

    /// On how many pages the term with that number is.
    func frequency(ofTerm number: Int) -> Int { postings[safe: number]?.count ?? 0 }

    /// Hands each over, in order, with a first score that needs no page to be read. Its `bonus` is the part of that
    /// which is for its headings and its book.
    /// - Parameter exact: The pages to leave out, in order.
    func forEach(weights: [Double], headings: HeadingMatches, without exact: [Int], _ body: (Ranked) -> Void) throws {
        let telling = TermSet(tellingAmong: terms)
        let required = TermSet(postings.indices.filter { terms[$0].isRequired }.map(TermSet.init(term:)))
        // The contents may call a page what it does not say itself, as in a scan.
        var pages = headings.best.filter { $0.terms.isSuperset(of: telling) && searched.isAllowed($0.key) }.map {
            Page(id: $0.key)
        }
        var spare: [Page] = []
        let most = min(searched.pageCount, postings.reduce(0) { $0 + $1.count }) + pages.count
        pages.reserveCapacity(most)
        spare.reserveCapacity(most)
        for (number, list) in postings.enumerated().sorted(by: { $0.element.count < $1.element.count }) {
            Self.add(list, ofTerm: number, weight: weights[number], to: pages, in: &spare)
            swap(&pages, &spare)
        }
        guard !pages.isEmpty else { return }
        var named = [TermSet](repeating: [], count: searched.bookCount)
        for number in postings.indices {
            for place in try searched.booksNamed(by: terms[number].text) { named[place].insert(TermSet(term: number)) }
        }
        var exact = SortedCursor(exact)
        var headings = SortedCursor(headings.best)
        var lists = SortedCursor(searched.lists)
        for page in pages {
            guard exact.find(page.id) == nil, let place = searched.place(ofPage: page.id) else { continue }
            let heading = headings.find(page.id) ?? HeadingMatches.Match()
            let held = page.terms.union(named[place]).union(heading.terms)
            guard page.terms.union(named[place]).isSuperset(of: required) else { continue }
            let bonus =
                named[place].subtracting(page.terms).sum(of: weights) * Self.namedWorth
                + heading.terms.sum(of: weights) * heading.fit * Self.headingWorth
            var tier: Ranked.Tier = lists.find(page.id) != nil ? .list : held.isSuperset(of: telling) ? .text : .partial
            if tier == .text && heading.terms.isSuperset(of: telling) && heading.share >= Self.shareOfTitle {
                tier = .heading
            }
            var ranked = Ranked(.page(page.id), tier, score: Double(page.score) + bonus)
            ranked.bonus = bonus
            body(ranked)
        }
    }

    /// In their final order. A longer list never changes the order of the first.
    /// - Parameter shortlist: The best by their first scores: `mostRead` or more, if there are so many.
    func reranked(_ shortlist: [Ranked], weights: [Double]) throws -> [Ranked] {
        var relevance = PageRelevance(Relevance(terms: terms, weights: weights), in: searched)
        let scored = try shortlist.prefix(Self.mostRead).map { try relevance.score(ofPage: $0.pageID) }
        var read: [Ranked] = zip(shortlist, scored).map { candidate, found in
            Ranked(candidate.subject, candidate.tier, score: found.score.value + candidate.bonus)
        }
        // With few words, one that is rare and has two meanings would decide what the best pages are about.
        let doubt =
            min(1, (Self.sureRecall - (scored.map(\.score.recall).max() ?? 1)) * 5)
            * min(1, Double(max(0, postings.count - 3)) / 2)
        if doubt > 0 && read.count >= Self.fewestCompared {
            let top = read.map(\.score).max() ?? 0
            let likenesses = Resemblance.toBest(
                among: zip(read, scored).map { ($0.score, Words.beginnings(in: $1.text)) })
            for number in read.indices {
                read[number].score += Self.resemblanceWorth * doubt * top * likenesses[number]
            }
        }
        return Ranking.sorted(read, then: shortlist.dropFirst(Self.mostRead))
    }

    private static func add(
        _ postings: [Posting], ofTerm number: Int, weight: Double, to pages: [Page], in all: inout [Page]
    ) {
        all.removeAll(keepingCapacity: true)
        var next = 0
        for posting in postings {
            while next < pages.count && pages[next].id < posting.row {
                all.append(pages[next])
                next += 1
            }
            var page = Page(id: posting.row)
            if next < pages.count && pages[next].id == posting.row {
                page = pages[next]
                next += 1
            }
            page.score += Float(weight * Relevance.saturated(Double(posting.count)))
            page.terms.insert(TermSet(term: number))
            all.append(page)
        }
        all += pages[next...]
    }
}
