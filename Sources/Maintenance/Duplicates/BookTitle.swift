import Support
import TextTools

/// A title in folded words, taken apart: `The Tides, Vol. II: A Guide (Low Water, #3)`.
struct BookTitle {
    private static let fillers: Set<String> = ["the", "a", "an", "and"]
    private static let volumeWords: Set<String> = [
        "volume", "vol", "book", "bk", "part", "pt", "no", "number", "issue", "tome", "tomo", "band", "bd", "teil",
    ]
    private static let numerals: [String: Double] = [
        "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx",
        "one two three four five six seven eight nine ten eleven twelve",
    ].reduce(into: [:]) { numerals, row in
        for (index, word) in row.split(separator: " ").enumerated() { numerals[String(word)] = Double(index + 1) }
    }

    /// `tides`
    private(set) var main: [String] = []
    /// `guide`. What stands in brackets is no part of it.
    private(set) var subtitle: [String] = []
    /// 2
    private(set) var volume: Double?
    /// 3
    private(set) var seriesIndex: Double?

    init(_ text: String) {
        let bytes: [UInt8] = Array(text.utf8)
        let bracket: Int = Self.start(ofAny: Self.brackets, in: bytes[...]) ?? bytes.count
        let colon: Int = Self.start(ofAny: Self.separators, in: bytes[..<bracket]) ?? bracket
        main = takeVolume(from: bytes[..<colon])
        if colon < bracket { subtitle = takeVolume(from: bytes[colon..<bracket]) }
        if bracket < bytes.count { readBrackets(bytes[bracket...]) }
        if main.isEmpty { swap(&main, &subtitle) }
        if main.isEmpty { main = [text.folded] }
        if volume == nil, subtitle.count == 1, let number = subtitle.first.flatMap(Self.number) {
            volume = number
            subtitle = []
        }
    }

    /// Whether the two are alike but for their numbers, as `Tides 1` and `Tides 2` are.
    func isNumbered(otherThan other: BookTitle) -> Bool {
        guard main != other.main, main.count == other.main.count else { return false }
        let pairs: [(Double?, Double?)] = zip(main, other.main).filter { $0 != $1 }.map {
            (Self.number($0), Self.number($1))
        }
        return pairs.allSatisfy { $0 != nil && $1 != nil } && pairs.contains { $0 != $1 }
    }

    private static let brackets: [[UInt8]] = [" (", " ["].map { Array($0.utf8) }
    private static let separators: [[UInt8]] = [":", ";", " - ", " – ", "—", "：", ", or "].map { Array($0.utf8) }

    private static func start(ofAny marks: [[UInt8]], in bytes: ArraySlice<UInt8>) -> Int? {
        bytes.indices.dropFirst().first { index in
            // No mark is a plain space between two words, which is most of what is no letter.
            !bytes[index].isASCIILetterOrDigit
                && !(bytes[index] == 0x20 && bytes[safe: index + 1]?.isASCIILetterOrDigit == true)
                && marks.contains { $0[0] == bytes[index] && bytes[index...].starts(with: $0) }
        }
    }

    private static func number(_ word: String) -> Double? {
        word.utf8.allSatisfy(\.isDigit) ? Double(word) : numerals[word]
    }

    /// `(Low Water, #3)` is a place in a series, `(Part 2)` a volume, and anything else a remark.
    private mutating func readBrackets(_ bytes: ArraySlice<UInt8>) {
        guard let sign = bytes.firstIndex(of: UInt8(ascii: "#")) else {
            let known: Double? = volume
            let rest: [String] = takeVolume(from: bytes)
            if known == nil && !rest.isEmpty { swap(&volume, &seriesIndex) }
            return
        }
        let numeral: ArraySlice<UInt8> = bytes[sign...].dropFirst().prefix { $0.isDigit || $0.equals(".") }
        seriesIndex = Double(String(decoding: numeral, as: UTF8.self))
    }

    /// Returns the other words.
    private mutating func takeVolume(from bytes: ArraySlice<UInt8>) -> [String] {
        var words: [String] = Words.of(String(decoding: bytes, as: UTF8.self))
        if volume == nil,
            let index = words.indices.dropLast().last(where: {
                Self.volumeWords.contains(words[$0]) && Self.number(words[$0 + 1]) != nil
            })
        {
            volume = Self.number(words[index + 1])
            words.removeSubrange(index...index + 1)
        }
        // An `A` at the end is no article in `Plan A`.
        let last: [String] = words.last == "a" ? ["a"] : []
        words.removeAll { $0.utf8.count <= 3 && Self.fillers.contains($0) }
        return words + last
    }
}
