import Model
import Support
import TextTools

/// Joins the lines of a paragraph, and judges whether a hyphen at the end of one belongs to the word.
struct LineJoiner {
    /// Before these a hyphen breaks no word: "pre- and post-war".
    static let conjunctions: [String] = ["and", "or", "und", "oder"]
    private static let compoundStarts: Set<String> = [
        "quasi", "non", "self", "well", "pseudo", "cross", "half", "ill", "left", "right", "low", "high", "third",
        "single", "double", "built", "read", "user", "floating", "command",
    ]
    private static let compoundEnds: Set<String> = [
        "based", "specific", "defined", "dependent", "independent", "oriented", "separated", "style", "level", "only",
        "dimensional", "valued", "readable", "friendly", "known",
    ]

    /// The whole page in lower case, where the same word may stand unbroken.
    private let page: [UInt8]

    init(page fragments: [Fragment]) {
        var page: [UInt8] = []
        for fragment in fragments {
            page += fragment.text.utf8
            page.append(0x0A)
        }
        self.page = page.map(\.lowercased)
    }

    /// Whether `line` ends in a hyphen that follows a letter or digit, and `next` goes on with one.
    static func isBroken(_ line: String, before next: String) -> Bool {
        line.utf8.last == UInt8(ascii: "-") && line.unicodeScalars.dropLast().last?.isOfWord == true
            && next.unicodeScalars.first?.isOfWord == true
    }

    func append(_ next: String, to text: inout String) {
        if Self.isBroken(text, before: next) {
            let head = String(
                String.UnicodeScalarView(text.unicodeScalars.reversed().prefix(40).prefix { $0 != " " }.reversed()))
            let tail = String(next.unicodeScalars.prefix(40).prefix { $0 != " " })
            if Self.conjunctions.contains(tail) && !page.contains(run: (head.dropLast() + tail).lowercased()) {
                text += " "
            } else {
                if !isRealHyphen(between: head.dropLast(), and: tail) { text.unicodeScalars.removeLast() }
                text.unicodeScalars.append(PageText.wordBreak)
            }
        } else if !text.joinsWithoutSpace(to: next) && !Self.breaksAddress(text, before: next) {
            text += " "
        }
        text += next
    }

    /// Paths and web addresses are broken after a slash.
    private static func breaksAddress(_ text: String, before next: String) -> Bool {
        guard text.utf8.last == UInt8(ascii: "/"), text.utf8.dropLast().last != 0x20 else { return false }
        let tail = next.utf8.prefix { $0 != 0x20 }
        return text.hasSuffix("://") || tail.contains(UInt8(ascii: "/"))
            || tail.dropLast().contains(where: ".-_".utf8.contains)
    }

    private func isRealHyphen(between head: Substring, and tail: String) -> Bool {
        let before = String(head.reversed().prefix(while: \.isLetter).reversed())
        let after = String(tail.prefix(while: \.isLetter))
        guard before.count > 1, after.count > 1, let last = before.last, let first = after.first else { return true }
        let start = before.lowercased()
        let end = after.lowercased()
        if page.contains(run: start + end) { return false }
        if page.contains(run: start + "-" + end) || last.isUppercase != first.isUppercase { return true }
        return Self.compoundStarts.contains(start) && end.count > 3 && !["able", "ness", "ings"].contains(end)
            || Self.compoundEnds.contains(end) && start.count > 3
    }
}
