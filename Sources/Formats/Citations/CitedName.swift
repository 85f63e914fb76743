import Support
import TextTools

/// A name in the parts that a bibliography needs. That of an organisation is all `family`.
///
///     CitedName("Ana van der Vell, Jr.").inverted  // "Vell, Ana van der, Jr."
struct CitedName: Equatable {
    private static let generations: Set<String> = ["jr", "sr", "jnr", "snr", "ii", "iii", "iv", "fils", "père"]

    var family: String
    var given: String = ""
    var particle: String = ""
    var suffix: String = ""
    /// As a file has it, if that does not mark its parts.
    var written: String?

    init(whole name: String) { family = name }

    /// A particle is also found at the start of `family`, and at the end of `given`.
    init(family: String, given: String, particle: String = "", suffix: String = "") {
        var surnames: ArraySlice<String> = Self.words(family)[...]
        var forenames: ArraySlice<String> = Self.words(given)[...]
        let leading: ArraySlice<String> = surnames.dropLast().prefix(while: Self.isLowercase)
        let isCapitalised: Bool = forenames.first.map(Self.isLowercase) == false
        let trailing: Int = isCapitalised ? forenames.reversed().prefix(while: Self.isLowercase).count : 0
        self.particle = (forenames.suffix(trailing) + Self.words(particle) + leading).joined(separator: " ")
        surnames.removeFirst(leading.count)
        forenames.removeLast(trailing)
        self.family = surnames.joined(separator: " ")
        self.given = forenames.joined(separator: " ")
        self.suffix = suffix
        if self.family.isEmpty { swap(&self.family, &self.given) }
    }

    /// From a name as the library has it, in either order.
    init(_ name: String) {
        let filed: FiledName = FiledName(name)
        let parts: [NamePart] = NamePart.parts(of: Bytes(name.utf8))
        guard !filed.rest.isEmpty, var words = parts.first?.words else {
            self.init(whole: name)
            return
        }
        var suffix: String = parts.dropFirst().first { $0.role == .generation }?.text ?? ""
        let others: [NamePart] = parts.dropFirst().filter { $0.role == .name || $0.role == .initials }
        if let given = others.first {
            if others.count == 1 && given.text == filed.rest {
                self.init(
                    family: words.joined(separator: " "), given: given.words.joined(separator: " "), suffix: suffix)
            } else {
                self.init(whole: name)
            }
            return
        }
        if words.count > 2, let last = words.last, Self.isGeneration(last) { suffix = words.removeLast() }
        let count: Int = Self.words(filed.surname).count
        // Initials may follow the surname.
        let end: Int =
            words.lastIndex { filed.surname.hasSuffix($0) || $0.hasSuffix(filed.surname) }.map { $0 + 1 } ?? 0
        guard end >= count, end == words.count || words[..<(end - count)].allSatisfy(Self.isLowercase) else {
            self.init(whole: name)
            return
        }
        let before: ArraySlice<String> = words[..<(end - count)]
        let isParticle: Bool = before.allSatisfy(Self.isLowercase) && !Self.isLowercase(filed.surname)
        self.init(
            family: words[(isParticle ? 0 : end - count)..<end].joined(separator: " "),
            given: ((isParticle ? [] : before) + words[end...]).joined(separator: " "), suffix: suffix)
    }

    /// From a file that does not mark its parts. They are only guessed, so the library keeps it as it is written.
    init(unmarked name: String) {
        self.init(name)
        written = name
    }

    /// From what `filed` gives.
    init(filed text: String) {
        let parts: [String] = text.split(separator: ",", omittingEmptySubsequences: false).map(\.trimmed)
        if text.hasPrefix("{") && text.hasSuffix("}") {
            self.init(whole: String(text.dropFirst().dropLast()))
        } else if parts.count > 1 {
            self.init(family: parts[0], given: parts[1], suffix: parts.dropFirst(2).joined(separator: ", "))
        } else {
            self.init(whole: text)
        }
    }

    var isPerson: Bool { !given.isEmpty || !particle.isEmpty }

    /// `van der Vell`
    var surname: String {
        let isJoined: Bool = particle.isEmpty || particle.last.map("'’-".contains) == true
        return particle + (isJoined ? "" : " ") + family
    }

    /// `Ana van der Vell Jr.`
    var inReadingOrder: String {
        isEastAsian ? family + given : [given, surname, suffix].filter { !$0.isEmpty }.joined(separator: " ")
    }

    /// As the library keeps it.
    var shown: String { written ?? inReadingOrder }

    /// As a list of references begins with it.
    var inverted: String {
        guard !given.isEmpty, !isEastAsian else { return inReadingOrder }
        return [family, (given + " " + particle).trimmed, suffix].filter { !$0.isEmpty }.joined(separator: ", ")
    }

    /// As the detail `filed_as` has it.
    var filed: String {
        guard isPerson else { return family.contains(",") ? "{\(family)}" : family }
        return surname + ", " + given + (suffix.isEmpty ? "" : ", " + suffix)
    }

    static func isGeneration(_ word: String) -> Bool { generations.contains(word.lowercased().filter { $0 != "." }) }

    private var isEastAsian: Bool {
        !given.isEmpty
            && (family + given).unicodeScalars.allSatisfy {
                $0.value >= 0x2E80 && ($0.isWrittenWithoutSpaces || (0xAC00...0xD7A3).contains($0.value))
            }
    }

    private static func words(_ text: String) -> [String] { text.unicodeScalars.split(separator: " ").map(String.init) }

    /// `van` and `'t`, but not `d'Arc`.
    private static func isLowercase(_ word: String) -> Bool {
        word.contains(where: \.isLowercase) && !word.contains(where: \.isUppercase)
    }
}
