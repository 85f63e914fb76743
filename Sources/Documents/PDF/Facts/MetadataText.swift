import Support
import TextTools

/// Mends a title or name that was written in UTF-8 or a system's code page, where PDF expects its own encoding.
enum MetadataText {
    /// What PDFDocEncoding has at 0x80 to 0xA0. Above that it is Latin-1, but for 0xAD.
    private static let pdfSigns: [Unicode.Scalar] = Array("•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\u{FFFD}€".unicodeScalars)
    /// The same for Windows-1252, through which some programs pass UTF-8.
    private static let windowsSigns: [Unicode.Scalar] = Array(
        "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".unicodeScalars)
    private static let codePages: [String] = [
        "windows-1252", "windows-1251", "windows-1250", "GBK", "Shift_JIS", "Big5", "EUC-KR", "EUC-JP", "KOI8-R",
        "windows-1253", "windows-1254", "windows-1255", "windows-1256", "windows-1257", "windows-874", "ISO-8859-2",
        "macintosh", "IBM866",
    ]

    /// The text as poppler reads these bytes.
    static func asRead(_ bytes: [UInt8]) -> String {
        String(
            String.UnicodeScalarView(
                bytes.map { pdfSigns[safe: Int($0) - 0x80] ?? ($0 == 0xAD ? "\u{FFFD}" : Unicode.Scalar($0)) }))
    }

    /// Nil unless it is UTF-8 that was misread.
    static func asUTF8(_ text: String) -> String? {
        guard !text.isASCII else { return nil }
        return [pdfSigns, windowsSigns].lazy.compactMap { bytes(of: text, signs: $0) }
            .compactMap { String(validating: $0, as: UTF8.self) }.first
    }

    /// Empty if it is garbled past mending.
    /// - Parameters:
    ///   - original: Its bytes, where poppler has lost some.
    ///   - book: Some of the book's text. A title is too short to show its own code page.
    static func mended(_ text: String, original: [UInt8]?, book: () -> String) -> String {
        if let unicode = original.flatMap({ String(validating: $0, as: UTF8.self) }) ?? asUTF8(text) { return unicode }
        guard !text.isASCII, let bytes = original ?? bytes(of: text, signs: pdfSigns) else { return text }
        let sample = book().composed.lowercased()
        if isSpelled(text, in: sample) { return text }
        let readings = codePages.compactMap { try? TextDecoding.decode(bytes, encoding: $0, name: "the title") }
        if let confirmed = readings.first(where: { isSpelled($0, in: sample) }) { return confirmed }
        let isGarbled = looksGarbled(text)
        let counts = sample.unicodeScalars.reduce(into: [Unicode.Scalar: Int]()) { $0[$1, default: 0] += 1 }
        // An ordinary accent is doubted only if the book never has it.
        guard isGarbled || fit(of: text, to: counts) == nil else { return text }
        let fitting = readings.compactMap { reading in fit(of: reading, to: counts).map { (text: reading, fit: $0) } }
            .filter {
                isGarbled || $0.text.unicodeScalars.allSatisfy { $0.value < 0x250 || !$0.properties.isAlphabetic }
            }
        if isGarbled { return fitting.max { $0.fit < $1.fit }?.text ?? "" }
        // `Niño` in a Polish book is no `Nińo`, so one letter proves nothing.
        return fitting.first { Set(foreignLetters(of: $0.text)).count >= 3 }?.text ?? text
    }

    private static func bytes(of text: String, signs: [Unicode.Scalar]) -> [UInt8]? {
        var bytes: [UInt8] = []
        for scalar in text.unicodeScalars {
            guard scalar != "\u{FFFD}",
                let byte = UInt8(exactly: scalar.value) ?? signs.firstIndex(of: scalar).map({ UInt8(0x80 + $0) })
            else { return nil }
            bytes.append(byte)
        }
        return bytes
    }

    private static func foreignLetters(of text: String) -> [Unicode.Scalar] {
        text.lowercased().unicodeScalars.filter { !$0.isASCII && $0.properties.isAlphabetic }
    }

    /// Whether the sample has every word that is not ASCII.
    private static func isSpelled(_ text: String, in sample: String) -> Bool {
        let words = text.lowercased().split { $0.isASCII && !$0.isLetter }.map(String.init).filter { !$0.isASCII }
        let bytes = Array(sample.utf8)
        return words.contains { $0.count > 1 } && words.allSatisfy { bytes.contains(run: $0) }
    }

    /// How common its letters are in the book. Nil if the book lacks many of them, or their case is jumbled.
    private static func fit(of text: String, to counts: [Unicode.Scalar: Int]) -> Int? {
        let letters = foreignLetters(of: text)
        let found = letters.compactMap { counts[$0] }
        // A few pages have all of an alphabet, but not every ideograph.
        let needed = letters.contains { $0.value >= 0x2E80 } ? 0.6 : 0.9
        let jumbles = zip(text, text.dropFirst()).count { !$0.isASCII && $0.isLowercase && $1.isUppercase }
        guard !found.isEmpty, Double(found.count) >= Double(letters.count) * needed, jumbles == 0,
            letters.count * 2 > text.unicodeScalars.count(where: { !$0.isASCII })
        else { return nil }
        return found.reduce(0) { $0 + Int.bitWidth - $1.leadingZeroBitCount }
    }

    /// No language that is written in Latin-1 has runs of accents and signs that outnumber its plain letters.
    private static func looksGarbled(_ text: String) -> Bool {
        let runs = text.unicodeScalars.split(whereSeparator: \.isASCII)
            .filter { $0.count >= 4 && Set($0).count > 2 }
        let length = runs.reduce(0) { $0 + $1.count }
        let foreign = text.unicodeScalars.count { !$0.isASCII }
        return length * 2 > foreign || (foreign >= 4 && foreign * 5 >= text.unicodeScalars.count * 3)
    }
}
