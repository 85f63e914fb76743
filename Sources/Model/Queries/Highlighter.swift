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

    private let terms: [Query.Text]
    private let isForNames: Bool
    private let spellings: [[[String]]]
    /// For each byte, the terms that can begin with it.
    private let termsByInitial: [[Int]]
    private let filter: WordFilter

    /// - Parameter isForNames: For titles and names, where the start of a word is enough, and not lyrics or pages.
    package init(_ terms: [Query.Text], isForNames: Bool = false) {
        self.terms = terms
        self.isForNames = isForNames
        spellings = terms.map { $0.words.isEmpty ? [] : $0.kanaSpellings + $0.apostropheSpellings(inNames: isForNames) }
        var termsByInitial = [[Int]](repeating: [], count: 256)
        for (number, term) in terms.enumerated() {
            let firstWords = spellings[number].compactMap(\.first) + term.otherForms
            for byte in Set(firstWords.compactMap(\.utf8.first)) { termsByInitial[Int(byte)].append(number) }
        }
        self.termsByInitial = termsByInitial
        filter = WordFilter(Array(spellings.joined().joined()) + terms.flatMap(\.otherForms))
    }

    package func ranges(in text: String) -> [Range<Int>] { matches(in: text).map(\.range) }

    /// In order, and never overlapping.
    package func matches(in text: String) -> [Match] { terms.isEmpty ? [] : survey(text).matches }

    /// The matches, and how many words the text has.
    package func survey(_ text: String) -> (matches: [Match], wordCount: Int) {
        let words = Words.located(in: text, spellingOut: filter)
        let bytes = Array(text.utf8)
        var matches: [Match] = []
        var position = 0
        while position < words.count {
            let match = words[position].text.isEmpty ? nil : match(at: words[position...], in: bytes)
            if let match { matches.append(match) }
            position = match?.words.upperBound ?? position + 1
        }
        return (matches, words.count)
    }

    /// The longest, and a term itself before another form of one.
    private func match(at words: ArraySlice<Words.Word>, in bytes: [UInt8]) -> Match? {
        guard let first = words.first, let initial = first.text.utf8.first else { return nil }
        var best: (term: Int, length: Int)?
        for term in termsByInitial[Int(initial)] {
            for spelling in spellings[term] {
                let length = length(of: terms[term], spelt: spelling, at: words, in: bytes)
                if length > best?.length ?? 0 { best = (term, length) }
            }
        }
        guard
            let term = best?.term
                ?? termsByInitial[Int(initial)].first(where: { terms[$0].otherForms.contains(first.text) })
        else { return nil }
        let covered = words.startIndex..<words.startIndex + (best?.length ?? 1)
        return Match(
            range: first.range.lowerBound..<words[covered.upperBound - 1].range.upperBound, term: term, words: covered,
            isOtherForm: best == nil)
    }

    /// How many of the words the term covers, or 0.
    private func length(
        of term: Query.Text, spelt wanted: [String], at words: ArraySlice<Words.Word>, in bytes: [UInt8]
    ) -> Int {
        guard let first = words.first, first.text.utf8.first == wanted.first?.utf8.first else { return 0 }
        let isPrefix = (isForNames ? term.matchesStartOfName : term.isOpenEnded) && wanted.count == term.words.count
        func same(_ word: String, _ wanted: String, isLast: Bool) -> Bool {
            isLast && isPrefix ? word.utf8.starts(with: wanted.utf8) : word == wanted
        }
        let count = wanted.count
        if words.count >= count,
            zip(words, wanted).enumerated().allSatisfy({ same($1.0.text, $1.1, isLast: $0 == count - 1) })
        {
            return count
        }
        if term.words.count > 1, let joined = term.withoutHyphens, same(first.text, joined, isLast: true) { return 1 }
        guard count == 1, wanted[0].utf8.starts(with: first.text.utf8), let second = words.dropFirst().first,
            first.range.upperBound < second.range.lowerBound,
            second.range.lowerBound - first.range.upperBound <= 3
        else { return 0 }
        let between = String(decoding: bytes[first.range.upperBound..<second.range.lowerBound], as: UTF8.self)
        guard between == "-" || (isForNames && between.folded == "'") else { return 0 }
        return same(first.text + second.text, wanted[0], isLast: true) ? 2 : 0
    }
}

extension Query {
    /// What an item's names may hold: the words, and the values of `title:`, `author:` and `artist:`.
    package var wantedTexts: [Text] {
        terms.compactMap { term in if case .text(let text) = term.test, !term.isNegated { text } else { nil } }
    }
}
