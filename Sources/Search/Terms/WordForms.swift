import Model
import Support
import TextTools

/// Finds the other forms of a word: those that have its stem in the language of the book or song that they are in.
///
/// Nothing is stemmed while indexing. The few words of the vocabulary that begin as this one does are stemmed now, so
/// a book's language can be corrected without indexing it again.
final class WordForms {
    /// No ending is longer.
    private static let longestEnding: Int = 10

    private let index: PageIndex?
    /// As in `Owners`.
    let languages: [String]
    private var stemmers: [String: Stemmer?] = [:]
    /// By the word as it was typed, and what it is taken for. The exact hits and the near ones ask for the same.
    private var known: [[String?]: [SoughtTerm.Form]] = [:]

    init(in index: PageIndex?, languages: [String]) {
        self.index = index
        self.languages = languages.nonEmpty ?? [Owners.usualLanguage]
    }

    var usualLanguage: String { languages.first ?? Owners.usualLanguage }

    /// On the pages of the library.
    func forms(of term: SoughtTerm) throws -> [SoughtTerm.Form] {
        guard let index, let word = term.correction ?? term.word else { return [] }
        let key: [String?] = [term.text.original, term.word, term.correction]
        if let forms = known[key] { return forms }
        let spellings = try spellings(of: term)
        var candidates: [String: [(word: String, spelling: String)]] = [:]
        var found: [String: UInt64] = term.correction.map { [$0: .max] } ?? [:]
        for (stemmer, languages) in distinctStemmers() {
            let stems = Set(spellings.map(stemmer.stem))
            for start in Set(spellings.map(stemmer.commonStart)) {
                let alike =
                    try candidates[start]
                    ?? index.words(startingWith: start, noLongerThan: start.unicodeScalars.count + Self.longestEnding)
                candidates[start] = alike
                for (other, spelling) in alike where other != word && stems.contains(stemmer.stem(spelling)) {
                    found[other, default: 0] |= languages
                }
            }
        }
        let forms = found.sorted { $0.key < $1.key }.map { SoughtTerm.Form(word: $0.key, languages: $0.value) }
        known[key] = forms
        return forms
    }

    /// What its forms begin with, in any language that a song or a title is likely to be in.
    func commonStart(of term: SoughtTerm) throws -> String? {
        guard let word = term.correction ?? term.word else { return nil }
        let spellings = try spellings(of: term)
        let own = stemmer(for: usualLanguage).map { spellings.map($0.commonStart) } ?? []
        // Some stemmer or other cuts nearly any word down to two letters.
        let others = Stemmer.languages.compactMap(stemmer).flatMap { spellings.map($0.commonStart) }.map { start in
            start.unicodeScalars.count >= 4 || !word.utf8.allSatisfy { $0 < 0x80 } ? start : String(word.prefix(4))
        }
        return (own + others + [word]).min { $0.utf8.count < $1.utf8.count }
    }

    /// The terms with the forms that they have in a short text, such as lyrics.
    /// - Parameters:
    ///   - starts: What `commonStart` gave for each.
    ///   - language: Is asked only if some word may be another form, since detecting it is slow.
    func texts(
        of terms: [SoughtTerm], starts: [String?], in text: String, language: () -> String
    ) throws -> [Query.Text] {
        let bytes = Array(text.utf8)
        let words = Words.located(in: text, startingWith: starts.compactMap { $0 })
        lazy var stemmer: Stemmer? = self.stemmer(for: language())
        return try zip(terms, starts).map { term, start in
            var marked = term.text
            guard let start, let own = term.correction ?? term.word else { return marked }
            let alike = words.filter { $0.text.utf8.starts(with: start.utf8) }.uniqued(by: \.text).map {
                (word: $0.text, spelling: String(decoding: bytes[$0.range], as: UTF8.self).spellingToStem)
            }
            guard alike.contains(where: { $0.word != term.word }), let stemmer = stemmer else { return marked }
            let stems = Set(
                try (spellings(of: term) + alike.filter { $0.word == own }.map(\.spelling)).map(stemmer.stem))
            marked.otherForms = alike.filter {
                stems.contains(stemmer.stem($0.spelling)) || stems.contains(stemmer.stem($0.word))
            }
            .map(\.word).filter { $0 != term.word }
            return marked
        }
    }

    /// As typed, and with the accents that it has in the books.
    private func spellings(of term: SoughtTerm) throws -> [String] {
        guard let word = term.correction ?? term.word else { return [] }
        let bytes = Array(term.text.original.utf8)
        let typed = Words.located(in: term.text.original).first.map { String(decoding: bytes[$0.range], as: UTF8.self) }
        return try ([term.correction ?? typed?.spellingToStem ?? word] + (index?.spellings(of: word) ?? [])).uniqued()
    }

    /// Text in a language that Snowball lacks often has English words in it.
    private func stemmer(for language: String) -> Stemmer? {
        if let known = stemmers[language] { return known }
        let usual = Owners.usualLanguage
        let made = Stemmer(language: language) ?? (language == usual ? nil : stemmer(for: usual))
        stemmers[language] = made
        return made
    }

    private func distinctStemmers() -> [(stemmer: Stemmer, languages: UInt64)] {
        var distinct: [(stemmer: Stemmer, languages: UInt64)] = []
        for (place, language) in languages.enumerated() {
            guard let stemmer = stemmer(for: language) else { continue }
            if let known = distinct.firstIndex(where: { $0.stemmer === stemmer }) {
                distinct[known].languages |= 1 << place
            } else {
                distinct.append((stemmer, 1 << place))
            }
        }
        return distinct
    }
}
