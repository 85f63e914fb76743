import TextTools

/// Finds a query's words in text as it is spelled, by the rules of the index.
package struct Highlighter: Sendable {
    package struct Match: Equatable, Sendable {
        /// In UTF-8 bytes.
        package let range: Range<Int>
        /// Its place among the terms that were given.
        package let term: Int
        /// Which words of the text it is, from 0.
        package let words: Range<Int>
        package let isOtherForm: Bool
    }

    /// One way in which a term may stand in a text.
    private struct Spelling {
        let term: Int
        let words: [String]
        /// Whether its last word need only begin a word.
        let isPrefix: Bool
    }

    private let terms: [Query.Text]
    private let isForNames: Bool
    /// Those of several words, by the `key` of the first.
    private let phrases: [UInt64: [Spelling]]
    /// Those of one word, by its first byte.
    private let singles: [UInt64: [Spelling]]
    private let otherForms: [UInt64: [(word: String, term: Int)]]
    private let filter: WordFilter

    /// - Parameter isForNames: For titles and names, where the start of a word is enough, and not lyrics or pages.
    package init(_ terms: [Query.Text], isForNames: Bool = false) {
        self.terms = terms
        self.isForNames = isForNames
        let spellings: [Spelling] = terms.enumerated().filter { !$1.words.isEmpty }.flatMap { number, term in
            let isPrefix = isForNames ? term.matchesStartOfName : term.isOpenEnded
            let joined = term.withoutHyphens.map { [[$0]] } ?? []
            return (term.kanaSpellings + joined).map { Spelling(term: number, words: $0, isPrefix: isPrefix) }
                + term.apostropheSpellings(inNames: isForNames).map {
                    Spelling(term: number, words: $0, isPrefix: false)
                }
        }
        phrases = Dictionary(grouping: spellings.filter { $0.words.count > 1 }) { Self.key($0.words[0]) }
        singles = Dictionary(grouping: spellings.filter { $0.words.count == 1 }) { UInt64($0.words[0].utf8.first ?? 0) }
        let forms: [(word: String, term: Int)] = terms.indices.flatMap { term in
            terms[term].otherForms.map { ($0, term) }
        }
        otherForms = Dictionary(grouping: forms) { Self.key($0.word) }
        filter = WordFilter(spellings.flatMap(\.words) + forms.map(\.word))
    }

    package func ranges(in text: String) -> [Range<Int>] { matches(in: text).map(\.range) }

    /// In order, and never overlapping.
    package func matches(in text: String) -> [Match] { terms.isEmpty ? [] : survey(text).matches }

    /// The matches, and how many words the text has.
    package func survey(_ text: String) -> (matches: [Match], wordCount: Int) {
        let (words, count) = Words.located(in: text, around: filter)
        guard !words.isEmpty else { return ([], count) }
        let bytes = Array(text.utf8)
        var matches: [Match] = []
        var position = 0
        while position < words.count {
            let match = match(at: words[position...], in: bytes)
            if let match { matches.append(match) }
            position += match?.words.count ?? 1
        }
        return (matches, count)
    }

    /// The longest, and a term itself before another form of one.
    private func match(at words: ArraySlice<Words.NumberedWord>, in bytes: [UInt8]) -> Match? {
        guard let first = words.first, let initial = first.text.utf8.first else { return nil }
        var best: (term: Int, length: Int)?
        func consider(_ spelling: Spelling) {
            let length = length(of: spelling, at: words, in: bytes)
            if length > best?.length ?? 0 { best = (spelling.term, length) }
        }
        if !phrases.isEmpty { phrases[Self.key(first.text)]?.forEach(consider) }
        singles[UInt64(initial)]?.forEach(consider)
        guard let term = best?.term ?? otherForms[Self.key(first.text)]?.first(where: { $0.word == first.text })?.term
        else { return nil }
        let last: Words.NumberedWord = words[words.startIndex + (best?.length ?? 1) - 1]
        return Match(
            range: first.range.lowerBound..<last.range.upperBound, term: term, words: first.number..<last.number + 1,
            isOtherForm: best == nil)
    }

    /// How many of the words it covers, or 0.
    private func length(of spelling: Spelling, at words: ArraySlice<Words.NumberedWord>, in bytes: [UInt8]) -> Int {
        let count = spelling.words.count
        func same(_ word: String, as number: Int) -> Bool {
            let wanted = spelling.words[number].utf8
            return spelling.isPrefix && number == count - 1
                ? word.utf8.starts(with: wanted) : word.utf8.elementsEqual(wanted)
        }
        if words.count >= count, (0..<count).allSatisfy({ same(words[words.startIndex + $0].text, as: $0) }) {
            return count
        }
        guard count == 1, let first = words.first, spelling.words[0].utf8.starts(with: first.text.utf8),
            let second = words.dropFirst().first, first.range.upperBound < second.range.lowerBound,
            second.range.lowerBound - first.range.upperBound <= 3
        else { return 0 }
        let between = String(decoding: bytes[first.range.upperBound..<second.range.lowerBound], as: UTF8.self)
        guard between == "-" || (isForNames && between.folded == "'") else { return 0 }
        return same(first.text + second.text, as: 0) ? 2 : 0
    }

    /// A word's first bytes. Hashing a string would first normalise it.
    private static func key(_ word: String) -> UInt64 { word.utf8.prefix(8).reduce(0) { $0 << 8 | UInt64($1) } }
}
