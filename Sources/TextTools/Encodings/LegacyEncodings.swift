/// Ranks the encodings that a text may be in, by how common the characters are that each would give.
/// ICU's own detector needs more text than a title or two.
enum LegacyEncodings {
    struct Guess {
        let encoding: String
        /// A little of the text, by which the user can tell whether the guess is right.
        let excerpt: String
    }

    private typealias Words = [ArraySlice<UInt8>]

    private static let sampledWords: Int = 500
    private static let sampledWordLength: Int = 200

    /// The best guess, and up to two that are nearly as good.
    static func guesses(for bytes: [UInt8]) -> [Guess] {
        let words = sample(of: bytes)
        let scores: [(encoding: String, score: Double)] = [
            ("Shift_JIS", pairScore(words, shiftJIS)), ("GBK", pairScore(words, gbk)),
            ("EUC-KR", pairScore(words, eucKR)), ("Big5", pairScore(words, big5)), ("EUC-JP", pairScore(words, eucJP)),
            ("windows-1251", cyrillicScore(words, "windows-1251")), ("KOI8-R", cyrillicScore(words, "KOI8-R")),
            ("windows-1250", centralEuropeanScore(words)),
        ]
        let ranked = scores.sorted { $0.score > $1.score }
        let threshold = max(0.3, (ranked.first?.score ?? 0) - 0.15)
        let excerpt = words.prefix(4).joined(separator: [0x20])
        return ranked.filter { $0.score >= threshold }.prefix(3).map { guess($0.encoding, Array(excerpt)[...]) }
    }

    static func iso2022JP(_ bytes: [UInt8]) -> [Guess] {
        [guess("ISO-2022-JP", bytes.drop { $0 != 0x1B }.prefix(sampledWordLength))]
    }

    private static func guess(_ encoding: String, _ bytes: ArraySlice<UInt8>) -> Guess {
        let text = Converter(encoding, isStrict: false)?.decode(bytes) ?? ""
        return Guess(encoding: encoding, excerpt: text.singleLine.truncated(to: 24))
    }

    /// Runs that reach outside ASCII, cut only at bytes that are never the second half of a character.
    private static func sample(of bytes: [UInt8]) -> Words {
        var words: Words = []
        var rest = bytes[...]
        while words.count < sampledWords, let high = rest.firstIndex(where: { $0 >= 0x80 }) {
            let start = rest[..<high].suffix(20).reversed().prefix { $0 >= 0x40 && $0.isASCIILetterOrDigit }.count
            let end = rest[high...].firstIndex { $0 < 0x40 } ?? rest.endIndex
            words.append(rest[(high - start)..<end].prefix(start + sampledWordLength))
            rest = rest[end...]
        }
        return words
    }

    private static func pairScore(_ words: Words, _ weight: (UInt8, UInt8) -> Double) -> Double {
        var total: Double = 0.0
        var count: Double = 0.0
        for var word in words {
            while let first = word.popFirst() {
                guard first >= 0x80 else { continue }
                total += word.popFirst().map { weight(first, $0) } ?? -1
                count += 1
            }
        }
        return total / max(1, count)
    }

    private static func shiftJIS(_ first: UInt8, _ second: UInt8) -> Double {
        (0x81...0x83).contains(first) ? 1 : (0x88...0x98).contains(first) ? 0.9 : 0
    }

    private static func gbk(_ first: UInt8, _ second: UInt8) -> Double {
        second >= 0xA1 && ((0xB0...0xD7).contains(first) || first == 0xA1 || first == 0xA3) ? 0.85 : 0.1
    }

    /// Its syllables lie within GBK's range, so a text that keeps to them is more likely Korean.
    private static func eucKR(_ first: UInt8, _ second: UInt8) -> Double {
        second >= 0xA1 && ((0xB0...0xC8).contains(first) || first == 0xA1) ? 0.87 : 0
    }

    private static func big5(_ first: UInt8, _ second: UInt8) -> Double {
        guard (0xA1...0xC6).contains(first), !(0x7F...0xA0).contains(second) else { return 0 }
        return second < 0x7F ? 0.9 : 0.8
    }

    private static func eucJP(_ first: UInt8, _ second: UInt8) -> Double {
        guard second >= 0xA1 else { return -1 }
        return first == 0xA4 || first == 0xA5 ? 1 : (0xB0...0xCF).contains(first) || first == 0xA1 ? 0.7 : 0
    }

    private static func cyrillicScore(_ words: Words, _ encoding: String) -> Double {
        let text = Converter(encoding, isStrict: false)?.decode(Array(words.joined(separator: [0x20]))[...]) ?? ""
        var total: Double = 0.0
        var count: Double = 0.0
        var previous: Unicode.Scalar = " "
        for letter in text.unicodeScalars {
            defer { previous = letter }
            guard !letter.isASCII else { continue }
            count += 1
            let isInWord = previous.properties.isAlphabetic
            if !(0x400..<0x460).contains(letter.value) || (isInWord && previous.isASCII) { continue }
            if letter.properties.isLowercase {
                total += "оеаинтсрвлкмдпу".unicodeScalars.contains(letter) ? 1 : 0.6
            } else {
                total += !isInWord ? 0.9 : previous.properties.isLowercase ? -1 : 0.5
            }
        }
        return total / max(1, count)
    }

    /// Accented letters stand alone among ASCII ones.
    private static func centralEuropeanScore(_ words: Words) -> Double {
        let latinWords = words.count(where: { word in word.count(where: { $0 < 0x80 }) * 2 >= word.count })
        return 0.75 * Double(latinWords) / Double(max(1, words.count))
    }
}
