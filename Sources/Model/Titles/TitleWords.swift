import Support
import TextTools

/// One part of a title in folded words, from which what it says of volume and edition can be taken.
struct TitleWords {
    static let volumes: Set<String> = counters.union(
        Words.of(
            """
            volume volumes vol vols book bk part pt no nr number issue tome tomo tom volumen band bd teil buch heft partie
            livre parte libro livro deel boek del osa kötet cilt díl svazek część księga том т часть ч книга кн выпуск
            частина τόμος μέρος جزء الجزء المجلد جلد כרך חלק भाग खंड
            """))
    /// These follow their number.
    private static let counters: Set<String> = Set(Words.of("巻 卷 冊 册 部 集 編 编 篇 권 부"))
    private static let editions: Set<String> = Set(
        Words.of(
            """
            edition ed edn printing reprint impression auflage aufl ausgabe edición edizione edição editie druk wydanie
            wyd издание изд видання 版 판
            """))
    private static let editionQualifiers: Set<String> = Set(
        Words.of(
            """
            revised rev updated expanded enlarged corrected new and anniversary international illustrated annotated
            special deluxe überarbeitete erweiterte aktualisierte und nouvelle исправленное дополненное
            """))
    private static let keywords: Set<String> = volumes.union(editions)
    private static let fillers: Set<String> = ["the", "a", "an", "and"]
    /// What is left of `2-е` and `第2` beside the number.
    private static let ordinalEndings: Set<String> = Set(Words.of("е я й ое"))
    private static let ordinalSign: String = "第"
    private static let hanDigits: [String: Int] = [
        "〇": 0, "一": 1, "二": 2, "三": 3, "四": 4, "五": 5, "六": 6, "七": 7, "八": 8, "九": 9, "十": 10,
    ]
    /// The halves or thirds of a work.
    private static let halves: [String: Int] = [("上 前 상", 1), ("中 중", 2), ("下 後 后 하", 3)].reduce(into: [:]) {
        for word in Words.of($1.0) { $0[word] = $1.1 }
    }

    private(set) var words: [String]
    /// Whether it is just `上` or the like.
    private var isHalf: Bool = false
    /// Most titles have none, and need no second look.
    private let hasKeywords: Bool

    /// `Don't` is `dont`.
    init(_ bytes: ArraySlice<UInt8>) {
        words = Words.of(String(decoding: bytes, as: UTF8.self).withoutApostrophes)
        if bytes.contains(where: { $0 >= 0xE3 }) {
            isHalf = words.count == 1 && Self.halves[words[0]] != nil
            words = Self.withDigits(words)
        }
        hasKeywords = words.contains(where: Self.keywords.contains)
    }

    var numerals: [Numeral] { words.indices.compactMap(numeral) }

    /// An `A` at the end is no article in `Plan A`.
    var withoutFillers: [String] {
        words.filter { $0.utf8.count > 3 || !Self.fillers.contains($0) } + (words.last == "a" ? ["a"] : [])
    }

    /// `Vol. 2`, or at the end `Second Part` or `2巻`.
    mutating func takeVolume() -> Numeral? {
        if isHalf, let half = words.popLast() { return Numeral(word: half) }
        guard hasKeywords else { return nil }
        for index in words.indices.reversed() where Self.volumes.contains(words[index]) {
            let isCounter: Bool = Self.counters.contains(words[index])
            if index + 1 == words.count || isCounter, let number = numeral(at: index - 1), number.isOrdinal || isCounter
            {
                words.removeSubrange(index - 1...index)
                return number
            }
            if let number = numeral(at: index + 1) {
                words.removeSubrange(index...index + 1)
                return number
            }
        }
        return nil
    }

    /// `2nd Revised Edition`, `2. Aufl.`, `ed. 1994`, `2e`. The `Ed` of `Uncle Ed` stays.
    mutating func takeEdition() -> [String] {
        if let last = words.last, last.utf8.first?.isDigit == true, Numeral(word: last)?.letter == "e",
            !followsVolumeWord(words.count - 1)
        {
            return [words.removeLast()]
        }
        guard hasKeywords, let index = words.lastIndex(where: Self.editions.contains) else { return [] }
        var start: Int = index
        var end: Int = index
        while start > 0 && Self.editionQualifiers.contains(words[start - 1]) { start -= 1 }
        if start == index, start > 1, Self.ordinalEndings.contains(words[start - 1]), numeral(at: start - 2) != nil {
            start -= 2
        } else if let number = numeral(at: start - 1), number.isOrdinal || start == index, !followsVolumeWord(start - 1)
        {
            start -= 1
        }
        if let number = numeral(at: index + 1), number.isYear || start == index { end += 1 }
        guard start < end else { return [] }
        defer { words.removeSubrange(start...end) }
        return Array(words[start...end])
    }

    private func followsVolumeWord(_ index: Int) -> Bool { words[safe: index - 1].map(Self.volumes.contains) == true }

    private func numeral(at index: Int) -> Numeral? {
        guard let word = words[safe: index] else { return nil }
        if let number = Numeral(word: word) { return number }
        let isLetter: Bool = index + 1 == words.count && word.count == 1 && word.first?.isCased == true
        return isLetter && followsVolumeWord(index) ? Numeral(letter: word) : nil
    }

    /// `第十二巻` as `12 巻`, and `下` as `3`. Within a word, as in `上海`, such characters count nothing.
    private static func withDigits(_ words: [String]) -> [String] {
        var result: [String] = []
        var index: Int = 0
        while index < words.count {
            let run: [Int] = words[index...].prefix(4).prefix { hanDigits[$0] != nil }.compactMap { hanDigits[$0] }
            let end: Int = index + max(1, run.count)
            let isCounted: Bool = words[safe: end].map(keywords.contains) ?? true
            let number: Int? = run.isEmpty ? halves[words[index]] : value(ofHanDigits: run)
            let text: String = number.flatMap { isCounted ? String($0) : nil } ?? words[index]
            let isNumber: Bool = text.utf8.first?.isDigit == true
            if isNumber && result.last == ordinalSign { result.removeLast() }
            result.append(text)
            index = isNumber ? end : index + 1
        }
        return result
    }

    private static func value(ofHanDigits digits: [Int]) -> Int {
        guard let ten = digits.firstIndex(of: 10) else { return digits.reduce(0) { $0 * 10 + $1 } }
        return (digits[safe: ten - 1] ?? 1) * 10 + (digits[safe: ten + 1] ?? 0)
    }
}
