import Support

/// Decodes a short text that comes with no encoding and nobody to ask, such as the title in a stream.
package enum AnnouncedText {
    private static let longest: Int = 8192
    /// The encodings that servers mistake UTF-8 for, and how many characters must come right to show it.
    private static let mistakes: [(encoding: String, evidence: Int)] = [
        (LegacyEncodings.western, 1), ("windows-1250", 2), ("windows-1251", 3),
    ]

    /// - Parameter encoding: What the sender is known to use when it does not use UTF-8.
    package static func decode(_ whole: [UInt8], encoding: String? = nil) -> String {
        let bytes: [UInt8] = Array(whole.prefix(longest))
        let known: Converter? = encoding.flatMap { Converter($0, isStrict: true) }.flatMap { $0.isWide ? nil : $0 }
        if let text = utf8(bytes) { return undoingConversion(of: text, from: known) }
        if let text = known.flatMap({ decode(bytes, with: $0) }), known?.isUTF8 == false { return text }
        if ByteEvidence.isDamagedUTF8(String(decoding: bytes, as: UTF8.self)) {
            return MixedText.mending(bytes[...]).text
        }
        let ranking = LegacyEncodings(bytes)
        if let cut = withoutCutCharacter(bytes), !ranking.looksWestern { return cut }
        let isWestern: Bool = ranking.looksWestern && ranking.rival?.lead ?? 0 <= 0
        let names: [String] = isWestern ? [] : ranking.guesses.map(\.encoding)
        let texts = (names + [LegacyEncodings.western]).lazy.compactMap { name in
            Converter(name, isStrict: true).flatMap { decode(bytes, with: $0) }
        }
        return texts.first ?? String(decoding: bytes, as: UTF8.self)
    }

    private static func decode(_ bytes: [UInt8], with converter: Converter) -> String? {
        converter.decode(bytes[...]) ?? converter.decode(bytes.dropLast())
    }

    /// Nil unless the bytes are UTF-8, or evidently were before they were cut short.
    private static func utf8(_ bytes: [UInt8]) -> String? {
        if let valid = String(validating: bytes, as: UTF8.self) { return valid }
        return withoutCutCharacter(bytes).flatMap { text in
            let counts = ByteEvidence.UTF8Counts(text)
            return counts.inLatinWords > 0 || counts.whole > 1 ? text : nil
        }
    }

    /// Nil unless the only fault is an unfinished character at the end, or before closing dots.
    private static func withoutCutCharacter(_ bytes: [UInt8]) -> String? {
        let dots: Int = bytes.reversed().prefix { $0.equals(".") }.count
        let body: ArraySlice<UInt8> = bytes.dropLast(dots)
        guard let start = body.suffix(3).lastIndex(where: { $0 & 0xC0 != 0x80 }), (0xC2...0xF4).contains(body[start]),
            body[start...].count < (~body[start]).leadingZeroBitCount
        else { return nil }
        return String(validating: body[..<start], as: UTF8.self).map { $0 + String(repeating: ".", count: dots) }
    }

    /// Servers turn titles into UTF-8 on the belief that they are Latin-1, even those that are UTF-8 already.
    private static func undoingConversion(of text: String, from known: Converter?) -> String {
        guard text.utf8.contains(where: { $0 >= 0x80 }) else { return text }
        if let once = encodedOnce(text) { return encodedOnce(once) ?? once }
        guard let bytes = bytes(of: text, in: LegacyEncodings.western) else { return text }
        let ranking = LegacyEncodings(bytes)
        if let known, !known.isUTF8, !ranking.looksWestern || ranking.rival?.lead ?? -9 > -2.5 {
            return decode(bytes, with: known) ?? text
        }
        // Names such as `ÆØÅ` are spelt oddly on purpose, so it takes more than that.
        guard !ranking.isWestern, let rival = ranking.rival, rival.lead > 8, bytes.count(where: { $0 >= 0x80 }) > 3
        else { return text }
        return Converter(rival.guess.encoding, isStrict: true).flatMap { decode(bytes, with: $0) } ?? text
    }

    private static func encodedOnce(_ text: String) -> String? {
        mistakes.lazy.compactMap { mistake -> String? in
            guard let inner = bytes(of: text, in: mistake.encoding).flatMap(utf8) else { return nil }
            let foreign: [UInt32] = inner.unicodeScalars.map(\.value).filter { $0 >= 0x80 }
            // `CAFÉ”` and `Gruß…` are valid UTF-8 by chance, and give phonetic signs or N'Ko.
            let isChance: Bool = foreign.allSatisfy { (0x21C..<0x300).contains($0) || (0x700..<0x800).contains($0) }
            return foreign.count >= mistake.evidence && !isChance ? inner : nil
        }.first
    }

    /// Nil if the encoding lacks a character. Latin-1 has controls where Windows has signs, and both are taken.
    private static func bytes(of text: String, in encoding: String) -> [UInt8]? {
        let high: [UInt8] = Array(0x80...0xFF)
        let signs: String = Converter(encoding, isStrict: false)?.decode(high[...]) ?? ""
        let table: [Unicode.Scalar: UInt8] = Dictionary(zip(signs.unicodeScalars, high)) { first, _ in first }
        let bytes: [UInt8] = text.unicodeScalars.compactMap { $0.value < 0xA0 ? UInt8(exactly: $0.value) : table[$0] }
        return bytes.count == text.unicodeScalars.count ? bytes : nil
    }
}
