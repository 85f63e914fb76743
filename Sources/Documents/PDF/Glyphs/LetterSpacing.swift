import Support

/// Takes out the spaces that poppler sees between letters that are set wide, as in `H A R B O U R`.
///
/// Letters that are really apart, as in `a b c`, have the same gaps as the words around them.
struct LetterSpacing {
    /// In heights. A narrower gap is no word space in any usual font.
    private static let narrowGap: Double = 0.2
    /// In heights. Letters that are further apart are cells.
    private static let widestGap: Double = 0.7
    /// Kerning draws a few letters together.
    private static let longestCluster: Int = 4

    /// One line.
    private let glyphs: [Glyph]
    /// Its runs that have no space in them.
    private let tokens: [Range<Int>]

    static func close(in glyphs: inout [Glyph]) {
        var changes: [(line: Range<Int>, closed: [Glyph])] = []
        var start = 0
        var signs = 0
        for index in 0...glyphs.count {
            if index == glyphs.count || glyphs[index].value == 0x0A {
                if signs >= 2, let closed = LetterSpacing(glyphs[start..<index]).closed {
                    changes.append((start..<index, closed))
                }
                start = index + 1
                signs = 0
            } else if index > start && areApart(glyphs[index - 1], glyphs[index]) {
                signs += 1
            } else if (index == start || glyphs[index - 1].value == 0x20)
                && (index + 1 == glyphs.count || glyphs[index + 1].value <= 0x20) && glyphs[index].isCased
            {
                signs += 1
            }
        }
        for (line, closed) in changes.reversed() { glyphs.replaceSubrange(line, with: closed) }
    }

    /// On a line of nothing but single letters, poppler gives gaps and no spaces.
    @inline(__always)
    private static func areApart(_ first: Glyph, _ second: Glyph) -> Bool {
        second.box.left - first.box.right > first.box.height * narrowGap && first.value > 0x20 && second.value > 0x20
    }

    private init(_ line: ArraySlice<Glyph>) {
        var glyphs: [Glyph] = []
        for glyph in line {
            if let last = glyphs.last, Self.areApart(last, glyph) { glyphs.append(.space) }
            glyphs.append(glyph)
        }
        self.glyphs = glyphs
        tokens = glyphs.indices.split { glyphs[$0].isSpace }
    }

    /// Nil if no word is set wide.
    private var closed: [Glyph]? {
        let spaces = Set(falseSpaces)
        guard !spaces.isEmpty else { return nil }
        var line = glyphs
        for space in spaces { line[space - 1].box.right = line[space + 1].box.left }
        return line.indices.filter { !spaces.contains($0) }.map { line[$0] }
    }

    private func isSingle(_ token: Int) -> Bool {
        tokens[token].count == 1 && glyphs[tokens[token].lowerBound].isCased
    }

    /// In heights. Infinite at the ends of the line, and where the two are not side by side.
    private func gap(before token: Int) -> Double {
        guard let left = tokens[safe: token - 1], let right = tokens[safe: token],
            right.lowerBound == left.upperBound + 1
        else { return .infinity }
        let first = glyphs[left.upperBound - 1].box
        let second = glyphs[right.lowerBound].box
        let height = max(1, first.height, second.height)
        let isBeside = second.left > first.right && abs(first.bottom - second.bottom) < height * 0.1
        return isBeside ? (second.left - first.right) / height : .infinity
    }

    private var falseSpaces: [Int] {
        let gaps = tokens.indices.dropFirst().filter { isSingle($0) && isSingle($0 - 1) }.map(gap)
            .filter { $0 < Self.widestGap }.sorted()
        guard let usual = gaps[safe: gaps.count / 2] else { return [] }
        let singles = tokens.indices.count(where: isSingle)
        let isAllSpaced =
            singles >= 4 && singles * 2 > tokens.count && tokens.allSatisfy { $0.count <= Self.longestCluster }
            && !glyphs[tokens[0].lowerBound..<tokens[tokens.count - 1].upperBound].contains(where: \.isOperator)
        let starts = tokens.indices.filter { gap(before: $0) > usual * (isAllSpaced ? 1.25 : 1.08) }
        let words = zip(starts, starts.dropFirst() + [tokens.count]).map { $0..<$1 }
        let spaced = words.filter { isSpacedWord($0, gap: usual) }
        return (isAllSpaced && !spaced.isEmpty ? words : spaced).flatMap { word in
            word.dropFirst().map { tokens[$0].lowerBound - 1 }
        }
    }

    private func isSpacedWord(_ word: Range<Int>, gap usual: Double) -> Bool {
        let singles = word.count(where: isSingle)
        let letters = word.flatMap { glyphs[tokens[$0]] }
        let isNarrow = usual < Self.narrowGap
        guard word.count >= 3, singles >= (isNarrow ? 2 : 3), singles * 2 >= word.count,
            word.allSatisfy({ tokens[$0].count <= Self.longestCluster }),
            letters.dropFirst().dropLast().allSatisfy({ $0.isCased || $0.isInWords }),
            // In a typewriter font, a space is as wide as a letter.
            !letters.allSatisfy({ abs($0.box.width - usual * $0.box.height) < 0.05 })
        else { return false }
        let values = letters.filter(\.isCased).map(\.value)
        let isAlphabet = zip(values, values.dropFirst()).allSatisfy { $0 < $1 && $1 - $0 <= 2 }
        let hasVowel = values.contains { $0 > 0x7F || "aeiouy".utf8.contains(UInt8($0 | 0x20)) }
        guard !isAlphabet, hasVowel else { return false }
        let wordGaps = (usual * 1.3)...(usual * 2 + 0.6)
        return isNarrow || [word.lowerBound, word.upperBound].contains { wordGaps.contains(gap(before: $0)) }
            || (values.count >= 5 && Set(values).count >= 4)
    }
}

extension Glyph {
    fileprivate var isOperator: Bool { value == 0x3D || value == 0x2B || (0x2190...0x22FF).contains(value) }
    /// A hyphen or an apostrophe.
    fileprivate var isInWords: Bool { value == 0x2D || value == 0x27 || value == 0x2019 }
}
