import LibraryStore
import Model
import TextStore

/// A hit that has a place in the order, and is not loaded yet.
struct Ranked {
    enum Subject {
        case item(Int)
        case heard(Int)
        /// By its `PageID`.
        case page(Int)
    }

    /// No score lifts a hit above one of an earlier tier.
    enum Tier: UInt8 {
        /// A title, an author or an artist.
        case name
        /// A page where the words are a heading or an entry of the contents.
        case heading
        case text
        /// It has only some of the words.
        case partial
        /// A page of contents or of an index.
        case list
        /// It would not answer without its running heads or page number.
        case margin
    }

    let subject: Subject
    var tier: Tier
    var score: Double

    init(_ subject: Subject, _ tier: Tier, score: Double) {
        self.subject = subject
        self.tier = tier
        self.score = score
    }

    /// Of a near hit.
    var hasEveryWord: Bool { tier.rawValue <= Tier.text.rawValue }
    /// 0 unless it is a page.
    var pageID: Int { if case .page(let id) = subject { id } else { 0 } }

    func precedes(_ other: Ranked) -> Bool {
        tier == other.tier ? score > other.score : tier.rawValue < other.tier.rawValue
    }
}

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

    /// The first `count` in order, without sorting them all. The earlier wins a tie.
    static func best<Entry>(_ count: Int, of entries: [Entry], by rank: (Entry) -> Ranked) -> [Entry] {
        var kept: [Entry] = []
        var worst: Ranked?
        func cut() {
            kept.sort { rank($0).precedes(rank($1)) }
            kept.removeLast(max(0, kept.count - count))
        }
        for entry in entries where worst.map(rank(entry).precedes) != false {
            kept.append(entry)
            guard kept.count / 2 > count else { continue }
            cut()
            worst = kept.last.map(rank)
        }
        cut()
        return kept
    }

    /// - Parameter pages: In the order of their ids. They keep their scores.
    static func best(_ count: Int, spreadOverBooks pages: [Ranked]) -> [Ranked] {
        var faded: [(own: Double, faded: Ranked)] = []
        var rest = pages[...]
        while let first = rest.first {
            let document = PageID.document(of: first.pageID)
            let run = rest.prefix { PageID.document(of: $0.pageID) == document }
            rest = rest.dropFirst(run.count)
            guard run.count > 1 else {
                faded.append((first.score, first))
                continue
            }
            for (position, page) in best(count, of: Array(run), by: { $0 }).enumerated() {
                let score = page.score / (1 + roughFading * Double(position))
                faded.append((page.score, Ranked(page.subject, page.tier, score: score)))
            }
        }
        return best(count, of: faded, by: \.faded).map { Ranked($0.faded.subject, $0.faded.tier, score: $0.own) }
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
