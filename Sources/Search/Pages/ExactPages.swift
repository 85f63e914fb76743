import Database
import Model
import Support
import TextStore

/// The pages that have every term just as it was typed.
///
/// A page counts together with its book: a word that the book's title, authors or tags hold need not be on the page,
/// provided that some other word is.
struct ExactPages {
    private struct Page {
        let id: Int
        var score: Double = 0
        var isInText: Bool = false
        var needsMargins: Bool = false
        /// The terms that its book's names hold.
        var named: TermSet = []
    }

    /// So many of the best are read, to see how close their words stand and how long they are.
    private static let mostRead: Int = 60
    private static let titleBonus: Double = 1.25
    /// The words must be so much of a heading for the page to be about them.
    private static let leastShareOfHeading: Double = 0.25

    private let terms: [SoughtTerm]
    private let searched: SearchedPages
    private var pages: [Page] = []

    var count: Int { pages.count }
    /// In order.
    var ids: [Int] { pages.map(\.id) }

    init(of terms: [SoughtTerm], in searched: SearchedPages) throws {
        self.terms = terms
        self.searched = searched
        /// The books whose names hold every term so far, so that any of their pages may yet come in. Nil for all.
        var open: [Bool]?
        for (number, term) in terms.enumerated() where !pages.isEmpty || open?.contains(true) != false {
            let named = try searched.booksNamed(by: term.text)
            try narrow(to: number, named: named, admitting: open)
            open = open.map { zip($0, named).map { $0 && $1 } } ?? named
        }
    }

    /// The best `count`, in order. Asking for more never changes the order of the first.
    func best(_ count: Int, headings: HeadingMatches) throws -> [Ranked] {
        guard !pages.isEmpty else { return [] }
        let telling = TermSet(tellingAmong: terms)
        let needsWholeHeading = terms.allSatisfy(\.isFunctionWord)
        var headings = headings.cursor
        let rough: [Ranked] = pages.map { page in
            let heading = headings.find(page.id)?.match
            var ranked = Ranked(.page(page.id), .text, score: page.score * (page.named.isEmpty ? 1 : Self.titleBonus))
            if page.needsMargins || !page.isInText {
                ranked.tier = .margin
            } else if let heading, heading.terms.union(page.named).isSuperset(of: telling),
                heading.share >= (needsWholeHeading ? 1 : Self.leastShareOfHeading),
                heading.fit == 1 || !searched.isList(page.id)
            {
                ranked = Ranked(.page(page.id), .heading, score: heading.fit)
            } else if searched.isList(page.id) {
                ranked.tier = .list
            }
            return ranked
        }
        let shortlist = Ranking.best(max(count, Self.mostRead), spreadOverBooks: rough)
        return Ranking.fadedByBook(
            try rescored(shortlist.prefix(Self.mostRead)), then: shortlist.dropFirst(Self.mostRead))
    }

    /// With scores from 0 to a little over 1.
    private func rescored(_ shortlist: ArraySlice<Ranked>) throws -> [Ranked] {
        let weights = terms.map {
            Relevance.weight(of: $0, onPages: searched.frequency(of: $0.text), among: searched.pageCount)
        }
        var relevance = PageRelevance(Relevance(terms: terms, weights: weights), in: searched)
        let scores = try shortlist.map { try $0.tier == .margin ? 0 : relevance.score(ofPage: $0.pageID).score.value }
        let best = max(scores.max() ?? 0, .leastNormalMagnitude)
        return zip(shortlist, scores).map { rough, score in
            let isNamed = pages[safe: pages.partitioningIndex { $0.id >= rough.pageID }]?.named.isEmpty == false
            var ranked = rough
            ranked.score = score / best * (isNamed ? Self.titleBonus : 1)
            // Among headings, the text only decides between those that fit alike.
            if rough.tier == .heading { ranked.score = rough.score + ranked.score / 50 }
            return ranked
        }
    }

    private mutating func narrow(to number: Int, named: [Bool], admitting open: [Bool]?) throws {
        let term = terms[number]
        let inText = try searched.postings(of: term.text, counting: term.isTelling)
        let inMargins = try searched.marginPostings(of: term.text).map { Posting(row: $0.row, count: 0) }
        let weight = Relevance.weight(of: term, onPages: searched.frequency(of: term.text), among: searched.pageCount)
        let holding = inText.merged(with: inMargins)
        let earlier = TermSet(rawValue: (1 << number) &- 1)
        var kept: [Page] = []
        kept.reserveCapacity(open == nil ? holding.count : pages.count)
        func keep(_ page: Page, count: Float?) {
            let isNamed = searched.place(ofPage: page.id).map { named[$0] } == true
            guard count != nil || isNamed else { return }
            var page = page
            if isNamed { page.named.insert(TermSet(term: number)) }
            if let count, count > 0 {
                page.isInText = true
                page.score += weight * Relevance.saturated(Double(count))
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
                keep(Page(id: posting.row, named: earlier), count: posting.count)
            }
        }
        for page in rest { keep(page, count: nil) }
        pages = kept
    }
}
