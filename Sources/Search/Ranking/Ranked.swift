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
