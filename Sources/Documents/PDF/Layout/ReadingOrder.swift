import Support
import TextTools

extension String {
    private static let brackets: [Unicode.Scalar: Unicode.Scalar] = ["(": ")", "[": "]", "{": "}", "«": "»"]

    /// A quick look at the first bytes of its letters.
    var mayHoldRightToLeft: Bool { utf8.contains { $0 &- 0xD6 < 0x0A } }

    var isMostlyRightToLeft: Bool {
        unicodeScalars.count(where: \.isRightToLeft) > unicodeScalars.count(where: \.isLeftToRight)
    }

    /// From letters as they stand from left to right: runs of Hebrew and Arabic are turned round.
    /// - Parameter isRightToLeft: The direction of the line as a whole.
    func inReadingOrder(isRightToLeft: Bool) -> String {
        var scalars = Array(unicodeScalars)
        if isRightToLeft {
            Self.turn(&scalars, in: scalars.indices)
        } else {
            for run in scalars.indices.split(whereSeparator: { scalars[$0].isLeftToRight }) {
                guard let first = scalars[run].firstIndex(where: \.isRightToLeft),
                    let last = scalars[run].lastIndex(where: \.isRightToLeft)
                else { continue }
                Self.turn(&scalars, in: first..<last + 1)
            }
        }
        var text = ""
        for (scalar, next) in zip(scalars, scalars.dropFirst() + [" "]) {
            text.unicodeScalars.append(scalar)
            let changesScript = scalar.isRightToLeft != next.isRightToLeft
            if changesScript && scalar.properties.isAlphabetic && next.properties.isAlphabetic { text += " " }
        }
        return text.withoutPresentationForms
    }

    /// Reverses a stretch, but for the numbers and the phrases of other scripts in it.
    private static func turn(_ scalars: inout [Unicode.Scalar], in range: Range<Int>) {
        scalars[range].reverse()
        var kept: [Range<Int>] = []
        for run in range.split(whereSeparator: { scalars[$0].isRightToLeft }) {
            var numbers = run
            // A number after a Latin word is read with it.
            if let last = scalars[run].lastIndex(where: \.isLeftToRight),
                let first = scalars[run].firstIndex(where: { $0.isLeftToRight || $0.isNumeral })
            {
                let end = scalars[last..<run.upperBound].firstIndex { !$0.isLeftToRight && !$0.isNumeral }
                let phrase = withBrackets(first..<(end ?? run.upperBound), of: scalars[run])
                kept.append(phrase)
                numbers = phrase.upperBound..<run.upperBound
            }
            for word in numbers.split(whereSeparator: { scalars[$0] == " " }) {
                guard let first = scalars[word].firstIndex(where: \.isNumeral),
                    let last = scalars[word].lastIndex(where: \.isNumeral)
                else { continue }
                kept.append((first > word.lowerBound && scalars[first - 1] == "%" ? first - 1 : first)..<last + 1)
            }
        }
        mendBrackets(in: &scalars, at: range.filter { index in !kept.contains { $0.contains(index) } })
        for run in kept { scalars[run].reverse() }
    }

    /// Takes in the end of `f(x)`, which stands first in the reversed text.
    private static func withBrackets(_ phrase: Range<Int>, of run: ArraySlice<Unicode.Scalar>) -> Range<Int> {
        guard phrase.lowerBound > run.startIndex,
            let pair = brackets.first(where: { $0.value == run[phrase.lowerBound - 1] }),
            run[phrase].count(where: { $0 == pair.key }) > run[phrase].count(where: { $0 == pair.value })
        else { return phrase }
        return phrase.lowerBound - 1..<phrase.upperBound
    }

    /// Some files name a bracket by its meaning and others by its shape. The spaces around it tell which.
    private static func mendBrackets(in scalars: inout [Unicode.Scalar], at indices: [Int]) {
        for (opening, closing) in brackets {
            let places = indices.filter { scalars[$0] == opening || scalars[$0] == closing }
            let votes = places.reduce(0) { votes, index in
                let isWordBefore = scalars[safe: index - 1]?.isOfWord == true
                guard isWordBefore != (scalars[safe: index + 1]?.isOfWord == true) else { return votes }
                return votes + (isWordBefore == (scalars[index] == opening) ? 1 : -1)
            }
            guard votes > 0 else { continue }
            for index in places { scalars[index] = scalars[index] == opening ? closing : opening }
        }
    }
}

extension Unicode.Scalar {
    fileprivate var isRightToLeft: Bool { Glyph.isRightToLeft(value) }
    fileprivate var isLeftToRight: Bool { !isRightToLeft && properties.isAlphabetic }
    fileprivate var isNumeral: Bool { properties.numericType != nil }
}
