import Database
import Model

/// The headings and contents entries that hold words of a search.
struct HeadingMatches {
    struct Match: Keyed {
        /// Its page.
        fileprivate(set) var key: Int = 0
        var terms: TermSet = []
        /// How many of its words are the query's, with other forms counting a little less.
        fileprivate var wordCount: Double = 0
        /// How much of the heading is the query's words, from 0 to 1.
        fileprivate(set) var share: Double = 0
        /// 1 for an entry of the contents that is just what was typed.
        fileprivate(set) var fit: Double = 0
    }

    private static let otherFormWorth: Double = 0.9
    /// Large or bold type is only a guess at a heading, and the contents are the author's word.
    private static let unlistedWorth: Double = 0.95

    /// By page, in order, the one that fits best.
    let best: [Match]

    init(of terms: [SoughtTerm], in pages: SearchedPages) throws {
        let table = pages.index.headingTable
        var matches: [Int: Match] = [:]
        for (number, term) in terms.prefix(TermSet.capacity).enumerated() where term.isTelling || !matches.isEmpty {
            let own = try table.postings(of: term.text.fullTextExpression, counting: false)
            let others = try term.forms.flatMap { form in
                try table.postings(of: form.word.asPhrase, counting: false)
                    .filter { pages.isIn(form, page: HeadingID(row: $0.row).page) }
            }
            for (postings, worth) in [(own, Double(term.text.words.count)), (others, Self.otherFormWorth)] {
                for posting in postings {
                    guard var match = matches[posting.row] ?? (term.isTelling ? Match() : nil),
                        match.terms.insert(TermSet(term: number)).inserted
                    else { continue }
                    match.wordCount += worth
                    matches[posting.row] = match
                }
            }
        }
        let typedCount = Double(terms.reduce(0) { $0 + $1.text.words.count })
        var best: [Match] = []
        for (row, found) in matches.sorted(by: { $0.key < $1.key }) {
            let id = HeadingID(row: row)
            var match = found
            match.key = id.page
            match.share = min(1, match.wordCount / Double(id.length))
            match.fit = match.share * match.wordCount / typedCount * (id.isEntry ? 1 : Self.unlistedWorth)
            if best.last?.key != id.page {
                best.append(match)
            } else if match.fit > best[best.count - 1].fit {
                best[best.count - 1] = match
            }
        }
        self.best = best
    }
}
