import Model
import Support

/// Signs that stand in or on a word and are no part of it: hyphens where it may be broken, and raised marks.
enum WordMarks {
    /// After these a raised digit is a power.
    private static let units: Set<String> = [
        "km", "cm", "mm", "dm", "ft", "mc", "dx", "dy", "dt", "ax", "bx", "cx", "sin", "cos", "tan",
    ]
    private static let hyphen: UInt32 = 0x2D
    private static let softHyphen: UInt32 = 0xAD

    /// Afterwards a soft hyphen is left only where a word was broken.
    static func settle(in glyphs: inout [Glyph]) {
        var edits: [(index: Int, glyphs: [Glyph])] = []
        var index = 0
        while index < glyphs.count {
            let value = glyphs[index].value
            var length = 1
            if value == softHyphen || value == 0xAC || value == 0x2E17 {
                edits.append((index, breakSign(at: index, in: glyphs)))
            } else if index > 0 && value > 0x20 && isRaised(glyphs[index], beside: glyphs[index - 1]) {
                let base = glyphs[index - 1]
                length = glyphs[index...].prefix { $0.value > 0x20 && isRaised($0, beside: base) }.count
                if isMark(index..<index + length, in: &glyphs) { edits.append((index, [.space, glyphs[index]])) }
            } else if value > 0x7F && Glyph.raisedDigits.contains(value) && isWord(before: index, in: glyphs) {
                edits.append((index, [.space, glyphs[index]]))
            } else if glyphs[index].isDigit && (index == 0 || glyphs[index - 1].value == 0x0A) {
                // The number that begins a footnote.
                let end = index + glyphs[index...].prefix(4).prefix(while: \.isDigit).count
                if let next = glyphs[safe: end], next.isCased, isRaised(glyphs[end - 1], beside: next) {
                    edits.append((end, [.space, next]))
                    length = end + 1 - index
                }
            }
            index += max(1, length)
        }
        guard !edits.isEmpty else { return }
        var edited: [Glyph] = []
        edited.reserveCapacity(glyphs.count + edits.count)
        var next = 0
        for edit in edits {
            edited += glyphs[next..<edit.index]
            edited += edit.glyphs
            next = edit.index + 1
        }
        edited += glyphs[next...]
        glyphs = edited
    }

    /// What stands for a soft hyphen, or for the `¬` or `⸗` that recognised text has in its place.
    private static func breakSign(at index: Int, in glyphs: [Glyph]) -> [Glyph] {
        let sign = glyphs[index]
        let printed = Glyph(value: hyphen, box: sign.box)
        let wordBreak = Glyph(value: PageText.wordBreak.value, box: sign.box)
        let followsLetters = index >= 2 && glyphs[index - 2..<index].allSatisfy(\.isCased)
        let endsLine = glyphs[safe: index + 1]?.value ?? 0x0A == 0x0A
        let isInWord = followsLetters && (1...2).allSatisfy { glyphs[safe: index + $0]?.isCased == true }
        guard sign.value == softHyphen else {
            if followsLetters && endsLine { return [printed] }
            return isInWord && sign.value == 0xAC ? [wordBreak] : [sign]
        }
        if endsLine { return [printed] }
        if sign.box.width < sign.box.height * 0.05 { return [] }
        // Some fonts give this code to their ordinary hyphen, so it is shown, and the word is found either way.
        return isInWord ? [printed, wordBreak] : [printed]
    }

    /// Some fonts have deep boxes, so a higher bottom is not enough.
    @inline(__always)
    private static func isRaised(_ glyph: Glyph, beside base: Glyph) -> Bool {
        let rise = base.box.bottom - glyph.box.bottom
        return rise > base.box.height * 0.2 && rise < base.box.height * 0.75 && base.value > 0x20
            && glyph.box.height < base.box.height * 1.01 && glyph.box.top < base.box.top + base.box.height * 0.08
            && glyph.box.left != base.box.left
    }

    /// Whether a space must divide the raised run from what is before it. Its digits are given their raised forms.
    private static func isMark(_ run: Range<Int>, in glyphs: inout [Glyph]) -> Bool {
        let base = glyphs[run.lowerBound - 1]
        guard base.value < 0x2190 || base.isWide,
            glyphs[run.lowerBound].box.left - base.box.right < base.box.height * 0.3
        else { return false }
        let isAfterWord = isWord(before: run.lowerBound, in: glyphs)
        guard glyphs[run.lowerBound].isDigit else {
            // A note's letter, and not the ending of `XIXe` or `Mme`.
            let word = glyphs[..<run.lowerBound].suffix(3)
            return run.count == 1 && glyphs[run.lowerBound].isCased && word.count == 3
                && word.allSatisfy { Unicode.Scalar($0.value)?.properties.isLowercase == true }
        }
        // TeX's prime is read as a nought.
        guard glyphs[run.lowerBound].value != 0x30, glyphs[run].allSatisfy({ !$0.isCased }) else { return false }
        for index in run where glyphs[index].isDigit {
            glyphs[index].value = Glyph.raisedDigits[Int(glyphs[index].value - 0x30)]
        }
        return isAfterWord
    }

    /// A word or a long number, and not a variable, a unit or the `10` of a power.
    private static func isWord(before index: Int, in glyphs: [Glyph]) -> Bool {
        let tail = glyphs[..<index].suffix(4).reversed().prefix { $0.isCased || $0.isDigit || $0.isMark }.reversed()
        let text = String(String.UnicodeScalarView(tail.compactMap { Unicode.Scalar($0.value) }))
        return tail.count >= (tail.allSatisfy(\.isCased) ? 2 : 3) && !units.contains(text)
    }
}
