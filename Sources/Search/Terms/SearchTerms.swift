import Model
import Support
import TextTools

/// The terms that a search looks for in text, with their other forms.
final class SearchTerms {
    /// The telling ones first.
    let all: [SoughtTerm]
    private let forms: WordForms
    private var knownStarts: [String?]?

    /// - Parameter speller: Nil to take every word as it was typed.
    init(_ texts: [Query.Text], forms: WordForms, speller: Speller? = nil) throws {
        self.forms = forms
        var terms = SoughtTerm.all(of: texts, language: forms.usualLanguage)
        for number in terms.indices.prefix(TermSet.capacity) {
            terms[number].forms = try forms.forms(of: terms[number])
            guard number < Speller.mostWords, let correction = try speller?.correction(of: terms[number]) else {
                continue
            }
            terms[number].correction = correction
            terms[number].forms = try (forms.forms(of: terms[number]) + terms[number].forms).uniqued(by: \.word)
        }
        all = terms
    }

    /// For each term, what its forms begin with.
    var starts: [String?] {
        get throws {
            let starts =
                try knownStarts ?? all.indices.map { try $0 < TermSet.capacity ? forms.commonStart(of: all[$0]) : nil }
            knownStarts = starts
            return starts
        }
    }

    /// With the forms that they have in an item's names and lyrics.
    func texts(in item: Item) throws -> [Query.Text] {
        let lyrics = item.song?.lyrics.text ?? ""
        let text = ([item.title] + item.creators + item.tags + [lyrics]).joined(separator: "\n")
        return try forms.texts(of: all, starts: starts, in: text) {
            (item.language ?? Self.language(of: lyrics))?.code ?? forms.usualLanguage
        }
    }

    /// With the forms that they have in a passage and its note.
    func texts(in annotation: Annotation, of book: Item) throws -> [Query.Text] {
        try forms.texts(of: all, starts: starts, in: annotation.searchedText) {
            book.language?.code ?? forms.usualLanguage
        }
    }

    private static func language(of lyrics: String) -> Language? {
        lyrics.isEmpty ? nil : LanguageDetection.code(of: String(lyrics.prefix(2000))).flatMap { Language($0) }
    }
}
