import LibraryStore
import Model
import TextStore

/// Puts hits from different sources in one order.
///
/// Among exact hits, each further one from the same book counts for less, so that one long manual cannot crowd
/// everything else off the first screen.
enum Ranking {
    /// What the least relevant hit scores, where the most relevant scores 1.
    private static let floor: Double = 0.3
    /// While the scores are rough, a book's further pages fade slowly, so that its best is among those that are read.
    private static let roughFading: Double = 0.05

    /// The exact hits that are no pages.
    static func ranked(items: [ItemMatch], heard: [Int]) -> [Ranked] {
        func entries(_ evidence: ItemMatch.Evidence, _ tier: Ranked.Tier) -> [Ranked] {
            items.filter { $0.evidence == evidence }.map { Ranked(.item($0.id), tier, score: $0.relevance) }
        }
        return entries(.name, .name) + fading(heard.map { Ranked(.heard($0), .text, score: 1) }, by: 0.25)
            + fading(entries(.lyrics, .text), by: 0.15)
            + fading(entries(.other, .text).map { Ranked($0.subject, .text, score: 1) }, by: 0.5)
    }

    /// The first `count` in order. The earlier wins a tie.
    static func best(_ count: Int, of entries: some Sequence<Ranked>) -> [Ranked] {
        var best = Shortlist(of: count)
        for entry in entries { best.offer(entry) }
        return best.sorted()
    }

    /// - Parameter pages: In the order of their ids. Each comes back with its score as its `bonus`.
    static func best(_ count: Int, spreadOverBooks pages: some Sequence<Ranked>) -> [Ranked] {
        var best = Shortlist(of: count)
        var ofBook = Shortlist(of: count)
        var document = 0
        func finishBook() {
            ofBook.drain { position, page in
                var faded = page
                faded.bonus = page.score
                faded.score /= 1 + roughFading * Double(position)
                best.offer(faded)
            }
        }
        for page in pages where best.mayTake(page) {
            if PageID.document(of: page.pageID) != document { finishBook() }
            document = PageID.document(of: page.pageID)
            ofBook.offer(page)
        }
        finishBook()
        return best.sorted()
    }

    /// - Parameter rest: Pages that were not read. They follow in their order.
    static func fadedByBook(_ pages: [Ranked], then rest: some Collection<Ranked>) -> [Ranked] {
        let groups = Dictionary(grouping: pages) { [PageID.document(of: $0.pageID), Int($0.tier.rawValue)] }
        let faded = groups.sorted { $0.key.lexicographicallyPrecedes($1.key) }.flatMap { _, pages in
            // A heading that fits well is worth more than variety.
            fading(pages.sorted { $0.pageID < $1.pageID }, by: pages.first?.tier == .heading ? 0.1 : 1)
        }
        return sorted(faded, then: rest)
    }

    /// - Parameter rest: Pages that were not read. They follow in their order, with scores that go on falling.
    static func sorted(_ pages: [Ranked], then rest: some Collection<Ranked>) -> [Ranked] {
        let sorted = pages.sorted { $0.precedes($1) }
        let lowest = max(sorted.last?.score ?? floor, 0.001)
        return sorted
            + rest.enumerated().map { position, page in
                Ranked(
                    page.subject, page.tier, score: lowest * Double(pages.count) / Double(pages.count + position + 1))
            }
    }

    /// Best first, each scoring less for every one before it.
    private static func fading(_ entries: [Ranked], by rate: Double) -> [Ranked] {
        entries.sorted { $0.score > $1.score }.enumerated().map { position, entry in
            var faded = entry
            faded.score = (floor + (1 - floor) * entry.score) / (1 + rate * Double(position))
            return faded
        }
    }
}
