import Support

/// A number in a running head or foot that may be the page's.
struct PageNumber {
    enum Stance {
        /// Nothing else is on its line, but for such words as in `Page 5 of 9`.
        case alone
        /// A wide gap or a bar divides it from the rest.
        case apart
        /// It is the first or the last word of a line, as the number of a footnote or a chapter also is.
        case first, last
    }

    private static let ornaments: Set<Unicode.Scalar> = Set("-–—−~[]·•|第页頁".unicodeScalars)
    private static let pageWords: Set<String> = [
        "page", "p.", "seite", "página", "pagina", "pág.", "strona", "sida", "side", "sivu", "стр.", "страница",
        "עמוד", "صفحة",
    ]
    private static let totalWords: Set<String> = ["/", "of", "von", "de", "sur", "di", "van", "av", "z", "из"]
    private static let bars: Set<Substring> = ["|", "/", "·", "•"]
    /// Up to 99, as far as front matter goes.
    private static let romanValues: [String: Int] = Dictionary(
        uniqueKeysWithValues: (1...99).map { (Numbering.romanNumeral($0), $0) })

    let value: Int
    let isRoman: Bool
    let stance: Stance
    /// The rest of its cell.
    let rest: String

    var label: String { label(after: 0) ?? "" }
    var isDistinct: Bool { stance == .alone || stance == .apart }

    /// The label of a page further on.
    func label(after distance: Int) -> String? {
        guard value + distance > 0 else { return nil }
        return isRoman ? Self.romanValues.first { $0.value == value + distance }?.key : String(value + distance)
    }

    func leads(to other: PageNumber, after distance: Int) -> Bool {
        isRoman == other.isRoman && value + distance == other.value
    }

    /// - Parameter isAlone: The cell is all of its line.
    static func all(in cell: String, isAlone: Bool) -> [PageNumber] {
        let words = cell.utf8.split(separator: 0x20).map(Substring.init)
        if let whole = PageNumber(words[...], stance: isAlone ? .alone : .apart, rest: []) { return [whole] }
        var found: [PageNumber?] = []
        if let first = words.firstIndex(where: bars.contains), let last = words.lastIndex(where: bars.contains) {
            found.append(PageNumber(words[..<first], stance: .apart, rest: words[(first + 1)...]))
            found.append(PageNumber(words[(last + 1)...], stance: .apart, rest: words[..<last]))
        }
        // `Tide Tables, page 5 of 9`
        for length in [2, 4] where words.count > length && pageWords.contains(words[words.count - length].lowercased())
        {
            found.append(PageNumber(words.suffix(length), stance: .last, rest: words.dropLast(length)))
        }
        if words.count > 3 && words[words.count - 2] == "/" {
            found.append(PageNumber(words.suffix(3), stance: .last, rest: words.dropLast(3)))
        }
        found.append(PageNumber(words.prefix(1), stance: .first, rest: words.dropFirst()))
        found.append(PageNumber(words.suffix(1), stance: .last, rest: words.dropLast()))
        return found.compactMap { $0 }
    }

    private init?(_ words: ArraySlice<Substring>, stance: Stance, rest: ArraySlice<Substring>) {
        guard words.count <= 6 else { return nil }
        var parts = words.compactMap { Self.withoutOrnaments($0).nonEmpty }[...]
        if parts.count > 1, let first = parts.first, Self.pageWords.contains(first.lowercased()) { parts.removeFirst() }
        guard var numeral = parts.popFirst() else { return nil }
        if let total = parts.last {
            guard parts.count == 2, Self.totalWords.contains(parts.first ?? ""), Self.decimal(total) != nil
            else { return nil }
        } else if let slash = numeral.firstIndex(of: "/"), Self.decimal(String(numeral[slash...].dropFirst())) != nil {
            numeral = String(numeral[..<slash])
        }
        // Capital numerals are those of chapters and poems.
        guard let value = Self.decimal(numeral) ?? Self.romanValues[numeral] else { return nil }
        self.value = value
        isRoman = Self.romanValues[numeral] != nil
        self.stance = stance
        self.rest = rest.joined(separator: " ")
    }

    private static func withoutOrnaments(_ word: Substring) -> String {
        var scalars = word.unicodeScalars.drop(while: ornaments.contains)
        while let last = scalars.last, ornaments.contains(last) { scalars = scalars.dropLast() }
        return String(scalars)
    }

    /// In the digits of any script.
    private static func decimal(_ word: String) -> Int? {
        guard (1...5).contains(word.unicodeScalars.count), word.first != "0" else { return nil }
        var value = 0
        for scalar in word.unicodeScalars {
            guard scalar.properties.numericType == .decimal, let digit = scalar.properties.numericValue else {
                return nil
            }
            value = value * 10 + Int(digit)
        }
        return value > 0 ? value : nil
    }
}
