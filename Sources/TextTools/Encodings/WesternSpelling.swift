/// Tells Windows-1252 from other legacy encodings. Any bytes are valid in it, so the test is whether the words that
/// they give could be words: `Björk` and `“déjà”` can, `Êèíî` and `Ò¹Çú` cannot.
enum WesternSpelling {
    private enum Role {
        case small, capital
        /// Stands before or after a word only.
        case opener, closer
        /// Quotation marks, dashes and the like, which may stand anywhere.
        case punctuation
        case symbol, unassigned
    }

    /// The words of two letters that have no ASCII letter: çà, þá, þó, þú, öö.
    private static let accentedPairs: [[UInt8]] = [
        [0xE7, 0xE0], [0xFE, 0xE1], [0xFE, 0xF3], [0xFE, 0xFA], [0xF6, 0xF6],
    ]

    /// Only words with a byte outside ASCII count, so that one foreign title in a long list is noticed.
    static func fits(_ bytes: [UInt8]) -> Bool {
        var possible: Int = 0
        var impossible: Int = 0
        forEachRun(in: bytes, of: \.isLetter) { word in
            if isPossible(word) { possible += 1 } else { impossible += 1 }
        }
        forEachRun(in: bytes, of: isSecondByte) { run in
            if isMadeOfPairs(run) && !isOneWord(run) { impossible += 1 }
        }
        return impossible * 8 <= possible
    }

    /// The first word of several foreign letters that cannot be Western, which `fits` forgives among many that can.
    static func firstStranger(in bytes: [UInt8]) -> ArraySlice<UInt8>? {
        var stranger: ArraySlice<UInt8>?
        forEachRun(in: bytes, of: \.isLetter) { word in
            if stranger == nil && word.count(where: { $0 >= 0xA1 }) > 1 && !isPossible(word) { stranger = word }
        }
        return stranger
    }

    /// Visits each byte outside ASCII, together with its neighbours of that kind and the ASCII that `belongs`.
    private static func forEachRun(in bytes: [UInt8], of belongs: (UInt8) -> Bool, visit: (ArraySlice<UInt8>) -> Void) {
        var rest = bytes[...]
        while let high = rest.firstIndex(where: { $0 >= 0x80 }) {
            let start = rest[..<high].lastIndex { !belongs($0) }.map { $0 + 1 } ?? rest.startIndex
            let end = rest[high...].firstIndex { $0 < 0x80 && !belongs($0) } ?? rest.endIndex
            visit(rest[start..<end])
            rest = rest[end...]
        }
    }

    /// In Shift JIS and Big5 the second byte of a character may be ASCII, which can pass for Western spelling.
    private static func isSecondByte(_ byte: UInt8) -> Bool { byte >= 0x40 }

    /// Whether it could be two or more double-byte characters, perhaps before the bracket that ends an LRC tag.
    private static func isMadeOfPairs(_ run: ArraySlice<UInt8>) -> Bool {
        guard run.count >= 4, run.count % 2 == 0 || run.last == UInt8(ascii: "]") else { return false }
        return stride(from: run.startIndex, to: run.endIndex - 1, by: 2).allSatisfy { run[$0] >= 0x80 }
            && run.contains { $0 != run.first }
    }

    /// Such as `étés`, `“Sí”` and `“I’m`, which have the shape of pairs by chance.
    private static func isOneWord(_ run: ArraySlice<UInt8>) -> Bool {
        let isSign: (UInt8) -> Bool = { ![.small, .capital].contains(role(of: $0)) }
        var word = run.filter { $0 != 0xA0 && $0 != 0xA1 && $0 != 0xBF && $0 != UInt8(ascii: "]") }[...]
        if word.first.map(isSign) == true { word = word.dropFirst() }
        if word.last.map(isSign) == true { word = word.dropLast() }
        if word.starts(with: [UInt8(ascii: "I"), 0x92]) { return true }
        let rest = word.dropFirst().map(role(of:))
        return !word.contains(where: isSign) && rest.allSatisfy { $0 == rest.first }
    }

    private static func isPossible(_ word: ArraySlice<UInt8>) -> Bool {
        if word.allSatisfy({ $0 == word.first }) && (word.count == 1 || word.first ?? 0 < 0xB0) { return true }
        let hasASCII = word.contains { $0 < 0x80 }
        // These are common first bytes in Shift JIS.
        if !hasASCII && word.contains(where: { role(of: $0) == .unassigned }) { return false }
        // And these, which would be ° · » ×, in GBK and EUC-KR.
        if zip(word, word.dropFirst()).contains(where: { [0xB0, 0xB7, 0xBB, 0xD7].contains($0) && $1 > 0xA0 }) {
            return false
        }
        let parts = word.filter { role(of: $0) != .unassigned }.split { role(of: $0) == .punctuation }
        return parts.allSatisfy { part in
            let opened = part.drop { role(of: $0) == .opener }
            let core = opened[..<(opened.lastIndex { role(of: $0) != .closer }.map { $0 + 1 } ?? opened.startIndex)]
            if core.contains(where: { $0 < 0x80 }) { return isSpelledLikeLatin(core) }
            if core.isEmpty { return part.count == 1 }
            if core.count == 1 { return part.count == 1 && isWordAlone(core.first ?? 0) }
            return part.count == 2 && accentedPairs.contains(core.map { $0 | 0x20 })
        }
    }

    /// à, á, å, è, é, í, ó, ô, ö and ø
    private static func isWordAlone(_ byte: UInt8) -> Bool {
        [0xE0, 0xE1, 0xE5, 0xE8, 0xE9, 0xED, 0xF3, 0xF4, 0xF6, 0xF8].contains(byte | 0x20)
    }

    private static func isSpelledLikeLatin(_ letters: ArraySlice<UInt8>) -> Bool {
        var accentedRun = 0
        var previous: Role?
        for byte in letters {
            let role = role(of: byte)
            accentedRun = byte >= 0x80 ? accentedRun + 1 : 0
            guard role == .small || role == .capital, accentedRun <= 3 else { return false }
            if byte >= 0x80 && role == .capital && previous == .small { return false }
            previous = role
        }
        // One Chinese or Japanese character before or after a Latin word, as in `MV版`.
        let accented = letters.filter { $0 >= 0x80 }
        let isAtEdge = letters.starts(with: accented) || letters.reversed().starts(with: accented.reversed())
        let hasSmallASCII = letters.contains { (0x61...0x7A).contains($0) }
        if accented.count == 2 && isAtEdge && hasSmallASCII && accented.last.map(role(of:)) == .capital { return false }
        return !(letters.count == 2 && (0x80..<0xA0).contains(letters.first ?? 0) && !hasSmallASCII)
    }

    private static func role(of byte: UInt8) -> Role {
        switch byte {
        case 0x41...0x5A, 0x8A, 0x8C, 0x8E, 0x9F, 0xC0...0xD6, 0xD8...0xDE: .capital
        case 0x61...0x7A, 0x9A, 0x9C, 0x9E, 0xB5, 0xDF...0xF6, 0xF8...0xFF: .small
        case 0x84, 0x85, 0x91...0x94, 0x96, 0x97, 0xA0, 0xAB, 0xAD, 0xB0, 0xB4, 0xB7, 0xBB, 0xD7: .punctuation
        case 0x95, 0xA1, 0xA3, 0xA7, 0xA9, 0xBF: .opener
        case 0x80, 0x86, 0x99, 0xAA, 0xAE, 0xB2, 0xB3, 0xBA, 0xBD: .closer
        case 0x81, 0x8D, 0x8F, 0x90, 0x9D: .unassigned
        default: .symbol
        }
    }
}
