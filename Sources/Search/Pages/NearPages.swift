import Database
import Model
import Support
import TextTools

/// The pages that have the telling terms in other forms, or only some of them.
struct NearPages {
    private struct Page {
        let id: Int
        var score: Double = 0
        var terms: TermSet = []
    }

    /// So many of the best are read, to see how their words stand.
    private static let mostRead: Int = 100
    /// Of a term's weight, for a word that is in the book's names and not on the page.
    private static let namedWorth: Double = 0.5
    private static let resemblanceWorth: Double = 0.7
    /// Where some passage holds this much of the query, resemblance has no say. It has all of it 0.2 lower.
    private static let sureRecall: Double = 0.9
    private static let fewestCompared: Int = 20
    /// A heading that is so nearly the whole query comes before any text.
    private static let fitOfTitle: Double = 0.75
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

    /// All of them, with a first score that needs no page to be read.
    /// - Parameter exact: The pages to leave out, in order.
    func all(weights: [Double], headings: HeadingMatches, without exact: [Int]) throws -> [Candidate] {
        var pages: [Page] = []
        for (number, list) in postings.enumerated().sorted(by: { $0.element.count < $1.element.count }) {
            pages = Self.adding(list, ofTerm: number, weight: weights[number], to: pages)
        }
        let telling = TermSet(tellingAmong: terms)
        // The contents may call a page what it does not say itself, as in a scan.
        let titled = headings.best.filter { $0.match.terms.isSuperset(of: telling) && searched.isAllowed($0.page) }
        pages = Self.adding(
            titled.map { Posting(row: $0.page, count: 0) }, ofTerm: TermSet.capacity, weight: 0, to: pages)
        guard !pages.isEmpty else { return [] }
        let required = TermSet(postings.indices.filter { terms[$0].isRequired }.map(TermSet.init(term:)))
        var named: [TermSet] = []
        for number in postings.indices {
            let flags = try searched.booksNamed(by: terms[number].text)
            if named.isEmpty { named = Array(repeating: [], count: flags.count) }
            for place in flags.indices where flags[place] { named[place].insert(TermSet(term: number)) }
        }
        var exact = SortedCursor(exact, key: { $0 })
        var headings = headings.cursor
        return pages.compactMap { page in
            guard exact.find(page.id) == nil, let place = searched.place(ofPage: page.id) else { return nil }
            let heading = headings.find(page.id)?.match ?? HeadingMatches.Match()
            let held = page.terms.union(named[place]).union(heading.terms)
            guard held.isSuperset(of: required) else { return nil }
            let bonus =
                named[place].subtracting(page.terms).sum(of: weights) * Self.namedWorth
                + heading.terms.sum(of: weights) * heading.fit * Self.headingWorth
            var tier: Ranked.Tier = searched.isList(page.id) ? .list : held.isSuperset(of: telling) ? .text : .partial
            if tier == .text && heading.terms.isSuperset(of: telling) && heading.fit >= Self.fitOfTitle {
                tier = .heading
            }
            return Candidate(ranked: Ranked(.page(page.id), tier, score: page.score + bonus), bonus: bonus)
        }
    }

    struct Candidate {
        var ranked: Ranked
        /// The part of its score that is for its headings and its book.
        let bonus: Double
    }

    /// The best `count`, in order. Asking for more never changes the order of the first.
    func best(_ count: Int, of candidates: [Candidate], weights: [Double]) throws -> [Ranked] {
        let shortlist = Ranking.best(max(count, Self.mostRead), of: candidates, by: \.ranked)
        var relevance = PageRelevance(Relevance(terms: terms, weights: weights), in: searched)
        let scored = try shortlist.prefix(Self.mostRead).map { try relevance.score(ofPage: $0.ranked.pageID) }
        var read: [Ranked] = zip(shortlist, scored).map { candidate, found in
            Ranked(candidate.ranked.subject, candidate.ranked.tier, score: found.score.value + candidate.bonus)
        }
        let doubt = min(1, (Self.sureRecall - (scored.map(\.score.recall).max() ?? 1)) * 5)
        if doubt > 0 && read.count >= Self.fewestCompared {
            let top = read.map(\.score).max() ?? 0
            let likenesses = Resemblance.toBest(
                among: zip(read, scored).map { ($0.score, Words.beginnings(in: $1.text)) })
            for number in read.indices {
                read[number].score += Self.resemblanceWorth * doubt * top * likenesses[number]
            }
        }
        return Ranking.sorted(read, then: shortlist.dropFirst(Self.mostRead).map(\.ranked))
    }

    private static func adding(_ postings: [Posting], ofTerm number: Int, weight: Double, to pages: [Page]) -> [Page] {
        var all: [Page] = []
        all.reserveCapacity(pages.count + postings.count)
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
            page.score += weight * Relevance.saturated(Double(posting.count))
            page.terms.insert(TermSet(term: number))
            all.append(page)
        }
        return all + pages[next...]
    }
}
