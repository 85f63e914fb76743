import Support
import TextTools

/// Finds the people in a text that names one or several.
///
///     AuthorNames.split("Ana Vell, Bo Tarn")  // ["Ana Vell", "Bo Tarn"]
///     AuthorNames.split("Vell, Ana, 1832-1898")  // ["Vell, Ana, 1832-1898"]
package enum AuthorNames {
    private static let conjunctions: Set<String> = ["&", "and", "And", "AND", "and,", "und", "et", "with", "и"]
    private static let credits: Set<String> = ["written", "edited", "translated", "illustrated", "compiled"]
    private static let singleNames: Set<String> = [
        "aeschylus", "aesop", "aristophanes", "aristotle", "cicero", "colette", "confucius", "epictetus", "euripides",
        "herodotus", "hesiod", "homer", "horace", "laozi", "moliere", "ovid", "plato", "plutarch", "rumi", "sappho",
        "seneca", "sophocles", "stendhal", "tacitus", "thucydides", "virgil", "voltaire", "xenophon",
    ]

    /// Each name stays as it was written.
    package static func split(_ text: String) -> [String] {
        let line = withoutMailAddresses(text.singleLine)
        let isOneName =
            line.utf8.count(where: \.isSpace) == 1 && !Bytes(line.utf8.prefix(3)).begins(with: "by ")
            && !line.hasByte { !$0.isLetter && !$0.isSpace } && !line.hasSuffix(" and") && !line.hasPrefix("and ")
        if isOneName { return [line] }
        let separated = line.isASCII ? line : String(line.map { "；、，؛".contains($0) ? ";" : $0 })
        let marked = separated.hasByte { $0.equals("/") } ? separated.replacing(" / ", with: ";") : separated
        let groups = Bytes(marked.utf8).outsideBrackets(splitAt: ";|").map {
            lists(in: $0).map(NamePart.parts)
        }
        // Beside `Tarn, Bo`, `García Vell, Ana María` is one person too.
        let allAreInverted = groups.joined().allSatisfy { $0.count >= 2 } && groups.joined().contains(where: isPair)
        return groups.flatMap { lists in
            if areSurnames(lists) { return lists.joined().map(\.text) }
            return lists.indices.flatMap {
                names(in: lists[$0], knownInverted: allAreInverted, hasMore: $0 + 1 < lists.count)
            }
        }.map(withoutBraces)
    }

    /// For a source that puts commas between people, and never a surname first.
    static func splitAtCommas(_ text: String) -> [String] {
        var names: [String] = []
        for part in NamePart.parts(of: Bytes(text.singleLine.utf8)) {
            if let last = names.indices.last, part.role != .name {
                names[last] += ", " + part.text
            } else {
                names.append(part.text)
            }
        }
        return names
    }

    /// `Ana Vell, Jr.` for `Vell, Ana, Jr.`, which is known to be one name.
    static func inReadingOrder(_ name: String) -> String {
        var parts = NamePart.parts(of: Bytes(name.singleLine.utf8))
        guard let given = parts.indices.dropFirst().first(where: { [.name, .initials].contains(parts[$0].role) })
        else { return name }
        let first = parts.remove(at: given).text
        return first + " " + parts.map(\.text).joined(separator: ", ")
    }

    /// What stands between conjunctions, other than those in the name of a body.
    private static func lists(in text: Bytes) -> [Bytes] {
        let words = withoutCredit(text.outsideBrackets(splitAt: " ").map(\.string))
        var lists: [[String]] = [[]]
        for (index, word) in words.enumerated() {
            let after = words[(index + 1)...].prefix(BodyNames.longest).prefix { !conjunctions.contains($0) }
            if conjunctions.contains(word), after.first?.hasPrefix("al") != true || word != "et",
                !BodyNames.spans(before: lists.last ?? [], after: after)
            {
                lists.append([])
            } else {
                lists[lists.count - 1].append(word)
            }
        }
        return lists.filter { !$0.isEmpty }.map { Bytes($0.joined(separator: " ").utf8) }
    }

    /// A title page's `by` and `edited by`.
    private static func withoutCredit(_ words: [String]) -> [String] {
        let start = credits.contains(words.first?.lowercased() ?? "") ? 1 : 0
        let isCredited = words.count > start + 1 && words[start].lowercased() == "by"
        return isCredited ? Array(words[(start + 1)...]) : words
    }

    private static func withoutMailAddresses(_ text: String) -> String {
        guard text.utf8.contains(UInt8(ascii: "@")) else { return text }
        return text.split(separator: "<", omittingEmptySubsequences: false).enumerated().map { position, part in
            let inside = part.prefix { $0 != ">" }
            return position == 0 ? part : inside.contains("@") ? part[inside.endIndex...].dropFirst() : "<" + part
        }.joined()
    }

    /// BibTeX keeps a name whole by putting it in braces.
    private static func withoutBraces(_ name: String) -> String {
        name.count > 2 && name.first == "{" && name.last == "}" ? String(name.dropFirst().dropLast()) : name
    }

    /// `Vell, Tarn and Roe`
    private static func areSurnames(_ lists: [[NamePart]]) -> Bool {
        lists.count == 2 && lists[1].count == 1
            && lists.joined().allSatisfy { $0.role == .name && $0.words.count == 1 && !$0.isGroup }
    }

    /// Initials, dates, degrees and the like end a name, so each run of parts before them is paired by itself.
    /// - Parameter hasMore: Whether `and` and another name follow.
    private static func names(in parts: [NamePart], knownInverted: Bool, hasMore: Bool = false) -> [String] {
        var names: [String] = []
        var run: [NamePart] = []
        for (index, part) in parts.enumerated() {
            if part.role == .name || index == 0 {
                run.append(part)
            } else if part.role == .generation, run.count == 1, run[0].isSurname, index + 1 < parts.count {
                // BibTeX's `Vell, Jr., Ana`.
                run[0].text += ", " + part.text
            } else {
                let endsInSurname = part.role == .initials && !isInverted(run)
                names += paired(run.dropLast(endsInSurname ? 1 : 0), knownInverted: knownInverted || part.isLifetime)
                if endsInSurname, let surname = run.last { names.append(surname.text) }
                if let last = names.indices.last { names[last] += ", " + part.text }
                run = []
            }
        }
        return names + paired(run, knownInverted: knownInverted, hasMore: hasMore)
    }

    private static func paired(_ run: [NamePart], knownInverted: Bool, hasMore: Bool = false) -> [String] {
        let pairs = run.chunks(of: 2).map(Array.init)
        let arePairs =
            run.count == 2
            ? knownInverted || isInverted(run)
            : pairs.allSatisfy { isInverted($0) && $0[1].text.first?.isUppercase == true }
                && pairs.contains { isPair($0) && (knownInverted || isGivenName($0[1])) }
        if arePairs { return pairs.map { $0.map(\.text).joined(separator: ", ") } }
        // A bibliography inverts only the first: `Vell, Ana, Bo Tarn, and Cy Roe`.
        guard let first = pairs.first, isPair(first), first[1].words.count == 1 || first[1].endsInInitial,
            knownInverted || isGivenName(first[1]) || (run.count > (hasMore ? 2 : 3) && mayBeOnePerson(first)),
            !run.dropFirst(2).contains(where: \.isSurname)
        else { return run.map(\.text) }
        return [first.map(\.text).joined(separator: ", ")] + run.dropFirst(2).map(\.text)
    }

    /// Before several names in full, two lone words are hardly two people, unless one is known by a single name.
    private static func mayBeOnePerson(_ pair: [NamePart]) -> Bool {
        pair.last?.text.first?.isUppercase == true && !pair.contains { singleNames.contains($0.text.folded) }
    }

    /// Among several names, a lone word is another surname unless it is known as a given name.
    private static func isGivenName(_ part: NamePart) -> Bool { part.words.count > 1 || GivenNames.begin(part.text) }

    /// Inverted beyond doubt.
    private static func isPair(_ parts: [NamePart]) -> Bool { isInverted(parts) && parts[0].isSurname }

    /// `Vell, Ana Maria` and `García Vell, Ana` are one person; `Ana Vell, Bo Tarn` are two.
    private static func isInverted(_ parts: [NamePart]) -> Bool {
        guard parts.count == 2, let first = parts.first, let second = parts.last, !first.isGroup, !second.isGroup,
            first.hasCase
        else { return false }
        return first.isSurname || second.words.count == 1 || second.endsInParticle
            || (second.endsInInitial && !first.endsInInitial && !first.endsInCapitals)
    }
}
