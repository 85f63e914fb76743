import Terminal
import TextTools

/// A status line that tells keys. As the screen narrows, those of the highest rank go first, and then the words.
struct KeyHints {
    typealias Hint = (key: String, meaning: String, rank: Int)

    var lead: String?
    let hints: [Hint]

    init(lead: String? = nil, _ hints: [Hint]) {
        self.lead = lead
        self.hints = hints
    }

    /// Whether the lead leaves room for the keys that matter most.
    func fits(within columns: Int) -> Bool { line(upToRank: 0).width < columns }

    func line(within columns: Int) -> StyledText {
        let ranks: [Int] = Set(hints.map(\.rank)).sorted(by: >)
        return ranks.lazy.map { line(upToRank: $0) }.first { $0.width < columns } ?? line(upToRank: 0, isBare: true)
    }

    private func line(upToRank rank: Int, isBare: Bool = false) -> StyledText {
        var line = StyledText(lead ?? "")
        for hint in hints where hint.rank <= rank {
            line.append(line.isEmpty ? "" : "  ")
            line.append(hint.key, .bold)
            line.append(isBare || hint.meaning.isEmpty ? "" : " " + hint.meaning)
        }
        return line
    }
}
