import LibraryStore
import Model

/// Puts hits from different sources in one order.
///
/// Names come first. The rest go by relevance, but each further hit from the same book counts for less, so that one
/// long manual cannot crowd everything else off the first screen. Pages that match only by their margins come last.
enum Ranking {
    struct Entry {
        let item: Int
        let page: Int?
        fileprivate var score: Double
        /// Then `item` is the id of a heard song.
        var isHeard: Bool = false
    }

    /// What the least relevant hit scores, where the most relevant scores 1.
    private static let floor: Double = 0.3
    /// Above any score of lyrics or pages.
    private static let nameScore: Double = 10

    /// The best `count`. No book can supply more than that, so the rest of its pages are not compared with the others.
    static func best(_ count: Int, items: [ItemMatch], heard: [Int], pages: [PageMatch]) -> [Entry] {
        func entries(_ evidence: ItemMatch.Evidence) -> [Entry] {
            items.filter { $0.evidence == evidence }.map { Entry(item: $0.id, page: nil, score: $0.relevance) }
        }
        var all = entries(.name).map { Entry(item: $0.item, page: nil, score: nameScore + $0.score) }
        all += fading(heard.map { Entry(item: $0, page: nil, score: 1, isHeard: true) }, by: 0.25)
        all += fading(entries(.lyrics), by: 0.15)
        all += fading(entries(.other).map { Entry(item: $0.item, page: nil, score: 1) }, by: 0.5)
        var last: [Entry] = []
        for (book, pages) in Dictionary(grouping: pages, by: \.book).sorted(by: { $0.key < $1.key }) {
            func hits(needingMargins: Bool) -> [Entry] {
                pages.filter { $0.needsMargins == needingMargins }.map {
                    Entry(item: book, page: $0.page, score: $0.relevance)
                }
            }
            all += fading(hits(needingMargins: false), by: 1).prefix(count)
            last += fading(hits(needingMargins: true), by: 1).prefix(count)
        }
        return Array([all, last].flatMap { $0.sorted { $0.score > $1.score } }.prefix(count))
    }

    /// Best first, each scoring less for every one before it.
    private static func fading(_ entries: [Entry], by rate: Double) -> [Entry] {
        entries.sorted { $0.score > $1.score }.enumerated().map { position, entry in
            var faded = entry
            faded.score = (floor + (1 - floor) * entry.score) / (1 + rate * Double(position))
            return faded
        }
    }
}
