import Support
import TextTools

/// An ISBN whose check digit is right.
package struct BookNumber: Hashable, Sendable {
    /// Its 10 or 13 characters, without hyphens.
    package let digits: String
    /// The same for its short and its long form.
    package let key: String

    package init?(_ text: String) {
        guard let digits = Self.digits(in: text), Self.hasRightCheckDigit(digits), !Self.isFiller(digits),
            let key = Item.key(ofISBN: digits)
        else { return nil }
        self.digits = digits
        self.key = key
    }

    /// As it was given, and then in the other length if it has one.
    package var forms: [String] {
        let stems: [String] = [key] + (key.hasPrefix("978") ? [String(key.dropFirst(3))] : [])
        let all: [String] = stems.flatMap { stem in "0123456789X".compactMap { BookNumber(stem + [$0])?.digits } }
        return ([digits] + all).uniqued()
    }

    /// What is the matter with a text that has the form of an ISBN, but is none. Nil if it lacks that form.
    static func fault(in text: String) -> String? {
        digits(in: text).map {
            isFiller($0) ? "no book has that number" : "its check digit does not fit, so one of its digits is wrong"
        }
    }

    /// Without hyphens and spaces, if it has the form of an ISBN.
    private static func digits(in text: String) -> String? {
        let upper: String = text.singleLine.folded.uppercased()
        let isLabelled: Bool = upper.hasPrefix("ISBN")
        var digits: String = String(upper.dropFirst(isLabelled ? 4 : 0).filter { !" -‐–:".contains($0) })
        // Only the length tells `ISBN-10` and `ISBN-13` from a number that begins so.
        if isLabelled, [12, 15].contains(digits.count), ["10", "13"].contains(digits.prefix(2)) {
            digits.removeFirst(2)
        }
        let isShort: Bool = digits.utf8.count == 10
        let isLong: Bool = digits.utf8.count == 13 && (digits.hasPrefix("978") || digits.hasPrefix("979"))
        let body = digits.utf8.dropLast(isShort && digits.hasSuffix("X") ? 1 : 0)
        return (isShort || isLong) && body.allSatisfy(\.isDigit) ? digits : nil
    }

    /// One digit ten times over passes the check, and is what people type where they have no number.
    private static func isFiller(_ digits: String) -> Bool { Set(digits).count == 1 }

    private static func hasRightCheckDigit(_ digits: String) -> Bool {
        let values: [Int] = digits.map { $0.wholeNumberValue ?? 10 }
        let isShort: Bool = values.count == 10
        let terms: [Int] = values.enumerated().map { (place: Int, value: Int) -> Int in
            let longWeight: Int = place.isMultiple(of: 2) ? 1 : 3
            return value * (isShort ? 10 - place : longWeight)
        }
        return terms.reduce(0, +).isMultiple(of: isShort ? 11 : 10)
    }
}
