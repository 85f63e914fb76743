import TextTools

/// The other ways in which the words of a term may stand in an index.
extension Query.Text {
    /// Of one term, and of a whole query. Each spelling costs as much as a term of its own.
    static let mostSpellings: Int = 128
    static let mostSpellingsOfQuery: Int = 512
    /// Of all the spellings of one term.
    private static let mostWords: Int = 2048

    /// The words themselves come first.
    package var kanaSpellings: [[String]] {
        Kana.spellings(of: words, limit: min(spellingLimit, Self.mostWords / max(1, words.count)))
    }

    /// `dont` for `don't` and, in lyrics and pages, the reverse. Names are indexed in both forms.
    package func apostropheSpellings(inNames: Bool) -> [[String]] {
        inNames ? Apostrophes.wordsWithout(in: original).map { [$0] } ?? [] : Apostrophes.otherSpellings(of: words)
    }
}

extension Query.Term {
    func sharingSpellings(among count: Int) -> Query.Term {
        func limited(_ text: Query.Text) -> Query.Text {
            var text = text
            text.spellingLimit = min(text.spellingLimit, Query.Text.mostSpellingsOfQuery / max(1, count))
            return text
        }
        var term = self
        term.typed = typed.map(limited)
        if case .text(let text) = test { term.test = .text(limited(text)) }
        if case .field(let name, .words(let text)) = test { term.test = .field(name, .words(limited(text))) }
        return term
    }
}
