import Database
import Model
import Support
import TextStore

/// The pages that have every term just as it was typed.
///
/// A page counts together with its book: a word that the book's title, authors or tags hold need not be on the page,
/// provided that some other word is.
struct ExactPages {
    private struct Page: Keyed {
        let id: Int
        var score: Float = 0
        /// The terms that its book's names hold.
        var named: TermSet = []
        var isInText: Bool = false
        var needsMargins: Bool = false

        var key: Int { id }
    }

    /// So many of the best are read, to see how close their words stand and how long they are.
    private static let mostRead: Int = 60
    /// In the first ranking, a word of the book's names counts as one that the page is full of.
    private static let namedWorth: Double = 2
    private static let titleBonus: Double = 1.25
    /// The words must be so much of a heading for the page to be about them.
    private static let leastShareOfHeading: Double = 0.25

    private let terms: [SoughtTerm]
    private let searched: SearchedPages
    private var pages: [Page] = []
    /// The score of a page whose book's names hold every term so far.
    private var namedScore: Float = 0

    var count: Int { pages.count }
    /// In order.
    var ids: [Int] { pages.map(\.id) }

    init(of terms: [SoughtTerm], in searched: SearchedPages) throws {
        self.terms = terms
        self.searched = searched
        /// The books whose names hold every term so far, so that any of their pages may yet come in. Nil for all.
        var open: [Bool]?
        for (number, term) in terms.enumerated() where !pages.isEmpty || open?.contains(true) != false {
            var named = [Bool](repeating: false, count: searched.bookCount)
            for place in try searched.booksNamed(by: term.text) { named[place] = true }
            try narrow(to: number, named: named, admitting: open)
            open = open.map { zip($0, named).map { $0 && $1 } } ?? named
        }
    }

    /// The best `count`, in order. Asking for more never changes the order of the first.
    func best(_ count: Int, headings: HeadingMatches) throws -> [Ranked] {
        guard !pages.isEmpty else { return [] }
        let telling = TermSet(tellingAmong: terms)
        let needsWholeHeading = terms.allSatisfy(\.isFunctionWord)
        var headings = SortedCursor(headings.best)
        var lists = SortedCursor(searched.lists)
        let rough = pages.lazy.map { page -> Ranked in
            guard page.isInText, !page.needsMargins else { return Ranked(.page(page.id), .margin, score: 0) }
            let isList = lists.find(page.id) != nil
            if let heading = headings.find(page.id), heading.terms.union(page.named).isSuperset(of: telling),
                heading.share >= (needsWholeHeading ? 1 : Self.leastShareOfHeading), heading.fit == 1 || !isList
            {
                return Ranked(.page(page.id), .heading, score: heading.fit)
            }
            return Ranked(.page(page.id), isList ? .list : .text, score: Double(page.score))
        }
        let shortlist = Ranking.best(max(count, Self.mostRead), spreadOverBooks: rough)
        return Ranking.fadedByBook(
            try rescored(shortlist.prefix(Self.mostRead)), then: shortlist.dropFirst(Self.mostRead))
    }

    /// With scores from 0 to a little over 1. A word of a book's title is on most of its pages and tells them no more
    /// apart than `the` does, so such pages are scored without it, and only beside each other.
    private func rescored(_ shortlist: ArraySlice<Ranked>) throws -> [Ranked] {
        let weights = terms.map {
            Relevance.weight(of: $0, onPages: searched.frequency(of: $0.text), among: searched.pageCount)
        }
        let telling = TermSet(tellingAmong: terms)
        var relevance = PageRelevance(Relevance(terms: terms, weights: weights), in: searched)
        let named: [TermSet] = shortlist.map { pages.find($0.pageID)?.named.intersection(telling) ?? [] }
        let scores: [Double] = try zip(shortlist, named).map { page, named in
            page.tier == .margin
                ? 0 : try relevance.score(ofPage: page.pageID, ignoring: named == telling ? [] : named).score.value
        }
        let best = Dictionary(zip(named.map(\.rawValue), scores), uniquingKeysWith: max)
        return zip(shortlist, zip(named, scores)).map { rough, found in
            let share =
                found.1 / max(best[found.0.rawValue] ?? 0, .leastNormalMagnitude)
                * (found.0.isEmpty ? 1 : Self.titleBonus)
            // Among headings, the text only decides between those that fit alike.
            return Ranked(rough.subject, rough.tier, score: rough.tier == .heading ? rough.bonus + share / 50 : share)
        }
    }

    private mutating func narrow(to number: Int, named: [Bool], admitting open: [Bool]?) throws {
        let term = terms[number]
        let inText = try searched.postings(of: term.text, counting: term.isTelling)
        let inMargins = try searched.marginPostings(of: term.text).map { Posting(row: $0.row, count: 0) }
        let weight = Relevance.weight(of: term, onPages: searched.frequency(of: term.text), among: searched.pageCount)
        let holding = inText.merged(with: inMargins)
        let earlier = TermSet(rawValue: (1 << number) &- 1)
        let earlierScore = namedScore
        namedScore += Float(weight * Self.namedWorth)
        var kept: [Page] = []
        kept.reserveCapacity(open == nil ? holding.count : pages.count)
        func keep(_ page: Page, count: Float?) {
            let isNamed = searched.place(ofPage: page.id).map { named[$0] } == true
            guard count != nil || isNamed else { return }
            var page = page
            if isNamed {
                page.named.insert(TermSet(term: number))
                page.score += Float(weight * Self.namedWorth)
            }
            if let count, count > 0 {
                page.isInText = true
                page.score += Float(weight * Relevance.saturated(Double(count)) / (isNamed ? 10 : 1))
            } else if !isNamed {
                page.needsMargins = true
            }
            kept.append(page)
        }
        var rest = pages[...]
        for posting in holding {
            while let page = rest.first, page.id < posting.row {
                keep(page, count: nil)
                rest.removeFirst()
            }
            if rest.first?.id == posting.row {
                keep(rest.removeFirst(), count: posting.count)
            } else if open == nil || searched.place(ofPage: posting.row).map({ open?[$0] }) == true {
                keep(Page(id: posting.row, score: earlierScore, named: earlier), count: posting.count)
            }
        }
        for page in rest { keep(page, count: nil) }
        pages = kept
    }
}
