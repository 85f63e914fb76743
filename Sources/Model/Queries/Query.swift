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
        package let test: Test
    }

    package enum Test: Hashable, Sendable {
        case text(Text)
        /// By its folded name.
        case tag(String)
        case kind(Kind)
        case id(Int)
        case favourite, reading
        /// A book with pages that have no text. It carries what was typed, which may be a title instead.
        case scan(Text)
    }

    package enum Field: String, Sendable { case title, author, artist }

    package struct Text: Hashable, Sendable {
        package let original: String
        package let words: [String]
        /// Nil for any field.
        package let field: Field?
        /// It ended in `*`.
        package let isOpenEnded: Bool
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

    package static let termLimit: Int = 1000
    /// In all its terms together, after repeats are left out. Each word of a phrase is looked up on every page.
    package static let wordLimit: Int = 1000

    package var terms: [Term]
    /// All that was typed, which may be a title that only looks like a query.
    package let wholeText: String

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
        terms = arguments.compactMap(Self.term).map { $0.sharingSpellings(among: arguments.count) }
        let wordCount = terms.uniqued().reduce(0) {
            if case .text(let text) = $1.test { $0 + text.words.count } else { $0 }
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

    private static func term(_ argument: Argument) -> Term? {
        let text = argument.text.singleLine
        let isNegated = !argument.isLiteral && text.count > 1 && text.first == "-" && !text.hasPrefix("- ")
        let body = unquoted(isNegated ? String(text.dropFirst()) : text)
        guard !body.isEmpty else { return nil }
        return Term(isNegated: isNegated, test: fieldTest(body) ?? .text(Text(body, field: nil)))
    }

    private static func fieldTest(_ text: String) -> Test? {
        guard let colon = text.firstIndex(of: ":"), let value = unquoted(text[colon...].dropFirst().trimmed).nonEmpty
        else { return nil }
        let name = text[..<colon].lowercased()
        switch (name, value.lowercased()) {
        case ("tag", _): return .tag(value.folded)
        case ("id", _): return Int(value).map(Test.id)
        case ("kind", let word): return Kind.allCases.first { $0.rawValue == word || $0.plural == word }.map(Test.kind)
        case ("is", "favourite"), ("is", "favorite"), ("is", "fav"): return .favourite
        case ("is", "reading"): return .reading
        case ("has", "scan") where text.count == "has:scan".count: return .scan(Text(text))
        default: return Field(rawValue: name).map { .text(Text(value, field: $0)) }
        }
    }

    /// Quotes that survived the user's own shell, as in `'tag:"version control"'`.
    private static func unquoted(_ text: String) -> String {
        text.count > 2 && text.first == "\"" && text.last == "\"" ? text.dropFirst().dropLast().trimmed : text
    }
}

extension Query {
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
    /// What it means if the query finds nothing with it as a field.
    package var asText: Query.Term {
        if case .scan(let text) = test { Query.Term(isNegated: isNegated, test: .text(text)) } else { self }
    }

    fileprivate var fullText: Query.Text? {
        if case .text(let text) = test, text.field == nil, !text.words.isEmpty { text } else { nil }
    }
}
