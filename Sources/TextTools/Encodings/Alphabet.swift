import CICU

/// The letters that a language is usually written with, as ICU lists them.
///
/// A cost is how unlikely something is, as the negative logarithm of its probability. So costs add up.
struct Alphabet: Sendable {
    static let latinLetterCost: Double = 2.5

    /// What legacy encodings write in place of the letters that ICU lists.
    private static let standIns: [String: String] = [
        "ro": "şţ", "tr": "İ", "vi": "\u{300}\u{301}\u{303}\u{309}\u{323}", "fa": "يك",
    ]

    /// Of meeting the language at all.
    let rarity: Double
    private let letters: Set<UInt32>
    private let letterCost: Double

    init(_ language: String) {
        let listed: [UInt32] = Self.exemplars(of: language)
        letters = Set(
            (language == "ko" ? Self.commonHangul : listed)
                + Self.standIns[language, default: ""].unicodeScalars.map(\.value))
        // Icelandic's letters are Turkish ones in Windows-1254, and far more is written in Turkish.
        rarity = language == "is" ? 1.5 : 0
        letterCost =
            switch listed.count {
            case _ where listed.contains(0x61) && language != "vi": Self.latinLetterCost
            case 0..<40: 3.4
            case 40..<200: 3.9
            default: language == "ko" ? 6.5 : 7.7
            }
    }

    /// - Parameter letter: In lower case.
    func cost(of letter: UInt32) -> Double {
        guard letters.contains(letter) else { return letter >= 0x3000 ? 13 : 9 }
        let isKana: Bool = (0x3041..<0x3100).contains(letter)
        return isKana ? 4.5 : letterCost
    }

    /// ICU lists all 11,172 syllables. The 2,350 in everyday use are those that EUC-KR has.
    private static var commonHangul: [UInt32] {
        let pairs: [UInt8] = (UInt8(0xB0)...0xC8).flatMap { first in (UInt8(0xA1)...0xFE).flatMap { [first, $0] } }
        return Converter("EUC-KR", isStrict: false)?.decode(pairs[...])?.unicodeScalars.map(\.value) ?? []
    }

    private static func exemplars(of language: String) -> [UInt32] {
        var status = U_ZERO_ERROR
        guard let set = shelf_open_exemplars(language, &status) else { return [] }
        defer { shelf_uset_close(set) }
        return (0..<shelf_uset_getRangeCount(set)).flatMap { index -> [UInt32] in
            var first: Int32 = 0
            var last: Int32 = 0
            shelf_uset_getRange(set, index, &first, &last)
            return stride(from: first, through: last, by: 1).map(UInt32.init(clamping:))
        }
    }
}
