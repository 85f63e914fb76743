import Support
import TextTools

/// The one language for listing, searching and changing. Each argument is a term, all must match, and every string
/// is valid.
package struct Query: Equatable, Sendable {
    /// One word of a command line.
    package struct Argument: Equatable, Sendable {
        package let text: String
        /// It came after `--`, so a leading hyphen is part of it.
        package let isLiteral: Bool

        package init(_ text: String, isLiteral: Bool = false) {
            self.text = text
            self.isLiteral = isLiteral
        }
    }

    package struct Term: Hashable, Sendable {
        package var isNegated: Bool
        package var test: Test
        /// All that was typed, if it is taken for a field but may be part of a title instead.
        package internal(set) var typed: Text?
    }

    package enum Test: Hashable, Sendable {
        case text(Text)
        /// By its folded name.
        case tag(String)
        case kind(Kind)
        /// By their ids.
        case among([Int])
        case favourite
        case status(ReadingStatus)
        /// One of its files is not there.
        case missing
        /// One of `FieldNames.parts`, or the name of a field.
        case has(String)
        case format(FileFormat)
        /// By its folded name.
        case list(String)
        case field(String, FieldMatch)
        case either([Test])
        /// A negated field with a value that it cannot have. The term matches nothing, where the slip would otherwise
        /// select the whole library.
        case malformed
    }

    package enum Field: String, Sendable { case title, author, artist }

    package struct Text: Hashable, Sendable {
        package let original: String
        package let words: [String]
        /// Nil for any field.
        package let field: Field?
        /// It ended in `*`.
        package let isOpenEnded: Bool
        /// Folded words that are marked as this one too: its other forms, or what it is taken to be a slip for.
        package var otherForms: [String] = []
        var spellingLimit: Int = Text.mostSpellings

        package init(_ text: String, field: Field? = nil) {
            original = text
            self.field = field
            words = Words.of(text)
            isOpenEnded = text.utf8.last == UInt8(ascii: "*")
        }

        package var isPhrase: Bool { original.contains(where: \.isWhitespace) }

        /// Whether in a title or a name its last word need only begin a word.
        package var matchesStartOfName: Bool { isOpenEnded || !isPhrase }

        /// `email` for `e-mail`. A page may have lost such a hyphen at the end of a line.
        package var withoutHyphens: String? {
            words.count > 1 && !isPhrase && original.contains("-") ? words.joined() : nil
        }
    }

    private static let termLimit: Int = 1000
    /// In all its terms together, after repeats are left out. Each word of a phrase is looked up on every page.
    package static let wordLimit: Int = 1000

    package var terms: [Term]
    /// All that was typed, which may be a title that only looks like a query.
    package let wholeText: String
    /// Whether one term is enough.
    package var matchesAnyTerm: Bool = false
    /// Whether a library has settled what each term means.
    package private(set) var isPinned: Bool = false

    package init() {
        terms = []
        wholeText = ""
    }

    package init(_ arguments: [Argument]) throws(Failure) {
        guard arguments.count <= Self.termLimit else {
            throw Failure(
                .limit, "use the query", because: "it has more than \(Self.termLimit.grouped) terms, the limit",
                remedy: "Search for a shorter part of it.")
        }
        terms = arguments.compactMap { Term($0)?.sharingSpellings(among: arguments.count) }
        let wordCount = terms.uniqued().reduce(0) { count, term in
            guard case .text(let text) = term.asText.test else { return count + term.test.choices.count - 1 }
            // A list of ids is looked up as one.
            if case .among = term.test { return count }
            return count + max(text.words.count, term.test.choices.count - 1)
        }
        guard wordCount <= Self.wordLimit else {
            throw Failure(
                .limit, "use the query", because: "it has more than \(Self.wordLimit.grouped) words, the limit",
                remedy: "Search for a shorter part of it.")
        }
        wholeText = arguments.map(\.text.singleLine).joined(separator: " ").trimmed
    }

    package init(_ texts: String...) throws(Failure) { try self.init(texts.map { Argument($0) }) }

    package var isEmpty: Bool { terms.isEmpty }

    /// The same query, meaning exactly these terms.
    package func pinned(to terms: [Term]) -> Query {
        var query = self
        query.terms = terms
        query.isPinned = true
        return query
    }

    /// For where there are no fields, such as within a page: every term that may be text is text.
    package var asText: Query { pinned(to: terms.map(\.asText)) }
}

extension Query {
    /// What an item's names may hold: the words, and the values of `title:`, `author:` and `artist:`.
    package var wantedTexts: [Text] {
        terms.compactMap { term in if case .text(let text) = term.test, !term.isNegated { text } else { nil } }
    }

    /// The terms that a search also looks for in lyrics and pages.
    package func fullTextTerms(negated: Bool) -> [Text] {
        terms.filter { $0.isNegated == negated }.compactMap(\.fullText).uniqued()
    }

    /// What a book itself must satisfy for its pages to be searched.
    package var withoutWantedFullText: Query {
        var query = self
        query.terms.removeAll { !$0.isNegated && $0.fullText != nil }
        return query
    }
}

extension Query.Term {
    var fullText: Query.Text? {
        if case .text(let text) = test, text.field == nil, !text.words.isEmpty { text } else { nil }
    }
}
