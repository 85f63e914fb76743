import Model
import Support
import TextTools

/// A term of a search, with what is known of its words.
struct SoughtTerm {
    /// Another word of the index that has the same stem in some of the library's languages.
    struct Form {
        let word: String
        /// A bit for each place in `Owners.languages`.
        var languages: UInt64
    }

    let text: Query.Text
    /// False for a function word, unless the query has nothing else.
    let isTelling: Bool
    let isFunctionWord: Bool
    /// Where it stood among the terms as they were typed.
    let place: Int
    var forms: [Form] = []
    /// The word of the index that it is taken to be a slip for. It is then among the forms.
    var correction: String?

    /// Every near hit has it too.
    var isRequired: Bool { text.isNeverLoosened }

    /// The one word that it is, if that may have other forms.
    var word: String? {
        guard text.words.count == 1, !text.isOpenEnded, !text.isPhrase, !isFunctionWord, let word = text.words.first,
            word.unicodeScalars.count > 1, !word.hasByte(where: { $0.isDigit })
        else { return nil }
        return word
    }

    /// The telling ones come first.
    static func all(of texts: [Query.Text], language: String) -> [SoughtTerm] {
        let functionWords = FunctionWords.among(texts.flatMap(\.words), usually: language)
        let isFunctionWord: [Bool] = texts.map { text in
            guard !text.isPhrase, !text.isOpenEnded, let first = text.words.first else { return false }
            guard text.words.count > 1 else { return functionWords.contains(first) }
            // `what's`, and `doesn't`, whose first word is `doesn`.
            return text.words.count == 2 && text.original.folded.contains("'") && text.words[1].count <= 2
                && (functionWords.contains(first) || text.words[1] == "t")
        }
        let hasOthers = isFunctionWord.contains(false)
        let terms: [SoughtTerm] = texts.indices.map {
            SoughtTerm(
                text: texts[$0], isTelling: !hasOthers || !isFunctionWord[$0], isFunctionWord: isFunctionWord[$0],
                place: $0)
        }
        return terms.filter(\.isTelling) + terms.filter { !$0.isTelling }
    }

    /// A sentence in Chinese or Japanese is one term. Loosened, it is each pair of neighbours in it.
    static func loosened(_ texts: [Query.Text]) -> [Query.Text] {
        texts.flatMap { text -> [Query.Text] in
            let words = Words.located(in: text.original)
            func isUnspaced(_ word: Words.Word) -> Bool {
                word.text.unicodeScalars.first?.isWrittenWithoutSpaces == true
            }
            guard !text.isNeverLoosened, words.count > 2, words.contains(where: isUnspaced) else { return [text] }
            let bytes = Array(text.original.utf8)
            let ranges: [Range<Int>] = words.indices.compactMap { number in
                guard isUnspaced(words[number]) else { return words[number].range }
                guard let next = words[safe: number + 1], isUnspaced(next) else { return nil }
                return words[number].range.lowerBound..<next.range.upperBound
            }
            return ranges.map { Query.Text(String(decoding: bytes[$0], as: UTF8.self)) }
        }.uniqued()
    }

    /// With the forms that it has in one of the library's languages.
    func text(inLanguage language: Int) -> Query.Text {
        var text = text
        text.otherForms = forms.filter { $0.languages & 1 << language != 0 }.map(\.word)
        return text
    }
}

extension Query.Text {
    /// A phrase, or what may have been meant as a field.
    var isNeverLoosened: Bool { isPhrase || original.dropLast().contains(":") }
}
