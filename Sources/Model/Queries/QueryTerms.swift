import Support
import TextTools

/// From one argument to the term that it is.
extension Query.Term {
    /// An argument of the form `name:value`.
    struct Parts {
        let name: String
        let value: String
        /// As in a title such as `Year: One`. Only those of `certainTest`, such as `tag:`, are still fields then.
        let isSpaced: Bool

        init?(_ text: String) {
            guard let colon = text.firstIndex(of: ":"), colon != text.startIndex else { return nil }
            let rest = text[colon...].dropFirst()
            name = text[..<colon].lowercased()
            value = Query.Term.unquoted(rest.trimmed)
            isSpaced = rest.first == " "
            if value.isEmpty { return nil }
        }

        /// Not so a title, an address or a name such as `std::vector`.
        var looksLikeField: Bool { !isSpaced && !name.contains(" ") && value.first != ":" && !value.hasPrefix("//") }

        var values: [String] { Item.split(tags: value).map(Query.Term.unquoted).uniqued() }
    }

    init?(_ argument: Query.Argument) {
        let text = argument.text.singleLine
        let isNegated = !argument.isLiteral && text.count > 1 && text.first == "-" && !text.hasPrefix("- ")
        let body = Self.unquoted(isNegated ? String(text.dropFirst()) : text)
        guard !body.isEmpty else { return nil }
        self.init(isNegated: isNegated, test: .text(Query.Text(body)))
        guard let parts = Parts(body) else { return }
        if let certain = Self.certainTest(parts) {
            test = certain
        } else if parts.looksLikeField, let several = Self.listTest(parts) {
            become(several)
        } else if parts.looksLikeField, FieldNames.valued.contains(parts.name) {
            becomeField(parts.name, parts.value)
        }
    }

    /// The same, or a field if it is text that begins with one of these names of details.
    package func knowing(details names: [String]) -> Query.Term {
        guard let parts = unclaimedParts, let name = FieldNames.name(parts.name, among: names) else { return self }
        var term = self
        term.becomeField(name, parts.value)
        return term
    }

    /// Whether only the library can tell if it is text or a field.
    package var mayNameDetail: Bool { unclaimedParts != nil }

    /// Whether it is anything but text to look for, or was meant to be.
    package var namesField: Bool {
        guard case .text(let text) = test, text.field == nil else { return true }
        return Parts(text.original).map { $0.looksLikeField && FieldNames.all.contains($0.name) } ?? false
    }

    /// What it means if the query finds nothing with it as a field.
    package var asText: Query.Term { typed.map { Query.Term(isNegated: isNegated, test: .text($0)) } ?? self }

    private var unclaimedParts: Parts? {
        guard case .text(let text) = test, text.field == nil, let parts = Parts(text.original) else { return nil }
        return parts.looksLikeField && !FieldNames.all.contains(parts.name) ? parts : nil
    }

    private mutating func become(_ field: Query.Test) {
        if case .text(let text) = test { typed = text }
        test = field
    }

    private mutating func becomeField(_ name: String, _ value: String) {
        guard var match = FieldMatch(value, ofField: name) else { return isNegated ? become(.malformed) : () }
        if case .words(var words) = match, case .text(let text) = test {
            words.spellingLimit = text.spellingLimit
            match = .words(words)
        }
        become(.field(name, match))
    }

    /// The terms that are never text.
    private static func certainTest(_ parts: Parts) -> Query.Test? {
        let word = parts.value.lowercased()
        switch parts.name {
        case "tag":
            // A tag holds no comma, but it may hold a full-width one, which is folded to that.
            return .any(of: ([parts.value] + parts.values).map { .tag($0.folded) })
        case "id": return Int(word).map { .among([$0]) }
        case "kind": return kind(word)
        case "is": return state(word).flatMap { $0 == .favourite || $0 == .status(.reading) ? $0 : nil }
        default: return Query.Field(rawValue: parts.name).map { .text(Query.Text(parts.value, field: $0)) }
        }
    }

    private static func listTest(_ parts: Parts) -> Query.Test? {
        let words: [String] = parts.values.map { $0.lowercased() }
        func each<Value>(_ read: (String) -> Value?) -> [Value]? {
            let values = words.compactMap(read)
            return values.count == words.count ? values.nonEmpty : nil
        }
        switch parts.name {
        case "id": return each { Int($0) }.map(Query.Test.among)
        case "kind": return each(kind).map(Query.Test.any)
        case "is": return each(state).map(Query.Test.any)
        case "has": return each { Query.Test.has(plurals[$0] ?? $0) }.map(Query.Test.any)
        case "format": return each(format).map(Query.Test.any)
        case "list": return .list(parts.value.folded)
        default: return nil
        }
    }

    private static let plurals: [String: String] = [
        "files": "file", "tags": "tag", "authors": "author", "note": "notes",
    ]

    private static func kind(_ word: String) -> Query.Test? {
        Kind.allCases.first { $0.rawValue == word || $0.plural == word }.map(Query.Test.kind)
    }

    private static func state(_ word: String) -> Query.Test? {
        if ["favourite", "favorite", "fav"].contains(word) { return .favourite }
        return word == "missing" ? .missing : ReadingStatus(rawValue: word).map(Query.Test.status)
    }

    /// `htm` is `html`, but a book may also keep a file under such a second name.
    static func format(_ word: String) -> Query.Test {
        let name = String(word.drop { $0 == "." })
        let usual: FileFormat = name.isEmpty ? FileFormat(name) : FileFormat(of: Path("book." + name))
        return .any(of: [.format(FileFormat(name)), .format(usual)])
    }

    /// Quotes that survived the user's own shell, as in `'tag:"version control"'`.
    private static func unquoted(_ text: String) -> String {
        guard text.count > 2, text.first == "\"", text.last == "\"", !text.contains("\",\"") else { return text }
        return text.dropFirst().dropLast().trimmed
    }
}

extension Query.Test {
    package static func any(of tests: [Query.Test]) -> Query.Test {
        let tests = tests.flatMap(\.choices).uniqued()
        return tests.count == 1 ? tests[0] : .either(tests)
    }

    /// The tests of which one must hold.
    package var choices: [Query.Test] { if case .either(let tests) = self { tests } else { [self] } }
}
