import Database
import LibraryStore
import Model
import Support
import TextTools

/// The items whose names or lyrics have the telling terms in other forms, or only some of them.
///
/// Their language is not stored, so they are picked by how their words begin, and then read to see what they hold.
struct NearItems {
    private static let mostRead: Int = 60
    /// While picking, for a word that only begins as the term does.
    private static let beginningWorth: Float = 0.5

    private let terms: [SoughtTerm]
    private let library: Library
    /// For each telling term, the items that have it, and those that may.
    private let postings: [(sure: [Posting], all: [Posting])]

    /// - Parameter starts: What the forms of each term begin with.
    init(of terms: [SoughtTerm], starts: [String?], in library: Library) throws {
        self.terms = terms
        self.library = library
        postings = try zip(terms, starts).filter(\.0.isTelling).map { term, start in
            let tables = [library.itemWords, library.lyricWords]
            func holding(_ expression: String, in tables: [FullTextTable], worth: Float) throws -> [Posting] {
                [Posting](merging: try tables.map { try $0.postings(of: expression, counting: false) })
                    .map { Posting(row: $0.row, count: worth) }
            }
            let sure = try holding(term.correction?.asPhrase ?? term.text.fullTextExpression, in: tables, worth: 1)
            let alike = try start.map { try holding($0.asPhrase + " *", in: tables, worth: Self.beginningWorth) }
            return (sure, sure.merged(with: alike ?? []))
        }
    }

    func frequency(ofTerm number: Int) -> Int { postings[safe: number]?.sure.count ?? 0 }

    /// In no order.
    /// - Parameters:
    ///   - allowed: In order. Nil for all.
    ///   - marking: Gives the terms with the forms that they have in an item.
    func best(weights: [Double], among allowed: [Int]?, without exact: Set<Int>, marking: (Item) throws -> [Query.Text])
        throws -> [Ranked]
    {
        var scored = [Posting](
            merging: zip(postings, weights).map { found, weight in
                found.all.map { Posting(row: $0.row, count: min(1, $0.count) * Float(weight)) }
            })
        let required = zip(terms, postings).filter(\.0.isRequired).map { $1.sure.map(\.row) }
        for ids in required + (allowed.map { [$0] } ?? []) {
            var cursor = SortedCursor(ids)
            scored = scored.filter { cursor.find($0.row) != nil }
        }
        let picked = Ranking.best(
            Self.mostRead,
            of: scored.lazy.filter { !exact.contains($0.row) }.map {
                Ranked(.item($0.row), .text, score: Double($0.count))
            })
        let relevance = Relevance(terms: terms, weights: weights)
        return try picked.compactMap { entry in
            guard case .item(let id) = entry.subject, let item = try library.item(id) else { return nil }
            return rank(item, terms: try marking(item), by: relevance)
        }
    }

    private func rank(_ item: Item, terms texts: [Query.Text], by relevance: Relevance) -> Ranked? {
        let telling = TermSet(tellingAmong: terms)
        func held(_ matches: [Highlighter.Match]) -> TermSet {
            TermSet(matches.map { TermSet(term: $0.term) }).intersection(telling)
        }
        let highlighter = Highlighter(texts)
        let title = highlighter.survey(item.title)
        let named = held(title.matches + highlighter.matches(in: item.creators.joined(separator: " ")))
        let inLyrics = highlighter.matches(in: item.song?.lyrics.text ?? "")
        let all = named.union(held(inLyrics)).union(held(highlighter.matches(in: item.tags.joined(separator: " "))))
        guard !all.isEmpty else { return nil }
        let share = Double(title.matches.reduce(0) { $0 + $1.words.count }) / Double(max(1, title.wordCount))
        let score =
            relevance.score(inLyrics, length: 1).value + all.subtracting(held(inLyrics)).sum(of: relevance.weights)
            + held(title.matches).sum(of: relevance.weights) * share
        return Ranked(.item(item.id), named == telling ? .name : all == telling ? .text : .partial, score: score)
    }
}
