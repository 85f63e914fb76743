import TextTools

/// Finds a query's words in text as it is spelled, by the rules of the index.
package struct Highlighter: Sendable {
    package struct Match: Equatable, Sendable {
        /// In UTF-8 bytes.
        package let range: Range<Int>
        package let term: Int
    }

    private let terms: [Query.Text]
    private let isForNames: Bool

    /// For lyrics and pages.
    package init(_ terms: [Query.Text]) {
        self.terms = terms.filter { !$0.words.isEmpty }
        isForNames = false
    }

    /// For titles and names, where the start of a word is enough.
    package init(namesIn query: Query) {
        terms = query.terms.compactMap { term in
            if case .text(let text) = term.test, !term.isNegated, !text.words.isEmpty { text } else { nil }
        }
        isForNames = true
    }

    package func ranges(in text: String) -> [Range<Int>] { matches(in: text).map(\.range) }

    /// In order, and never overlapping.
    package func matches(in text: String) -> [Match] {
        guard !terms.isEmpty else { return [] }
        let words = Words.located(in: text)
        let bytes = Array(text.utf8)
        var matches: [Match] = []
        let spellings = terms.map { $0.kanaSpellings + $0.apostropheSpellings(inNames: isForNames) }
        var position = 0
        while position < words.count {
            let lengths = zip(terms, spellings).map { term, spellings in
                spellings.reduce(0) { max($0, length(of: term, spelt: $1, at: words[position...], in: bytes)) }
            }
            let longest = lengths.max() ?? 0
            if longest > 0, let term = lengths.firstIndex(of: longest) {
                let range = words[position].range.lowerBound..<words[position + longest - 1].range.upperBound
                matches.append(Match(range: range, term: term))
            }
            position += max(1, longest)
        }
        return matches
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
        if let joined = term.withoutHyphens, same(first.text, joined, isLast: true) { return 1 }
        guard count == 1, let second = words.dropFirst().first, first.range.upperBound < second.range.lowerBound,
            second.range.lowerBound - first.range.upperBound <= 3
        else { return 0 }
        let between = String(decoding: bytes[first.range.upperBound..<second.range.lowerBound], as: UTF8.self)
        guard between == "-" || (isForNames && between.folded == "'") else { return 0 }
        return same(first.text + second.text, wanted[0], isLast: true) ? 2 : 0
    }
}
