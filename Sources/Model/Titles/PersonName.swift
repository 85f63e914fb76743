import Support
import TextTools

/// An author's name in folded words, whichever way round it was written.
package struct PersonName {
    private static let titles: Set<String> = ["jr", "sr", "ii", "iii", "phd", "dr", "prof", "sir"]

    /// Its last word.
    package let surname: String
    /// Each initial is a word.
    private let others: [String]

    /// Nil for a text that names nobody.
    package init?(_ text: String) {
        let hasSmallLetters: Bool = text.contains(where: \.isLowercase)
        let name: Substring.UTF8View = text[...].utf8.prefix { !$0.equals("(") }
        let parts: [[String]] = name.split(separator: UInt8(ascii: ",")).map { part in
            part.split(separator: UInt8(ascii: " ")).map { Substring($0) }.flatMap { word -> [String] in
                // `AJ Vell`
                let isInitials: Bool = hasSmallLetters && word.allSatisfy(\.isUppercase) && word.count <= 3
                let isSplit: Bool = isInitials && !word.allSatisfy { $0 == "I" }
                return isSplit ? word.flatMap { Words.of(String($0)) } : Words.of(String(word))
            }.filter { !Self.titles.contains($0) && !$0.utf8.allSatisfy(\.isDigit) }
        }.filter { !$0.isEmpty }
        var words: [String] = Array(parts.dropFirst().joined()) + (parts.first ?? [])
        // `Vell A. J.`
        if parts.count == 1, let last = words.lastIndex(where: { $0.count > 1 || $0.first?.isCased != true }) {
            words = Array(words[(last + 1)...] + words[...last])
        }
        guard let surname = words.popLast(), surname != "unknown" else { return nil }
        self.surname = surname
        others = words
    }

    /// `A. Vell` may be `Ana J. Vell`, and `Arno Vell` may not.
    package func mayBe(_ other: PersonName) -> Bool {
        guard surname == other.surname else { return false }
        guard let mine = others.first, let theirs = other.others.first else { return true }
        guard Self.fit(mine, theirs) else { return false }
        let isShorter: Bool = others.count <= other.others.count
        var longer: ArraySlice<String> = (isShorter ? other.others : others).dropFirst()
        return (isShorter ? others : other.others).dropFirst().allSatisfy { word in
            longer = longer.drop { !Self.fit(word, $0) }
            return longer.popFirst() != nil
        }
    }

    private static func fit(_ one: String, _ other: String) -> Bool {
        one == other || (one.first == other.first && min(one.count, other.count) == 1)
    }
}
