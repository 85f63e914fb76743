import Support
import TextTools

/// A name as an index files it.
///
///     FiledName("Ana van der Vell, Jr.").surname  // "Vell"
///     FiledName("The Salt Society").surname  // "Salt Society"
package struct FiledName {
    private static let particles: Set<String> = [
        "van", "von", "vom", "de", "der", "den", "des", "du", "da", "das", "di", "do", "dos", "la", "le", "las", "los",
        "del", "della", "ten", "ter", "zu", "zur", "af", "av", "al", "el", "bin", "ibn", "st", "saint", "'t",
    ]
    /// Written as one word with the surname.
    private static let joinedParticles: [String] = ["d'", "d’", "al-", "el-"]
    private static let suffixes: Set<String> = ["jr", "sr", "jnr", "snr", "fils", "père", "phd", "esq", "md"]
    private static let groupWords: Set<String> = [
        "team", "group", "project", "contributors", "developers", "authors", "community", "collective", "consortium",
        "corporation", "corp", "company", "library", "laboratory", "labs", "staff", "editors", "government", "union",
        "nations", "club", "media", "network", "systems", "software",
    ]
    private static let hangul: ClosedRange<UInt32> = 0xAC00...0xD7A3
    private static let linkingWords: Set<String> = ["of", "for", "the", "and", "&"]

    /// The whole name, where it has no surname or begins with it.
    package let surname: String
    /// What orders those who share it.
    package let rest: String

    package init(_ name: String) { (surname, rest) = Self.parts(of: name) }

    /// Bytes that put names in order.
    package var sortKey: [UInt8] { SortKey.of(name: surname.folded) + [0] + SortKey.of(name: rest) }

    private static func parts(of name: String) -> (String, String) {
        // Chinese, Japanese and Korean names begin with the surname, and Thai ones are filed by their start.
        if let start = name.unicodeScalars.first, start.isWrittenWithoutSpaces || hangul.contains(start.value) {
            return (name, "")
        }
        let pieces: [NamePart] = NamePart.parts(of: Bytes(name.utf8))
        guard let first = pieces.first, !first.words.isEmpty else { return (name, "") }
        let isFirm: Bool = pieces.dropFirst().contains { ["inc", "ltd", "llc", "gmbh"].contains(plain($0.text)) }
        if isFirm || isBody(first.words) {
            let hasArticle: Bool = first.words.count > 1 && plain(first.words[0]) == "the"
            return (trimmed(hasArticle ? String(name.drop { $0 != " " }) : name), "")
        }
        if let given = pieces.dropFirst().first(where: { [.name, .initials].contains($0.role) }),
            given.text.first?.isLowercase == false || first.words.count == 1, AuthorNames.split(name).count == 1
        {
            return (withoutParticles(first.words[...]), given.text)
        }
        return parts(inReadingOrder: first.words)
    }

    private static func parts(inReadingOrder all: [String]) -> (String, String) {
        var words: ArraySlice<String> = all[...]
        if words.count > 2, words.suffix(2).map(plain) == ["et", "al"] { words.removeLast(2) }
        while words.count > 1, let last = words.last, isSuffix(last) { words.removeLast() }
        var start: Int = words.count - 1
        // `Vell y Tarn` is one surname.
        if start >= 3, words[start - 1] == "y" { start -= 2 }
        // A particle with a capital is part of the surname, unless the name begins with it, as `Van Tarn` does.
        var probe: Int = start
        while probe > 1, particles.contains(plain(words[probe - 1])) {
            probe -= 1
            if words[probe].first?.isUppercase == true { start = probe }
        }
        return (withoutParticles(words[start...]), (words[..<start] + all[words.count...]).joined(separator: " "))
    }

    /// `Jr.`, `III`, and the initials of `Vell A. B.`
    private static func isSuffix(_ word: String) -> Bool {
        let letters: String = word.filter(\.isLetter)
        if suffixes.contains(letters.lowercased()) || letters.isEmpty { return true }
        guard letters.allSatisfy(\.isUppercase) else { return false }
        return letters.count == 1 || word.last == "." || letters.allSatisfy { "IVX".contains($0) }
    }

    private static func isBody(_ words: [String]) -> Bool {
        guard words.count > 1 else { return false }
        let plainWords: [String] = words.map(plain)
        if plainWords.contains(where: linkingWords.contains) { return true }
        guard plainWords.contains(where: { groupWords.contains($0) || BodyNames.isMark($0) }) else { return false }
        // `Ana Press` and `Bo T. Board` are people.
        let isPersonal: Bool = words.count == 2 || (words.count == 3 && words[1].count <= 2)
        return !(isPersonal && (GivenNames.begin(words[0]) || (words[0].count == 2 && words[0].last == ".")))
    }

    private static func withoutParticles(_ words: ArraySlice<String>) -> String {
        let skipped: Int = words.dropLast().prefix { $0.first?.isUppercase == false && particles.contains($0) }.count
        let text: String = words.dropFirst(skipped).joined(separator: " ")
        return trimmed(String(text.dropFirst(joinedParticles.first(where: text.hasPrefix)?.count ?? 0)))
    }

    private static func trimmed(_ text: String) -> String {
        String(text.drop { !$0.isLetter && !$0.isNumber }).nonEmpty ?? text
    }

    private static func plain(_ word: String) -> String { word.lowercased().filter { $0 != "." && $0 != "," } }
}
