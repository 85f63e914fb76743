/// How the items of a list are marked.
enum Numbering {
    case unmarked, bullets, decimal
    case letters(areCapitals: Bool)
    case roman(areCapitals: Bool)

    private static let romanSigns: [(value: Int, sign: String)] = [
        (1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"),
        (9, "ix"), (5, "v"), (4, "iv"), (1, "i"),
    ]
    /// Front matter is never longer, and higher numerals spell words such as "mix".
    private static let romanPages: Set<String> = Set((1..<400).map(romanNumeral))

    static func isRomanPage(_ word: Substring) -> Bool {
        romanPages.contains(word.lowercased()) && (word.allSatisfy(\.isLowercase) || word.allSatisfy(\.isUppercase))
    }

    func marker(for number: Int) -> String? {
        switch self {
        case .unmarked: nil
        case .bullets: "•"
        case .letters(let areCapitals) where number > 0:
            Self.letters(for: number, from: areCapitals ? 0x41 : 0x61) + "."
        case .roman(let areCapitals) where (1..<4000).contains(number):
            (areCapitals ? Self.romanNumeral(number).uppercased() : Self.romanNumeral(number)) + "."
        default: "\(number)."
        }
    }

    /// After `z` comes `aa`.
    private static func letters(for number: Int, from first: UInt8) -> String {
        let places = sequence(first: number - 1) { $0 < 26 ? nil : $0 / 26 - 1 }
        return String(decoding: places.map { first + UInt8($0 % 26) }.reversed(), as: UTF8.self)
    }

    static func romanNumeral(_ number: Int) -> String {
        var rest = number
        var numeral = ""
        for (value, sign) in romanSigns {
            numeral += String(repeating: sign, count: rest / value)
            rest %= value
        }
        return numeral
    }
}
