import Model
import Support
import TextTools

extension Lyrics {
    /// When the line is sung that a search hit showed. Nil if there is no timing, or the hit was not in the words.
    /// - Parameter opening: The hit's words from its first match on, which may run into the next lines.
    func secondsToLine(matching terms: [Query.Text], opening: String?) -> Double? {
        let highlighter: Highlighter = Highlighter(terms)
        let words: [(text: String, line: Int)] = timedLines.enumerated().flatMap { number, line in
            Words.of(line.text).map { ($0, number) }
        }
        let wanted: [String] = Words.of(opening ?? "")
        let starts: [Int] =
            highlighter.matches(in: opening ?? "").isEmpty
            ? [] : words.indices.filter { words[$0...].lazy.map(\.text).starts(with: wanted) }.map { words[$0].line }
        func score(_ line: Int) -> Int { Set(highlighter.matches(in: timedLines[line].text).map(\.term)).count }
        let lines: [Int] = starts.uniqued().nonEmpty ?? timedLines.indices.filter { score($0) > 0 }
        // Of a chorus, the first time.
        return lines.map { (score: score($0), line: $0) }.min { ($1.score, $0.line) < ($0.score, $1.line) }
            .map { timedLines[$0.line].seconds }
    }
}
