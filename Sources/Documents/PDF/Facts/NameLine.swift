import Support
import TextTools

/// A line that has the shape of a list of names, such as `by Ana Vell and Bo Tarn, Harbour University`.
struct NameLine {
    let names: [String]
    /// It begins with `by` or the like.
    let hasCue: Bool
    /// It has a cue, an initial, a common given name or a team.
    let isSure: Bool

    init?(_ line: String) {
        var words = Self.words(of: line)
        let cueLength = [3, 2, 1].first { count in
            words.count > count
                && NameWords.cues.contains(Titles.bareWords(of: words.prefix(count).joined(separator: " ")))
        }
        // `By Candle Light` is a subtitle, but `by` and `Author:` are not.
        hasCue = cueLength.map { $0 > 1 || words[0].first?.isLowercase == true || words[0].hasSuffix(":") } ?? false
        words.removeFirst(cueLength ?? 0)
        var names: [String] = []
        var isSure = hasCue
        for part in words.split(whereSeparator: { $0 == "," || NameWords.conjunctions.contains($0) }).map(Array.init) {
            let bare = Titles.bareWords(of: part.joined(separator: " "))
            if Self.isTeam(part) {
                names.append(part.drop { $0.lowercased() == "the" }.joined(separator: " "))
                isSure = true
            } else if let last = names.indices.last, ["jr", "sr", "ii", "iii"].contains(bare) {
                names[last] += ", " + part.joined(separator: " ")
            } else if let person = Self.person(part) {
                names.append(person.joined(separator: " "))
                isSure = isSure || person.dropLast().contains(where: Self.isInitial) || GivenNames.begin(person[0])
            } else if !names.isEmpty && Words.of(bare).contains(where: NameWords.affiliations.contains) {
                break
            } else if names.isEmpty || !["phd", "ph d", "md", "m d"].contains(bare) {
                return nil
            }
        }
        guard !names.isEmpty else { return nil }
        self.names = names
        self.isSure = isSure
    }

    /// A few words that begin with a capital, and of which none is known to be anything else.
    static func resemblesName(_ text: String) -> Bool {
        let words = Words.of(text)
        return (2...4).contains(words.count) && text.first?.isUppercase == true && !text.contains(where: \.isNumber)
            && !words.contains(where: NameWords.isOrdinary)
    }

    /// Whether the text has a mail address that is made from one of the surnames.
    func ownsAddress(in text: String) -> Bool {
        let boxes = text.split(separator: " ").filter { $0.contains("@") }.map { $0.prefix { $0 != "@" }.lowercased() }
        return names.compactMap { Words.of($0).last }.contains { surname in
            surname.count > 2 && boxes.contains { Array($0.utf8).contains(run: surname) }
        }
    }

    /// Without addresses and footnote marks, and with each comma as a word.
    private static func words(of line: String) -> [String] {
        var spaced = ""
        for character in line where !"*∗†‡§¶⁰¹²³⁴⁵⁶⁷⁸⁹".contains(character) {
            spaced += ",;·•".contains(character) ? " , " : String(character)
        }
        return spaced.split(separator: " ").filter { !$0.contains("@") }.map(String.init)
    }

    private static func person(_ words: [String]) -> [String]? {
        let name = Array(words.drop { NameWords.honorifics.contains(Titles.bareWords(of: $0)) })
        guard (2...5).contains(name.count), let first = name.first, let last = name.last, isNamePart(last),
            isNamePart(first) || isInitial(first), name.count(where: isNamePart) <= 3,
            name.allSatisfy({ isNamePart($0) || isInitial($0) || NameWords.particles.contains($0) })
        else { return nil }
        return name
    }

    private static func isNamePart(_ word: String) -> Bool {
        word.count > 1 && word.first?.isUppercase == true && word.allSatisfy { $0.isLetter || "-'’".contains($0) }
            && !word.hasSuffix("’s") && !word.hasSuffix("'s") && !Words.of(word).contains(where: NameWords.isOrdinary)
    }

    /// `A.`, `A.B.` or `J.-P.`
    private static func isInitial(_ word: String) -> Bool {
        word.hasSuffix(".") && !["U.S.", "U.K.", "U.N.", "E.U."].contains(word) && word.first?.isUppercase == true
            && word.split { $0 == "." || $0 == "-" }.allSatisfy { $0.count == 1 && $0.first?.isUppercase == true }
    }

    private static func isTeam(_ words: [String]) -> Bool {
        let name = words.drop { $0.lowercased() == "the" }
        let bare = Titles.bareWords(of: name.joined(separator: " "))
        guard name.count <= 5, name.allSatisfy({ $0.first?.isUppercase == true }),
            let ending = NameWords.teams.first(where: { bare.hasSuffix(" " + $0) })
        else { return false }
        return !Words.of(String(bare.dropLast(ending.count))).contains(where: NameWords.prepositions.contains)
    }
}
