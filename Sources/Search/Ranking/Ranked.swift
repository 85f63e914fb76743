/// A hit that has a place in the order, and is not loaded yet.
struct Ranked {
    enum Subject {
        case item(Int)
        case heard(Int)
        /// A highlight or a bookmark.
        case note(Int)
        /// By its `PageID`.
        case page(Int)
    }

    /// No score lifts a hit above one of an earlier tier.
    enum Tier: UInt8 {
        /// A title, an author or an artist.
        case name
        /// What the user has highlighted or noted.
        case note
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
    /// What its first, rough ranking hands on to the second.
    var bonus: Double = 0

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

/// Keeps the best of many hits, without sorting them all. The earlier wins a tie.
struct Shortlist {
    private let capacity: Int
    private var kept: [Ranked] = []
    /// What a hit must beat.
    private var worst: Ranked?

    init(of capacity: Int) { self.capacity = capacity }

    func mayTake(_ hit: Ranked) -> Bool { worst.map(hit.precedes) != false }

    mutating func offer(_ hit: Ranked) {
        guard mayTake(hit) else { return }
        kept.append(hit)
        if kept.count / 2 > capacity { cut() }
    }

    mutating func sorted() -> [Ranked] {
        cut()
        return kept
    }

    /// Hands them over in order, with their positions, and starts afresh.
    mutating func drain(_ body: (Int, Ranked) -> Void) {
        cut()
        for (position, hit) in kept.enumerated() { body(position, hit) }
        kept.removeAll(keepingCapacity: true)
        worst = nil
    }

    private mutating func cut() {
        if kept.count > 1 { kept.sort { $0.precedes($1) } }
        guard kept.count > capacity else { return }
        kept.removeLast(kept.count - capacity)
        worst = kept.last
    }
}
