import Model
import Support
import TextTools

/// Lists of names as BibTeX and biber write them.
enum BibTeXNames {
    /// - Returns: With whether the list ends in `others`.
    static func read(_ value: Bytes) -> (names: [CitedName], hasOthers: Bool) {
        var lists: [[Bytes]] = [[]]
        // An entry that was copied from a web page may have no other spaces than U+00A0.
        let spaced: Bytes = value.contains(0xA0) ? value.replacing([0xC2, 0xA0], with: [0x20]) : value
        for word in split(spaced, at: \.isSpace) where !word.isEmpty {
            guard word.count == 3 && word.begins(with: "and") else {
                lists[lists.count - 1].append(word)
                continue
            }
            // One more than an item may have, so that it is refused and not cut short.
            if lists.count > Item.listLimit + 1 { break }
            lists.append([])
        }
        var texts: [Bytes] = lists.filter { !$0.isEmpty }.map { Bytes($0.joined(separator: [0x20])) }
        let hasOthers: Bool = texts.last.map { ["others", "et al.", "et al"].contains($0.string.lowercased()) } == true
        if hasOthers { texts.removeLast() }
        return (texts.flatMap(names).filter { !$0.family.isEmpty }, hasOthers)
    }

    static func write(_ names: [CitedName], hasOthers: Bool = false) -> String {
        func part(_ text: String, isOneWord: Bool = false) -> String {
            let words: [Substring] = text.lowercased().split(separator: " ")
            let needsBraces: Bool =
                (isOneWord && words.count > 1) || words.contains("and") || text.contains { $0 == "," || $0 == "=" }
            return needsBraces ? "{\(TeXText.encode(text))}" : TeXText.encode(text)
        }
        let texts: [String] = names.map { name in
            guard name.isPerson else { return "{\(TeXText.encode(name.family))}" }
            let surname: String = (part(name.particle) + " " + part(name.family, isOneWord: true)).trimmed
            return [surname, part(name.suffix), part(name.given)].filter { !$0.isEmpty }.joined(separator: ", ")
        }
        return (texts + (hasOthers ? ["others"] : [])).joined(separator: " and ")
    }

    private static func names(in text: Bytes) -> [CitedName] {
        func plain(_ part: Bytes) -> String { TeXText.decode(part).singleLine }
        guard text.count <= 4 * Item.nameLimit else { return [CitedName(whole: plain(text))] }
        let parts: [Bytes] = split(text) { $0.equals(",") }.map(\.trimmed).filter { !$0.isEmpty }
        var named: [String: String] = [:]
        for part in parts {
            let pair: [Bytes] = split(part) { $0.equals("=") }
            if pair.count == 2 { named[pair[0].trimmed.string.lowercased()] = plain(pair[1]) }
        }
        if let family = named["family"] {
            return [
                CitedName(
                    family: family, given: named["given"] ?? "", particle: named["prefix"] ?? "",
                    suffix: named["suffix"] ?? "")
            ]
        }
        let texts: [String] = parts.map(plain)
        switch texts.count {
        case 0: return []
        case 1:
            let words: [Bytes] = split(parts[0], at: \.isSpace)
            guard let last = words.last, last.first?.equals("{") == true, last.last?.equals("}") == true,
                words.count == 1 || plain(last).contains(" ")
            else { return [CitedName(unmarked: texts[0])] }
            let given: String = plain(parts[0][..<last.startIndex])
            return [words.count == 1 ? CitedName(whole: texts[0]) : CitedName(family: plain(last), given: given)]
        case 2 where CitedName.isGeneration(texts[1]) && texts[0].contains(" "):
            return [CitedName(unmarked: texts.joined(separator: " "))]
        case 2: return [CitedName(family: texts[0], given: texts[1])]
        // People also put the `Jr.` last.
        case 3 where CitedName.isGeneration(texts[2]):
            return [CitedName(family: texts[0], given: texts[1], suffix: texts[2])]
        case 3 where !texts[1].contains(" "): return [CitedName(family: texts[0], given: texts[2], suffix: texts[1])]
        // Commas where there should be `and`.
        default: return AuthorNames.split(texts.joined(separator: ", ")).map(CitedName.init(unmarked:))
        }
    }

    /// Outside braces.
    private static func split(_ text: Bytes, at isSeparator: (UInt8) -> Bool) -> [Bytes] {
        var depth: Int = 0
        var previous: UInt8 = 0
        return text.split(omittingEmptySubsequences: false) { byte in
            defer { previous = byte }
            if previous.equals("\\") { return false }
            depth = max(0, depth + (byte.equals("{") ? 1 : byte.equals("}") ? -1 : 0))
            return depth == 0 && isSeparator(byte)
        }
    }
}
