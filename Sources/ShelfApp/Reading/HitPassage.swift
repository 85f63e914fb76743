import Model
import Support
import TextTools

/// Matches that stand close together in one block, with some words around them.
struct HitPassage {
    /// In scalars: how much is shown before the first match, and how far after it others still belong to it.
    private static let lead: Int = 40
    private static let reach: Int = 70

    let block: Int
    /// Of the first match, on its page.
    let offset: Int
    /// Every second one is a match.
    let pieces: [String]

    /// Those of a page that have most of the words.
    static func best(among matches: [Range<TextPoint>], in text: PageText, by words: Highlighter) -> [HitPassage] {
        var (rest, start, all): (ArraySlice<Range<TextPoint>>, Int, [HitPassage]) = (matches[...], 0, [])
        for (number, block) in text.blocks.enumerated() where !rest.isEmpty {
            let scalars: [Unicode.Scalar] = Array(block.text.unicodeScalars)
            let end: Int = start + scalars.count
            let marks: [Range<Int>] = rest.prefix { $0.lowerBound.offset <= end }.map { match in
                let last: Int = match.upperBound.page > match.lowerBound.page ? end : match.upperBound.offset
                return (match.lowerBound.offset - start..<last - start).clamped(to: 0..<scalars.count)
            }
            rest = rest.dropFirst(marks.count)
            var left: ArraySlice<Range<Int>> = marks[...]
            while let first = left.first?.lowerBound {
                let group: ArraySlice<Range<Int>> = left.prefix { $0.lowerBound <= first + reach }
                left = left.dropFirst(group.count)
                // The words around it may have matches of other passages.
                let near: ArraySlice<Range<Int>> = marks[max(0, group.startIndex - lead)...].prefix(
                    group.count + 3 * lead)
                let pieces: [String] = pieces(of: scalars, around: group, marking: near)
                all.append(HitPassage(block: number, offset: start + first, pieces: pieces))
            }
            start = end + 1
        }
        let counts: [Int] = all.map { Set(words.matches(in: $0.pieces.joined()).map(\.term)).count }
        // One that a page break has cut shows only a part of its match, and counts as one word.
        let most: Int = counts.max() ?? 0
        return zip(all, counts).filter { max(1, $1) >= most }.map(\.0)
    }

    private static func pieces(
        of scalars: [Unicode.Scalar], around group: ArraySlice<Range<Int>>, marking near: ArraySlice<Range<Int>>
    ) -> [String] {
        guard let first = group.first?.lowerBound, let last = group.last?.upperBound else { return [] }
        var from: Int = max(0, first - lead)
        var to: Int = min(scalars.count, max(last + lead, first + reach + lead))
        if from > 0, let space = scalars[from..<first].firstIndex(of: " ") { from = space + 1 }
        if to < scalars.count, let space = scalars[last..<to].lastIndex(of: " ") { to = space }
        let marks: [Range<Int>] = near.map { $0.clamped(to: from..<max(from, to)) }.filter { !$0.isEmpty }
        var at: Int = from
        var pieces: [String] = (marks.flatMap { [$0.lowerBound, $0.upperBound] } + [to]).map { edge in
            defer { at = max(at, edge) }
            return String(String.UnicodeScalarView(scalars[at..<max(at, edge)].filter { $0 != PageText.wordBreak }))
        }
        if from > 0 { pieces[0] = "…" + pieces[0] }
        if to < scalars.count || scalars.last == PageText.wordBreak { pieces[pieces.count - 1] += "…" }
        return pieces
    }
}
