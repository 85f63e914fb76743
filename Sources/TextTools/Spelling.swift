package enum Spelling {
    /// The candidate that `word` is most likely a slip for, if any is near enough. The first wins a tie.
    package static func nearest(to word: String, among candidates: some Sequence<String>) -> String? {
        let typed = Array(word.unicodeScalars)
        var best: String?
        var allowed = typed.count <= 4 ? 1 : 2
        for candidate in candidates where abs(candidate.unicodeScalars.count - typed.count) <= allowed {
            let distance = distance(typed, Array(candidate.unicodeScalars))
            if distance <= allowed {
                best = candidate
                allowed = distance - 1
            }
        }
        return best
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
