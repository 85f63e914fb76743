import Support
import TextTools

/// The names that a library adds to those that Shelf knows.
package struct Vocabulary: Sendable {
    package let details: [String]
    let lists: [String]
    let formats: [String]

    package init(details: [String], lists: [String], formats: [String] = []) {
        self.details = details
        self.lists = lists
        self.formats = formats
    }
}

extension Query {
    /// What may be wrong with a query that finds nothing: a name that is no field, or a value that its field cannot
    /// have. Whole sentences, or nil.
    package func advice(knowing vocabulary: Vocabulary) -> String? {
        terms.compactMap { $0.advice(knowing: vocabulary) }.uniqued().prefix(3).joined(separator: " ").nonEmpty
    }

    /// Names the terms that look like fields but stand for text in another reading of this one. Nil if there are none.
    /// - Parameter counts: Whether a term of this one is worth naming.
    package func notice(ofTextIn reading: Query, where counts: (Term) throws -> Bool) rethrows -> String? {
        let pairs = zip(terms, reading.terms).filter { $0 != $1 || ($1.fullText != nil && $1.namesField) }
        let texts: [String] = try pairs.filter { try counts($0.0) }.compactMap { $0.0.asText.fullText?.original }
            .uniqued()
        guard !texts.isEmpty else { return nil }
        let named: [String] = texts.prefix(3).map(\.quoted) + (texts.count > 3 ? ["others"] : [])
        return named.listed() + (texts.count == 1 ? " was taken as text, not as a field." : " were taken as text.")
    }

    fileprivate static func advice(on parts: Term.Parts, knowing vocabulary: Vocabulary) -> String? {
        let details: [String] = vocabulary.details + FieldNames.usualDetails
        let lists: [String] = vocabulary.lists
        let words: [String] = parts.values.map { $0.lowercased() }
        let isText: Bool = Term(Argument(parts.name + ":" + parts.value, isLiteral: true))?.fullText != nil
        switch parts.name {
        case "is": return isText ? "`is:` takes \(FieldNames.states.listed(with: "or"))." : nil
        case "kind": return isText ? "`kind:` takes \(Kind.allCases.map(\.rawValue).listed(with: "or"))." : nil
        case "id": return isText ? "`id:` takes numbers, as in id:12 or id:12,14." : nil
        case "has":
            let known: [String] = FieldNames.parts + FieldNames.all + details
            let asked: [String] = Term(Argument("has:" + parts.value))?.test.choices.compactMap(\.part) ?? []
            guard let word = asked.first(where: { FieldNames.name($0, among: known) == nil }) else { return nil }
            let allowed = "`has:` takes \(FieldNames.parts.joined(separator: ", ")) or a field."
            return "No item has \(word.quoted). " + (guess(word, among: known) { "has:" + $0 } ?? allowed)
        case "format":
            let known: [String] = FileFormat.readable.map(\.name) + FileFormat.audioNames + vocabulary.formats
            let unknown: String? = words.first { word in
                !Term.format(word).choices.contains {
                    if case .format(let it) = $0 { known.contains(it.name) } else { false }
                }
            }
            guard let unknown else { return nil }
            let near: String? = guess(unknown, among: known) { "format:" + $0 }
            return "No file has the format \(unknown.quoted)." + (near.map { " " + $0 } ?? "")
        case "list":
            if lists.contains(where: { $0.folded == parts.value.folded }) { return nil }
            let near: String? = guess(parts.value.folded, among: lists.map(\.folded)) {
                "list:" + ShellWords.quoted($0)
            }
            return "There is no list \(parts.value.quoted)." + (near.map { " " + $0 } ?? "")
        default: break
        }
        if let name = FieldNames.name(parts.name, among: FieldNames.valued + details) {
            return FieldMatch(parts.value, ofField: name) == nil ? allowedValues(of: name) : nil
        }
        if parts.name == "key" { return "No book has the key \(parts.value.quoted). `cite` gives a book its key." }
        // A time or a ratio, such as 12:30, was never meant for a field.
        guard !FieldNames.all.contains(parts.name), parts.name.first?.isLetter == true else { return nil }
        let near: String? = guess(parts.name, among: FieldNames.all + details.map(FieldNames.typable)) { $0 + ":" }
        return "\(parts.name.quoted) is no field, so it was taken as text. "
            + (near ?? "`help query` lists the fields.")
    }

    private static func guess(_ word: String, among names: [String], written: (String) -> String) -> String? {
        let near: String? =
            Spelling.nearest(to: word, among: names) ?? names.first { word.count > 2 && $0.hasPrefix(word) }
        return near.map { "Did you mean \(written($0))" + (written($0).last == ":" ? " instead?" : "?") }
    }

    private static func allowedValues(of name: String) -> String {
        let examples: [String] =
            switch (name, FieldNames.type(of: name)) {
            case ("year", _), ("original_year", _): ["1994", "1990..1999", "..1900"]
            case ("pages", _): ["96", "100..300", "..200"]
            case (_, .number): ["4", "4..", "2..4"]
            case (_, .date): ["2026", "2026-03-09", "2026-01..2026-03"]
            default: []
            }
        guard !examples.isEmpty else { return "`\(name):` takes the number, or its first digits." }
        let noun: String = FieldNames.type(of: name) == .date ? "date" : "number"
        return "`\(name):` takes a \(noun) or a range from low to high: \(examples.listed(with: "or"))."
    }
}

extension Query.Term {
    /// Nil unless it looks like a field and names something unknown, or a value that its field cannot have.
    package func advice(knowing vocabulary: Vocabulary) -> String? {
        guard case .text(let text) = asText.test, text.field == nil, let parts = Parts(text.original),
            parts.looksLikeField
        else { return nil }
        return Query.advice(on: parts, knowing: vocabulary)
    }
}

extension Query.Test {
    fileprivate var part: String? { if case .has(let name) = self { name } else { nil } }
}
