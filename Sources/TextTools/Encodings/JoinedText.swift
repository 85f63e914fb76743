/// A file joined from others, with some lines in a Latin encoding and some in that of another alphabet.
///
/// No one `--encoding` reads it, so each line gets its own.
struct JoinedText {
    private static let latin: Set<String> = ["windows-1250", "ISO-8859-2", "windows-1254", "windows-1257"]
    private static let otherAlphabets: Set<String> = [
        "windows-1251", "KOI8-R", "KOI8-U", "windows-1253", "ISO-8859-7", "windows-1255", "windows-1256",
    ]
    /// In these the second byte of a character may look like a Latin letter.
    private static let doubleByte: Set<String> = ["GBK", "Big5", "Shift_JIS", "EUC-JP", "EUC-KR"]
    /// Cyrillic and Greek letters that get typed into Latin words, and the other way round.
    private static let lookAlikes: Set<Unicode.Scalar> = Set("аеіорсухАВЕІКМНОРСТХοΑΒΕΖΗΙΚΜΝΟΡΤΥΧ".unicodeScalars)
    /// Short ones that Russian and Ukrainian put on Latin words. `й` and `и` are left out, being `é` and `è`.
    private static let endings: Set<String> = [
        "ы", "я", "ю", "ом", "ем", "ов", "ев", "ів", "ам", "ям", "ах", "ях", "ой", "ей", "ка",
    ]
    /// Ranking is slow, so later Latin lines go by their spelling alone.
    private static let mostRanked: Int = 200
    private static let sampleSize: Int = 1 << 16

    private let bytes: ArraySlice<UInt8>
    private let otherEncoding: String
    /// For Latin lines that are not Western.
    private let latinEncoding: String

    /// Nil unless there are evidently lines of both sorts.
    init?(_ bytes: ArraySlice<UInt8>) {
        var other: [UInt8] = []
        var latinLines: [ArraySlice<UInt8>] = []
        MixedText.forEachLine(of: bytes) { line, _ in
            guard String(validating: line, as: UTF8.self) == nil else { return }
            let weights: (latin: Int, other: Int) = Self.weights(of: line)
            if weights.other > weights.latin {
                other += line.prefix(max(0, Self.sampleSize - other.count))
            } else if weights.latin > 0, latinLines.count < Self.mostRanked, !MixedText.isPartlyUTF8(line) {
                latinLines.append(line.prefix(Self.sampleSize))
            }
        }
        guard !other.isEmpty, !latinLines.isEmpty, let guess = LegacyEncodings(other).guesses.first, guess.isPlausible,
            Self.otherAlphabets.contains(guess.encoding), let converter = Converter(guess.encoding, isStrict: false),
            latinLines.contains(where: { Self.mixesAlphabets(converter.decode($0) ?? "") })
        else { return nil }
        if let whole = LegacyEncodings(latinLines.joined() + other).guesses.first, whole.isPlausible,
            Self.doubleByte.contains(whole.encoding)
        {
            return nil
        }
        let foreign: [UInt8] = Array(latinLines.filter { !LegacyEncodings(Array($0)).isWestern }.joined())
        let best: LegacyEncodings.Guess? =
            foreign.isEmpty
            ? nil : LegacyEncodings(foreign).guesses.first { $0.isPlausible && Self.latin.contains($0.encoding) }
        guard foreign.isEmpty || best != nil else { return nil }
        self.bytes = bytes
        otherEncoding = guess.encoding
        latinEncoding = best?.encoding ?? LegacyEncodings.western
    }

    var decoded: DecodedText {
        var result: DecodedText = DecodedText(text: "")
        var readings: [String: (lines: LineNumbers, excerpt: String)] = [:]
        var converters: [String: Converter] = [:]
        var ranked: Int = 0
        MixedText.forEachLine(of: bytes) { line, number in
            if let valid = String(validating: line, as: UTF8.self) {
                result.text += valid
                return
            }
            let name: String = encoding(of: line, ranked: &ranked)
            if converters[name] == nil { converters[name] = Converter(name, isStrict: true) }
            guard !MixedText.isPartlyUTF8(line), let text = converters[name]?.decode(line) else {
                let words: (text: String, isDamaged: Bool) = MixedText.mending(line)
                result.text += words.text
                if words.isDamaged { result.damaged.add(number) }
                return
            }
            result.text += text
            readings[name, default: (LineNumbers(), Self.excerpt(of: text))].lines.add(number)
        }
        let parts: [String] = readings.sorted { $0.value.lines.first ?? 0 < $1.value.lines.first ?? 0 }.map {
            "\($0.value.lines) as \($0.key) (\($0.value.excerpt.quoted))"
        }
        result.doubts = [
            "It is in several encodings. Shelf read \(parts.joined(separator: "; ")). If that is wrong, `undo` it, "
                + "put the lines of each encoding in a file of their own, and name each with --encoding."
        ]
        return result
    }

    private func encoding(of line: ArraySlice<UInt8>, ranked: inout Int) -> String {
        let weights: (latin: Int, other: Int) = Self.weights(of: line)
        if weights.other > weights.latin { return otherEncoding }
        guard WesternSpelling.fits(Array(line)) else { return weights.latin == 0 ? otherEncoding : latinEncoding }
        guard latinEncoding != LegacyEncodings.western, ranked < Self.mostRanked else { return LegacyEncodings.western }
        ranked += 1
        let ranking: LegacyEncodings = LegacyEncodings(Array(line))
        return ranking.isWestern && ranking.guesses.first?.encoding != latinEncoding
            ? LegacyEncodings.western : latinEncoding
    }

    /// The bytes outside ASCII in words that have ASCII letters too, and in compounds and words of three or more that have none.
    private static func weights(of line: ArraySlice<UInt8>) -> (latin: Int, other: Int) {
        var weights: (latin: Int, other: Int) = (0, 0)
        for word in line.split(whereSeparator: { $0 < 0x80 && !$0.isLetter }) {
            let high: Int = word.count(where: { $0 >= 0x80 })
            if high < word.count && !isCompound(word, high: high) {
                weights.latin += high
            } else if word.count(where: { $0 >= 0xC0 }) >= 3 {
                weights.other += high
            }
        }
        return weights
    }

    /// `Pythonист` or `вебDesign`: a Latin word joined to more letters outside ASCII than Latin spelling puts in a row.
    private static func isCompound(_ word: ArraySlice<UInt8>, high: Int) -> Bool {
        // Turkish does end words in `ığı`.
        let dotlessI: UInt8 = 0xFD
        return high >= 3 && word.count - high >= 2 && !word.contains(dotlessI)
            && [word.prefix(high), word.suffix(high)].contains { $0.allSatisfy { $0 >= 0xC0 } }
    }

    /// As `Marйe` does, and the inflected `Excelем` does not.
    private static func mixesAlphabets(_ text: String) -> Bool {
        text.unicodeScalars.split { !$0.properties.isAlphabetic }.contains { word in
            let ascii: Int = word.count(where: \.isASCII)
            if endings.contains(String(String.UnicodeScalarView(word.drop(while: \.isASCII)))) { return false }
            return ascii >= 2 && ascii * 2 >= word.count && word.contains { !$0.isASCII && !lookAlikes.contains($0) }
        }
    }

    private static func excerpt(of text: String) -> String {
        String(text.split { $0.isASCII && !$0.isLetter }.first { !$0.allSatisfy(\.isASCII) } ?? "").truncated(to: 24)
    }
}
