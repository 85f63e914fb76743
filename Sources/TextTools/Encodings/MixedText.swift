/// UTF-8 to which another program has added lines or words in its own encoding, or which has been damaged.
struct MixedText {
    private static let sampleSize: Int = 1 << 20

    private let bytes: ArraySlice<UInt8>
    /// The first lines that are in no part UTF-8.
    private var legacySample: [UInt8] = []
    private var legacyCount: Int = 0
    /// The first lines that are valid UTF-8, and not ASCII.
    private var validSample: String = ""
    private var validCount: Int = 0

    init(_ bytes: ArraySlice<UInt8>) {
        self.bytes = bytes
        Self.forEachLine(of: bytes) { line, _ in
            guard line.contains(where: { $0 >= 0x80 }) else { return }
            if let valid = String(validating: line, as: UTF8.self) {
                validCount += 1
                if validSample.utf8.count < Self.sampleSize { validSample += valid }
            } else if !Self.isPartlyUTF8(line) {
                legacyCount += 1
                legacySample += line.prefix(max(0, Self.sampleSize - legacySample.count))
            }
        }
    }

    /// Whether some lines are UTF-8 by more than chance. In a double-byte encoding a short line may be valid, too.
    var hasUTF8Lines: Bool {
        let evidence: ByteEvidence.UTF8Counts = ByteEvidence.UTF8Counts(validSample)
        guard evidence.inLatinWords > 0 || evidence.whole >= 4 else { return false }
        return validCount * 8 >= legacyCount || WesternSpelling.fits(legacySample)
    }

    /// - Parameter chosen: The encoding of the lines that are not UTF-8, if the user has named it.
    func decoded(withOtherLinesIn chosen: String?) -> DecodedText {
        let encoding: String? = chosen ?? likelyEncoding
        let converter: Converter? = encoding.flatMap { Converter($0, isStrict: true) }
        var result = DecodedText(text: "")
        var converted = LineNumbers()
        var mended = LineNumbers()
        var excerpt: String?
        Self.forEachLine(of: bytes) { line, number in
            if let valid = String(validating: line, as: UTF8.self) {
                result.text += valid
                return
            }
            if !Self.isPartlyUTF8(line), let text = converter?.decode(line) {
                converted.add(number)
                excerpt = excerpt ?? text.split(separator: " ").first { !$0.allSatisfy(\.isASCII) }.map(String.init)
                result.text += text
                return
            }
            let words = Self.mending(line)
            result.text += words.text
            if words.isDamaged { result.damaged.add(number) } else { mended.add(number) }
        }
        if let encoding, chosen == nil, converted.count > 0 {
            result.doubts.append(
                "It is UTF-8, except for \(converted), which Shelf read as \(encoding) (\((excerpt ?? "").quoted)). "
                    + "If that is wrong, name the right encoding with --encoding.")
        }
        if mended.count > 0 {
            result.doubts.append("It is UTF-8, except for words in \(mended), which Shelf read as windows-1252.")
        }
        return result
    }

    /// A word at a time: as UTF-8, else as Windows-1252 where that gives a word, else with U+FFFD.
    static func mending(_ line: ArraySlice<UInt8>) -> (text: String, isDamaged: Bool) {
        let western: Converter? = Converter(LegacyEncodings.western, isStrict: false)
        var text: String = ""
        var isDamaged: Bool = false
        var rest = line
        while let high = rest.firstIndex(where: { $0 >= 0x80 }) {
            let start = rest[..<high].lastIndex { !$0.isLetter }.map { $0 + 1 } ?? rest.startIndex
            let end = rest[high...].firstIndex { $0 < 0x80 && !$0.isLetter } ?? rest.endIndex
            let word: ArraySlice<UInt8> = rest[start..<end]
            // Alone, a byte is no evidence of any encoding.
            let isWestern =
                String(validating: word, as: UTF8.self) == nil && word.count > 1 && WesternSpelling.fits(Array(word))
            let read: String = (isWestern ? western?.decode(word) : nil) ?? String(decoding: word, as: UTF8.self)
            isDamaged = isDamaged || read.unicodeScalars.contains("\u{FFFD}")
            text += String(decoding: rest[..<start], as: UTF8.self) + read
            rest = rest[end...]
        }
        return (text + String(decoding: rest, as: UTF8.self), isDamaged)
    }

    private var likelyEncoding: String? {
        guard !legacySample.isEmpty else { return nil }
        let ranking = LegacyEncodings(legacySample)
        if ranking.isWestern { return LegacyEncodings.western }
        // A byte or two that is no Western letter is more likely what is left of a UTF-8 character.
        guard ranking.looksWestern || legacySample.count(where: { $0 >= 0x80 }) > 2 else { return nil }
        return ranking.guesses.first.flatMap { $0.isPlausible ? $0.encoding : nil }
    }

    static func isPartlyUTF8(_ line: ArraySlice<UInt8>) -> Bool {
        ByteEvidence.isDamagedUTF8(String(decoding: line, as: UTF8.self))
    }

    /// Each with its line end, and its number.
    static func forEachLine(of bytes: ArraySlice<UInt8>, visit: (ArraySlice<UInt8>, Int) -> Void) {
        var rest = bytes
        var number: Int = 0
        while !rest.isEmpty {
            let stop: Int = rest.firstIndex(where: \.isLineEnd) ?? rest.endIndex
            let end: Int = rest[stop...].prefix(rest[stop...].starts(with: [0x0D, 0x0A]) ? 2 : 1).endIndex
            number += 1
            visit(rest[..<end], number)
            rest = rest[end...]
        }
    }
}
