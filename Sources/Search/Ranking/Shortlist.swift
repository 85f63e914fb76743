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
