import Support
import TextTools

/// The songs in a row that could not be played. The first few are reported each, and the rest as a number.
struct SkippedSongs {
    private static let mostNamed: Int = 3

    /// Since a song last played to its end, or the user last chose one.
    private(set) var count: Int = 0
    /// Where the row began.
    private(set) var start: (entry: QueueEntry, seconds: Double)?
    /// Each is reported once, however often the queue comes round.
    private var reported: Set<Int> = []
    private var named: Int = 0
    private var unnamed: Int = 0
    private let announce: (String) -> Void

    init(announce: @escaping (String) -> Void) { self.announce = announce }

    /// So many that the fault is likelier the drive's than the files'.
    var isLongRow: Bool { count > Self.mostNamed }

    mutating func begin(at entry: QueueEntry?, seconds: Double) { start = start ?? entry.map { ($0, seconds) } }

    mutating func add(_ song: Int, obstacle: () -> (name: String, reason: String)) {
        count += 1
        guard reported.insert(song).inserted else { return }
        guard named < Self.mostNamed else {
            unnamed += 1
            return
        }
        named += 1
        let (name, reason) = obstacle()
        announce("Skipped \(name): \(reason).")
    }

    mutating func sumUp() {
        if unnamed > 0 { announce("Skipped \(unnamed.counted("more song")) that could not be played.") }
        unnamed = 0
    }

    mutating func endRow() {
        sumUp()
        count = 0
        named = 0
        start = nil
    }
}
