/// Hiragana and katakana spell the same sounds. An index holds them as they were written, so a query tries both.
package enum Kana {
    private static let hiragana: ClosedRange<UInt32> = 0x3041...0x3096
    private static let katakana: ClosedRange<UInt32> = 0x30A1...0x30F6
    private static let distance: UInt32 = 0x60
    /// No word begins with these, so the script does not change before them.
    private static let dependent: Set<Unicode.Scalar> = Set("ぁぃぅぇぉっゃゅょゎんァィゥェォッャュョヮン".unicodeScalars)

    /// The words as they are, and then in other mixtures of the two scripts: those that change script least often
    /// first, as real text does, and `limit` in all.
    package static func spellings(of words: [String], limit: Int) -> [[String]] {
        let positions = words.indices.filter { words[$0].unicodeScalars.first.map(isKana) == true }
        guard !positions.isEmpty else { return [words] }
        let breaks = positions.dropFirst().filter { words[$0].unicodeScalars.first.map(dependent.contains) != true }
        let swapped = words.map { written($0, inKatakana: $0.unicodeScalars.first.map(isHiragana) == true) }
        var spellings: [[String]] = [words, swapped]
        var choices: [[Int]] = [[]]
        var next: Int = 0
        while next < choices.count && spellings.count < limit {
            let changes = choices[next]
            next += 1
            for startsInKatakana in [false, true] {
                var spelling = words
                for position in positions {
                    let isChanged = !changes.count(where: { $0 <= position }).isMultiple(of: 2)
                    spelling[position] = written(words[position], inKatakana: startsInKatakana != isChanged)
                }
                if spelling != words && spelling != swapped { spellings.append(spelling) }
            }
            if choices.count < limit { choices += breaks.filter { $0 > changes.last ?? -1 }.map { changes + [$0] } }
        }
        return spellings
    }

    private static func isHiragana(_ scalar: Unicode.Scalar) -> Bool { hiragana.contains(scalar.value) }

    private static func isKana(_ scalar: Unicode.Scalar) -> Bool {
        isHiragana(scalar) || katakana.contains(scalar.value)
    }

    private static func written(_ word: String, inKatakana: Bool) -> String {
        var result: String = ""
        for scalar in word.unicodeScalars {
            let isOther = (inKatakana ? hiragana : katakana).contains(scalar.value)
            let value = !isOther ? scalar.value : inKatakana ? scalar.value + distance : scalar.value - distance
            result.unicodeScalars.append(Unicode.Scalar(value) ?? scalar)
        }
        return result
    }
}
