import CICU
import Synchronization

/// One scalar of folded text, and the part that it plays in a word.
struct FoldedScalar: Sendable {
    enum Role: Sendable {
        case letter, separator
        /// Of a script written without spaces, where each character counts as a word.
        case standalone
        /// Belongs to whatever came before it.
        case mark
    }

    let scalar: Unicode.Scalar
    let role: Role
}

/// Drops case and accents, one scalar at a time, so that a folded word can be traced back to its original.
enum Folding {
    private static let known: Mutex<[Unicode.Scalar: [FoldedScalar]]> = Mutex([:])

    /// Letters whose stroke or shape Unicode does not treat as an accent, and typographic punctuation.
    private static let plainForms: [Unicode.Scalar: String] = [
        "ø": "o", "ł": "l", "æ": "ae", "œ": "oe", "đ": "d", "ð": "d", "þ": "th", "ħ": "h", "ı": "i", "ŧ": "t",
        "ŋ": "n", "ȷ": "j", "‘": "'", "’": "'", "ʼ": "'", "“": "\"", "”": "\"", "‐": "-", "–": "-", "—": "-",
        "♯": "#", "ـ": "",
    ]

    /// Accents of Latin, Greek and Cyrillic, and the optional vowel points of Hebrew and Arabic.
    /// Other marks, such as the voicing marks of kana, make a different letter.
    private static let accents: [ClosedRange<UInt32>] = [
        0x0300...0x036F, 0x0591...0x05BD, 0x05BF...0x05BF, 0x05C1...0x05C7, 0x064B...0x065F, 0x0670...0x0670,
        0x1AB0...0x1AFF, 0x1DC0...0x1DFF, 0x20D0...0x20FF,
    ]

    static func fold(_ scalar: Unicode.Scalar) -> [FoldedScalar] {
        known.withLock { known in
            if let folded = known[scalar] { return folded }
            let folded = compute(scalar)
            known[scalar] = folded
            return folded
        }
    }

    private static func compute(_ scalar: Unicode.Scalar) -> [FoldedScalar] {
        // ™ would become "tm" and join the word before it.
        if scalar.properties.generalCategory == .otherSymbol && plainForms[scalar] == nil {
            return [FoldedScalar(scalar: scalar, role: .separator)]
        }
        return Normalization.decomposed.apply(to: Normalization.caseFolded.apply(to: String(scalar))).unicodeScalars
            .filter { part in !accents.contains { $0.contains(part.value) } }
            .flatMap { (plainForms[$0] ?? String($0)).unicodeScalars }
            .map { FoldedScalar(scalar: $0, role: role(of: $0)) }
    }

    private static func role(of scalar: Unicode.Scalar) -> FoldedScalar.Role {
        switch scalar.properties.generalCategory {
        case .nonspacingMark, .spacingMark, .enclosingMark: return .mark
        case .uppercaseLetter, .lowercaseLetter, .titlecaseLetter, .modifierLetter, .otherLetter, .decimalNumber,
            .letterNumber:
            // The vowel and last consonant of a decomposed Hangul syllable.
            if (0x1160...0x11FF).contains(scalar.value) { return .mark }
            return scalar.isWrittenWithoutSpaces || (0x1100...0x115F).contains(scalar.value) ? .standalone : .letter
        default: return .separator
        }
    }
}

extension Unicode.Scalar {
    /// Chinese, Japanese, Thai, Lao, Khmer and Burmese.
    package var isWrittenWithoutSpaces: Bool {
        switch value {
        case 0x0E00...0x0EFF, 0x1000...0x109F, 0x1780...0x17FF, 0x2E80...0x312F, 0x31F0...0x9FFF, 0xF900...0xFAFF,
            0xFF00...0xFF9F, 0x20000...0x3FFFF:
            true
        default: false
        }
    }
}

extension String {
    /// Without case and accents, and with single spaces: equal for texts that a person would call the same.
    package var folded: String {
        if isASCII { return foldedASCII }
        var bytes: [UInt8] = []
        bytes.reserveCapacity(utf8.count)
        func append(_ byte: UInt8) {
            if byte > 0x20 {
                bytes.append(byte.lowercased)
            } else if let last = bytes.last, last != 0x20 {
                bytes.append(0x20)
            }
        }
        for scalar in unicodeScalars {
            if scalar.isASCII {
                append(UInt8(truncatingIfNeeded: scalar.value))
            } else {
                for part in Folding.fold(scalar) { UTF8.encode(part.scalar, into: append) }
            }
        }
        return String(decoding: bytes.last == 0x20 ? bytes.dropLast() : bytes[...], as: UTF8.self)
    }

    private var foldedASCII: String {
        var text: String = self
        return text.withUTF8 { source in
            String(unsafeUninitializedCapacity: source.count) { bytes in
                var count: Int = 0
                for byte in source where byte > 0x20 || (count > 0 && bytes[count - 1] != 0x20) {
                    bytes[count] = Swift.max(byte.lowercased, 0x20)
                    count += 1
                }
                return count > 0 && bytes[count - 1] == 0x20 ? count - 1 : count
            }
        }
    }
}
