package enum Spelling {
    /// The candidate that `word` is most likely a slip for, if any is near enough. The first wins a tie.
    package static func nearest(to word: String, among candidates: some Sequence<String>) -> String? {
        allNearest(to: word, among: candidates).words.first
    }

    /// The candidates that are fewest slips away, in their order, if any are near enough.
    package static func allNearest(to word: String, among candidates: some Sequence<String>) -> (
        words: [String], slips: Int
    ) {
        let typed = Array(word.unicodeScalars)
        let letters = Self.letters(of: word)
        var best: [String] = []
        var allowed = typed.count <= 4 ? 1 : 2
        for candidate in candidates {
            // A slip adds at most one letter and drops at most one, which rules most words out quickly.
            let others = Self.letters(of: candidate)
            guard (others & ~letters).nonzeroBitCount <= allowed, (letters & ~others).nonzeroBitCount <= allowed,
                abs(candidate.unicodeScalars.count - typed.count) <= allowed
            else { continue }
            let distance = distance(typed, Array(candidate.unicodeScalars))
            if distance < allowed { best = [] }
            if distance <= allowed { best.append(candidate) }
            allowed = min(allowed, distance)
        }
        return (best, allowed)
    }

    private static func letters(of word: String) -> UInt64 {
        word.unicodeScalars.reduce(0) { $0 | 1 << UInt64($1.value % 64) }
    }

    /// Insertions, deletions, replacements and swaps of neighbours.
    private static func distance(_ first: [Unicode.Scalar], _ second: [Unicode.Scalar]) -> Int {
        var older: [Int] = []
        var previous = Array(0...second.count)
        for (row, letter) in first.enumerated() {
            var current: [Int] = [row + 1]
            current.reserveCapacity(second.count + 1)
            for (column, other) in second.enumerated() {
                var cost = min(previous[column + 1], current[column]) + 1
                cost = min(cost, previous[column] + (letter == other ? 0 : 1))
                if row > 0 && column > 0 && letter == second[column - 1] && first[row - 1] == other {
                    cost = min(cost, older[column - 1] + 1)
                }
                current.append(cost)
            }
            older = previous
            previous = current
        }
        return previous[second.count]
    }
}
