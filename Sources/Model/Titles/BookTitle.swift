import Support
import TextTools

/// A title in folded words, taken apart: `The Tides, Vol. II: A Guide, 2nd Edition (Low Water, #3) [1920-1925]`.
package struct BookTitle {
    /// `tides`
    package private(set) var main: [String] = []
    /// `guide`. What stands in brackets is no part of it.
    package private(set) var subtitle: [String] = []
    /// `2nd edition`, unless it is in brackets.
    package private(set) var edition: [String] = []
    /// 2
    package private(set) var volume: Numeral?
    /// 3
    package private(set) var seriesIndex: Numeral?
    /// 1920 and 1925. Those of an edition are not among them.
    package private(set) var bracketNumerals: [Numeral] = []
    private var subtitleNumerals: [Numeral] = []

    package init(_ text: String) {
        let bytes: [UInt8] = Array(text.utf8)
        let bracket: Int = Self.start(ofAny: Self.brackets, in: bytes[...]) ?? bytes.count
        let colon: Int = Self.start(ofAny: Self.separators, in: bytes[..<bracket]) ?? bracket
        main = read(bytes[..<colon]).withoutFillers
        if colon < bracket { readSubtitle(bytes[colon..<bracket]) }
        if bracket < bytes.count { readBrackets(bytes[bracket...]) }
        if main.isEmpty { swap(&main, &subtitle) }
        if main.isEmpty { main = [text.folded] }
    }

    /// Equal for equal main titles, wherever their words are parted: `Don't`, `Dont`, `Don_t`.
    package var key: UInt64 {
        main.reduce(QuickHash.empty) { hash, word in
            word.utf8.reduce(word.utf8.first?.isDigit == true ? QuickHash.adding(hash, 0x20) : hash, QuickHash.adding)
        }
    }

    /// Whether their numbers differ, as in `Tides 1` and `Tides 2`, or in `Tides (1920)` and `Tides: Diaries of 1921`.
    package func isNumbered(otherThan other: BookTitle) -> Bool {
        if Numeral.differ(subtitleNumerals, other.subtitleNumerals)
            || Numeral.differ(
                bracketNumerals.nonEmpty ?? subtitleNumerals, other.bracketNumerals.nonEmpty ?? other.subtitleNumerals)
                && !isBracketAllThatDiffers(from: other)
        {
            return true
        }
        guard main != other.main, main.count == other.main.count else { return false }
        let pairs: [(Numeral?, Numeral?)] = zip(main, other.main).filter { $0 != $1 }.map {
            (Numeral(word: $0), Numeral(word: $1))
        }
        return pairs.allSatisfy { $0 != nil && $1 != nil } && pairs.contains { $0 != $1 }
    }

    /// `Tides: 50 Walks (Coasts 2)` may be `Tides: 50 Walks`.
    private func isBracketAllThatDiffers(from other: BookTitle) -> Bool {
        bracketNumerals.isEmpty != other.bracketNumerals.isEmpty && subtitleNumerals == other.subtitleNumerals
    }

    private static let brackets: [[UInt8]] = [" (", " [", "（", "［", "【", "〔", "〈"].map { Array($0.utf8) }
    private static let separators: [[UInt8]] = [":", ";", " - ", " – ", "—", "：", ", or "].map { Array($0.utf8) }
    private static let openings: Set<Unicode.Scalar> = Set("([（［【〔〈".unicodeScalars)
    private static let closings: Set<Unicode.Scalar> = Set(")]）］】〕〉".unicodeScalars)

    private static func start(ofAny marks: [[UInt8]], in bytes: ArraySlice<UInt8>) -> Int? {
        bytes.indices.dropFirst().first { index in
            // No mark is a plain space between two words, which is most of what is no letter.
            !bytes[index].isASCIILetterOrDigit
                && !(bytes[index] == 0x20 && bytes[safe: index + 1]?.isASCIILetterOrDigit == true)
                && marks.contains { $0[0] == bytes[index] && bytes[index...].starts(with: $0) }
        }
    }

    /// Returns the words that tell of neither volume nor edition.
    private mutating func read(_ bytes: ArraySlice<UInt8>) -> TitleWords {
        var part: TitleWords = TitleWords(bytes)
        edition += part.takeEdition()
        if volume == nil { volume = part.takeVolume() }
        return part
    }

    private mutating func readSubtitle(_ bytes: ArraySlice<UInt8>) {
        let part: TitleWords = read(bytes)
        let words: [String] = part.withoutFillers
        let numerals: [Numeral] = part.numerals
        // `Tides: X` is a volume, but a small letter alone is hardly a number.
        if volume == nil, words.count == 1, let number = numerals.first, !number.isOrdinal,
            words[0].utf8.count > 1 || !bytes.contains(where: { (0x61...0x7A).contains($0) })
        {
            volume = number
            return
        }
        subtitle += words
        subtitleNumerals += numerals
    }

    /// What stands between and after them continues the subtitle.
    private mutating func readBrackets(_ bytes: ArraySlice<UInt8>) {
        var inside: [UInt8] = []
        var outside: [UInt8] = []
        var depth: Int = 0
        for scalar in String(decoding: bytes, as: UTF8.self).unicodeScalars {
            if Self.openings.contains(scalar) { depth += 1 }
            if depth > 0 { inside += scalar.utf8 } else { outside += scalar.utf8 }
            guard depth > 0, Self.closings.contains(scalar) else { continue }
            depth -= 1
            guard depth == 0 else { continue }
            readBracket(inside[...])
            inside = []
            outside.append(0x20)
        }
        if !inside.isEmpty { readBracket(inside[...]) }
        if outside.contains(where: { $0 != 0x20 }) { readSubtitle(outside[...]) }
    }

    /// `(Low Water, #3)` and `(Low Water Book 3)` are a place in a series, and `(Part 2)` is a volume.
    private mutating func readBracket(_ bytes: ArraySlice<UInt8>) {
        if let sign = bytes.firstIndex(of: UInt8(ascii: "#")), seriesIndex == nil {
            let digits: ArraySlice<UInt8> = bytes[sign...].dropFirst().prefix { $0.isDigit || $0.equals(".") }
            seriesIndex = Double(String(decoding: digits, as: UTF8.self)).map(Numeral.init)
            if seriesIndex != nil { return }
        }
        var part: TitleWords = TitleWords(bytes)
        _ = part.takeEdition()
        bracketNumerals += part.numerals
        guard volume == nil, let number = part.takeVolume() else { return }
        if part.withoutFillers.isEmpty { volume = number } else { seriesIndex = seriesIndex ?? number }
    }
}
