import Support
import TextTools

/// Small signs that print sets apart by size or height, and that plain text must set apart in another way.
enum NoteSigns {
    private static let plain: [Character] = Array("0123456789+-−")
    private static let high: [Character] = Array("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
    private static let low: [Character] = Array("₀₁₂₃₄₅₆₇₈₉₊₋₋")

    /// `[12]` for the sign of a note, so that it does not run into the word before. Nil for any other text.
    static func bracketed(_ text: String) -> String? {
        let sign = String(text.map { sign in high.firstIndex(of: sign).map { plain[$0] } ?? sign })
        let isSign = sign.count <= 4 && sign.allSatisfy { $0.isNumber || "*†‡§".contains($0) }
        return isSign || (sign.count == 1 && sign.allSatisfy(\.isLetter)) ? "[\(sign)]" : nil
    }

    static func raised(_ text: String) -> String? { spell(text, with: high) }
    static func lowered(_ text: String) -> String? { spell(text, with: low) }

    /// `12` for `[Pg 12]`, and `xiv` for `p. xiv`. Nil if the text is something else.
    static func pageNumber(in text: String) -> String? {
        let words = text.prefix(40).split { !$0.isLetter && !$0.isNumber }.filter {
            !["p", "pg", "page", "s", "seite"].contains($0.lowercased())
        }
        guard words.count == 1, let word = words.first else { return nil }
        return word.contains(where: \.isNumber) || Numbering.isRomanPage(word) ? String(word) : nil
    }

    private static func spell(_ text: String, with signs: [Character]) -> String? {
        let spelt = text.compactMap { plain.firstIndex(of: $0).map { signs[$0] } }
        return spelt.count == text.count ? String(spelt) : nil
    }
}
