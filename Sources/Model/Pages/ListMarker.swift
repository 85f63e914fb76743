import Support
import TextTools

/// The bullet or number that begins a list item.
package enum ListMarker {
    private static let bullets: Set<Unicode.Scalar> = Set("•◦▪▫‣∙●○■□▶►▸✓❖➢\u{F0B7}\u{F0A7}".unicodeScalars)
    private static let dashes: Set<Unicode.Scalar> = Set("-–—−*∗·".unicodeScalars)

    package static func beginsWithBullet(_ text: String) -> Bool {
        text.unicodeScalars.first.map { !$0.isASCII && bullets.contains($0) } == true
    }

    package static func isMarker(_ word: some Collection<Unicode.Scalar>) -> Bool {
        guard word.count <= 5, let first = word.first, let last = word.dropFirst(word.count - 1).first else {
            return false
        }
        if word.count == 1 { return bullets.contains(first) || dashes.contains(first) }
        let label = word.dropFirst(first == "(" || first == "[" ? 1 : 0).dropLast()
        guard last == "." || last == ")" || (last == "]" && first == "["), !label.isEmpty else { return false }
        return (label.count <= 3 && label.allSatisfy { $0 >= "0" && $0 <= "9" })
            || label.allSatisfy("ivx".unicodeScalars.contains)
            || (label.count == 1 && label.allSatisfy { $0.isASCII && $0.properties.isLowercase })
    }

    /// Such as `1024.`, `B.` or `XIV.`, which running text is not searched for, but a book can declare.
    package static func isCount(_ word: String) -> Bool {
        let label = word.dropLast()
        return word.hasSuffix(".") && !label.isEmpty
            && (label.count == 1 || label.allSatisfy(\.isNumber) || label.allSatisfy("IVXLC".contains)
                || label.allSatisfy("ivxlc".contains))
    }

    package static func split(_ text: String) -> (marker: String, rest: String)? {
        let word = text.unicodeScalars.prefix(6).prefix { $0 != " " }
        guard isMarker(word), let rest = text.unicodeScalars.dropFirst(word.count + 1).nonEmpty else { return nil }
        return (String(word), String(rest))
    }
}
