import Support
import TextTools

/// A number in a title, however it is written: `2`, `II`, `second`, `2nd`, `v02`, `вторая`, `4A`.
package struct Numeral: Hashable, Sendable {
    package let value: Double
    /// The `a` of `4A`.
    package private(set) var letter: String = ""
    /// `2nd` is still equal to `2`.
    private(set) var isOrdinal: Bool = false

    package init(_ value: Double) { self.value = value }

    /// As in `Part B`.
    init(letter: String) {
        value = 0
        self.letter = letter
    }

    /// - Parameter word: Folded.
    package init?(word: String) {
        guard let start = word.utf8.firstIndex(where: \.isDigit) else {
            guard let named = Self.named[word] else { return nil }
            self = named
            return
        }
        let digits: Substring = Substring(word.utf8[start...].prefix(while: \.isDigit))
        let before: String = String(word[..<start])
        let after: String = String(word[digits.endIndex...])
        // Longer ones are codes.
        guard digits.utf8.count <= 6, let value = Double(digits),
            before.isEmpty || Self.prefixes.contains(before) || TitleWords.volumes.contains(before)
        else { return nil }
        self.value = value
        isOrdinal = Self.ordinalEndings.contains(after)
        if isOrdinal || after.isEmpty || TitleWords.volumes.contains(after) { return }
        guard after.count == 1, after.first?.isLetter == true else { return nil }
        letter = after
    }

    package var isYear: Bool { (1000...2999).contains(value) }

    package static func == (one: Numeral, other: Numeral) -> Bool {
        one.value == other.value && one.letter == other.letter
    }

    package func hash(into hasher: inout Hasher) {
        hasher.combine(value)
        hasher.combine(letter)
    }

    /// Whether both have years and these differ, or both have other numbers and those do.
    package static func differ(_ one: [Numeral], _ other: [Numeral]) -> Bool {
        guard !one.isEmpty, !other.isEmpty else { return false }
        return [true, false].contains { isYear in
            let mine: [Numeral] = one.filter { $0.isYear == isYear }
            let theirs: [Numeral] = other.filter { $0.isYear == isYear }
            return !mine.isEmpty && !theirs.isEmpty && mine != theirs
        }
    }

    private static let prefixes: Set<String> = Set(Words.of("v t n p ch т ч 제"))
    private static let ordinalEndings: Set<String> = Set(Words.of("st nd rd th er re ere ème nde te е я й ое"))

    /// Each row counts from one, and a comma parts the forms of one number. Those that are also articles are left out.
    private static let cardinals: [String] = [
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
            + "eighteen nineteen twenty",
        "eins zwei drei vier fünf sechs sieben acht neun zehn", ", deux trois quatre cinq six sept huit neuf dix",
        "uno dos,dois,due tres,tre cuatro,quatro,quattro cinco,cinque seis siete ocho nueve diez",
        "один два три четыре пять шесть семь восемь девять десять",
    ]
    private static let ordinals: [(stems: String, endings: [String])] = [
        (
            "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
                + "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth", [""]
        ),
        ("erst zweit dritt viert fünft sechst siebt acht neunt zehnt", ["e", "er", "es"]),
        (
            "premier,première deuxième,seconde troisième quatrième cinquième sixième septième huitième neuvième dixième",
            [""]
        ),
        ("primer , tercer", [""]),
        (
            "prim,primer,primeir second,segund terz,tercer,terceir quart,cuart quint sest,sext settim,séptim,sétim "
                + "ottav,octav,oitav noven décim", ["o", "a"]
        ),
        ("eerste tweede derde vierde vijfde zesde zevende achtste negende tiende", [""]),
        ("pierwsz drug,drugi trzec,trzeci czwart piąt szóst siódm ósm dziewiąt dziesiąt", ["y", "a", "i"]),
        ("перв втор трет четвёрт пят шест седьм восьм девят десят", ["ый", "ой", "ий", "ая", "ья", "ое", "ье"]),
    ]

    private static let named: [String: Numeral] = {
        var named: [String: Numeral] = [:]
        func add(_ row: String, endings: [String], isOrdinal: Bool) {
            for (index, forms) in row.split(separator: " ").enumerated() {
                var numeral: Numeral = Numeral(Double(index + 1))
                numeral.isOrdinal = isOrdinal
                for stem in forms.split(separator: ",") {
                    for ending in endings { named[Words.of(stem + ending).joined()] = numeral }
                }
            }
        }
        let units: [String] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
        let roman: [String] = ["", "x", "xx", "xxx", "xl"].flatMap { tens in units.map { tens + $0 } }
        for row in cardinals + [roman.joined(separator: " ")] { add(row, endings: [""], isOrdinal: false) }
        for (stems, endings) in ordinals { add(stems, endings: endings, isOrdinal: true) }
        return named
    }()
}
