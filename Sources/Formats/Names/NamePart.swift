import Support
import TextTools

/// What stands between two commas in a list of names.
struct NamePart {
    enum Role {
        case name
        /// `A.`, `A. B.` or `J.-P.`
        case initials
        /// `Jr.`
        case generation
        /// Dates, a degree, a rank or a part in the work, which belong to the name before.
        case addition
    }

    // All in lower case and without full stops.
    private static let generations: Set<String> = ["jr", "sr", "jun", "sen", "jnr", "snr", "ii", "iii", "iv", "fils"]
    private static let additions: Set<String> = Set(
        """
        phd md dphil mphil msc bsc meng beng edd psyd pharmd scd dsc thd mdiv dmin peng ceng esq dr prof professor
        sir dame lady saint rev mr mrs ms inc ltd llc gmbh co corp plc ed eds editor editors author authors translator
        translators trans tr illustrator ill illus compiler comp narrator photographer contributor foreword
        introduction hrsg hg verfasser verfasserin herausgeber übersetzer auteur éditeur traducteur autor pseud
        dipl-ing med limited incorporated
        """.split(whereSeparator: \.isWhitespace).map(String.init))
    /// Names that are spelt like one of the above.
    private static let lookAlikes: Set<String> = ["Ed", "Jun", "Sen", "Meng", "Beng", "Peng"]
    private static let phrases: [String] = [
        "et al", "joint author", "writer of ", "author of ", "king of ", "queen of ", "duke of ", "earl of ",
        "bishop of ", "emperor of ", "prince of ", "of ",
    ]
    private static let dateWords: Set<String> = [
        "b", "d", "c", "ca", "fl", "born", "died", "circa", "active", "approximately", "or", "bc", "ad", "bce", "ce",
        "a", "e", "st", "nd", "rd", "th", "cent", "century", "geb", "gest",
    ]
    private static let groups: Set<String> = ["contributors", "others", "various", "anonymous", "community", "friends"]
    private static let particles: Set<String> = [
        "van", "von", "de", "der", "den", "du", "da", "di", "la", "del", "dos", "ten", "ter", "zu",
    ]

    var text: String
    /// Without those in brackets, as in `A. B. (Ana Bea)`.
    let words: [String]
    private(set) var role: Role = .name

    static func parts(of list: Bytes) -> [NamePart] {
        let pieces = list.outsideBrackets(splitAt: ",")
        // Where surnames are written in capitals, `ROE` is no degree.
        let hasCapitalNames = pieces.first?.prefix { !$0.isSpace }.string.isAbbreviation(upTo: .max) == true
        return pieces.map { NamePart($0, takingCapitalsForDegrees: !hasCapitalNames) }
    }

    private init(_ piece: Bytes, takingCapitalsForDegrees: Bool) {
        // The Spanish "and", as in `Ana Vell, Bo Tarn, y Mira Olander`.
        let name = piece.starts(with: "y ".utf8) ? piece.dropFirst(2) : piece
        text = name.string
        words = name.outsideBrackets(splitAt: " ").filter { $0.first.map("([".utf8.contains) != true }.map(\.string)
        // Most parts are like `Ana Vell`, and need no closer look.
        let isPlainName =
            words.count == 2 && name.allSatisfy { $0.isLetter || $0.isSpace }
            && words.allSatisfy { $0.utf8.count > 2 && $0.utf8.count(where: { $0 != $0.lowercased }) == 1 }
        guard !isPlainName, name.count <= 80, !Self.lookAlikes.contains(text) else { return }
        let plain = words.map { $0.lowercased().filter { $0 != "." } }
        let isDegrees = zip(words, plain).allSatisfy {
            Self.additions.contains($1)
                || (takingCapitalsForDegrees && (words.count == 1 || plain.contains(where: Self.additions.contains))
                    && $0.isAbbreviation(upTo: 6))
        }
        if plain.count == 1 && Self.generations.contains(plain[0]) {
            role = .generation
        } else if !words.isEmpty && words.allSatisfy(\.isInitials) {
            role = .initials
        } else if isDegrees || isDates || Self.additions.contains(plain.joined())
            || Self.phrases.contains(where: plain.joined(separator: " ").hasPrefix)
        {
            role = .addition
        }
    }

    var isGroup: Bool { words.count == 1 && Self.groups.contains(text.lowercased()) }

    /// `Vell`, `van der Vell` or `De la Vell`
    var isSurname: Bool {
        words.dropLast().allSatisfy { $0.first?.isLowercase == true }
            || (words.count > 2 && words.dropLast().allSatisfy { Self.particles.contains($0.lowercased()) })
    }

    var endsInInitial: Bool { words.last?.isInitials == true }

    /// `Vell AB`, as medical journals write it.
    var endsInCapitals: Bool { words.last?.isAbbreviation(upTo: 3) == true }

    var endsInParticle: Bool { words.last.map(Self.particles.contains) == true }

    /// Scripts without capitals write a whole name as one word.
    var hasCase: Bool { text.unicodeScalars.contains(where: \.properties.isCased) }

    /// Dates that only a catalogue would give, unlike the `2019` or `2001-2005` of a copyright.
    var isLifetime: Bool {
        guard role == .addition, isDates else { return false }
        let years = text.split { !$0.isNumber }.compactMap { Int32($0) }
        guard let first = years.first, let last = years.last else { return false }
        return years.count == 1 ? !text.allSatisfy { $0.isNumber || $0 == "." } : abs(last - first) >= 20
    }

    /// `1832-1898`, `b. 1950`, `384-322 B.C.` or `active 12th century`
    private var isDates: Bool {
        text.hasByte(where: \.isDigit)
            && text.lowercased().split { !$0.isLetter }.allSatisfy { Self.dateWords.contains(String($0)) }
    }
}

extension String {
    fileprivate var isInitials: Bool {
        (count == 1 || contains(".")) && !hasByte(where: \.isDigit)
            && split { $0 == "." || $0 == "-" }.allSatisfy { $0.count == 1 && $0.first?.isCased == true }
    }

    /// `RN` or `FNP-BC`
    fileprivate func isAbbreviation(upTo length: Int) -> Bool {
        count >= 2 && count <= length && allSatisfy { $0.isUppercase || $0 == "-" }
    }
}

extension Bytes {
    /// The trimmed parts that are not empty. Brackets that are never closed protect nothing.
    func outsideBrackets(splitAt separators: String) -> [Bytes] {
        let opens: (UInt8) -> Bool = { $0.equals("(") || $0.equals("[") || $0.equals("{") }
        let closes: (UInt8) -> Bool = { $0.equals(")") || $0.equals("]") || $0.equals("}") }
        let areBalanced = count(where: opens) == count(where: closes)
        var depth: Int = 0
        return split { byte in
            if areBalanced && opens(byte) { depth += 1 }
            if depth > 0 && closes(byte) { depth -= 1 }
            return depth == 0 && separators.utf8.contains(byte)
        }.map(\.trimmed).filter { !$0.isEmpty }
    }
}
