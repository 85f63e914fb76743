import Model
import Support
import TextTools

/// The sentence of a text that best answers a search.
struct Excerpt {
    /// A heading or a line of a song says too little alone, so what follows it is shown too.
    private static let shortestAlone: Int = 40
    private static let longest: Int = 600

    let sentence: Snippet
    private let text: String
    private let matches: [Highlighter.Match]
    private let lineBreak: String
    /// Of the sentence's first mark, in UTF-8 bytes.
    private let offset: Int
    /// The sum of the weights of its terms.
    let weight: Double

    /// Nil if no term is in the text.
    /// - Parameters:
    ///   - weights: For each term. One that weighs nothing is marked only beside another.
    ///   - prefersHeadings: Whether of sentences with the same terms the shortest is taken, and not the first.
    ///   - lineBreak: What stands between the text's lines when they are run together.
    init?(
        of text: String, by highlighter: Highlighter, weights: [Double], prefersHeadings: Bool = false,
        lineBreak: String = " "
    ) {
        self.text = text
        self.lineBreak = lineBreak
        matches = Self.telling(highlighter.matches(in: text), weights: weights)
        guard let firstMatch = matches.first, let lastMatch = matches.last else { return nil }
        let bytes = Array(text.utf8)
        let reach = firstMatch.range.lowerBound..<lastMatch.range.upperBound + Self.shortestAlone
        let bounds = [0] + Sentences.starts(in: text, around: reach) + [bytes.count]
        var best: (start: Int, end: Int, first: Highlighter.Match, weight: Double, score: Double)?
        var rest = matches[...]
        for (start, end) in zip(bounds, bounds.dropFirst()) {
            let own = rest.prefix { $0.range.lowerBound < end }
            rest = rest.dropFirst(own.count)
            guard let first = own.first, let last = own.last else { continue }
            var worths: [Int: Double] = [:]
            for match in own { worths[match.term] = max(worths[match.term] ?? 0, match.isOtherForm ? 0.9 : 1) }
            let weight = worths.sorted { $0.key < $1.key }.reduce(0) { $0 + weights[$1.key] * $1.value }
            let spread = worths.count > 1 ? Double(min(last.range.upperBound - first.range.lowerBound, 999)) : 0
            let score = weight * (1 - (prefersHeadings ? Double(min(end - start, 999)) : spread) / 100_000)
            if score > best?.score ?? -1 { best = (start, max(end, last.range.upperBound), first, weight, score) }
        }
        guard let best else { return nil }
        offset = best.first.range.lowerBound
        weight = best.weight
        let end = bounds.first { $0 >= best.end && $0 - best.start >= Self.shortestAlone } ?? bytes.count
        let divider = lineBreak == " " ? " · " : lineBreak
        sentence = Self.flat(bytes, best.start..<end, marking: matches, lineBreak: divider).fitted(to: Self.longest)
    }

    /// A line's worth of the text around the sentence's first mark.
    var passage: Snippet {
        let bytes = Array(text.utf8)
        let near = max(0, offset - 8 * Snippet.usualWidth)..<min(bytes.count, offset + 8 * Snippet.usualWidth)
        let before = matches.count { (near.lowerBound..<offset).contains($0.range.lowerBound) }
        return Self.flat(bytes, near, marking: matches, lineBreak: lineBreak).cut(
            to: Snippet.usualWidth, around: before)
    }

    /// Without those of no weight, unless they touch one that stays or there are no others.
    private static func telling(_ matches: [Highlighter.Match], weights: [Double]) -> [Highlighter.Match] {
        var isKept = matches.map { weights[$0.term] > 0 }
        guard isKept.contains(true) else { return matches }
        let pairs = zip(matches.indices, matches.indices.dropFirst()).filter {
            matches[$0].words.upperBound == matches[$1].words.lowerBound
        }
        for (first, second) in pairs where isKept[first] { isKept[second] = true }
        for (first, second) in pairs.reversed() where isKept[second] { isKept[first] = true }
        return zip(matches, isKept).filter(\.1).map(\.0)
    }

    /// A part of the text on one line, with single spaces.
    private static func flat(
        _ bytes: [UInt8], _ part: Range<Int>, marking matches: [Highlighter.Match], lineBreak: String
    ) -> Snippet {
        var flat: [UInt8] = []
        /// For each byte of the part, where it went.
        var places: [Int] = []
        flat.reserveCapacity(part.count)
        places.reserveCapacity(part.count)
        var gap: String?
        let start = bytes[part].firstIndex { $0 & 0xC0 != 0x80 } ?? part.upperBound
        let end = bytes[part.upperBound...].firstIndex { $0 & 0xC0 != 0x80 } ?? bytes.count
        for byte in bytes[start..<end] {
            if byte <= 0x20 { gap = byte == 0x0A ? lineBreak : gap ?? " " }
            if byte > 0x20, let space = gap {
                if !flat.isEmpty { flat += space.utf8 }
                gap = nil
            }
            places.append(flat.count)
            if byte > 0x20 { flat.append(byte) }
        }
        let marks: [Range<Int>] = matches.map(\.range).filter { (start..<end).contains($0.lowerBound) }.map {
            places[$0.lowerBound - start]..<min(flat.count, places[min($0.upperBound, end) - 1 - start] + 1)
        }
        return Snippet(text: String(decoding: flat, as: UTF8.self), marks: marks)
    }
}
