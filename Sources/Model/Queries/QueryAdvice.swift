import Support
import TextTools

extension Query {
    /// What may be wrong with a query that finds nothing: a name that is no field, or a value that its field cannot
    /// have. Whole sentences, or nil.
    /// - Parameters:
    ///   - details: The names of the details that the library has.
    ///   - lists: The names of its lists.
    package func advice(details: [String], lists: [String]) -> String? {
        let sentences: [String] = terms.compactMap { term in
            guard case .text(let text) = term.asText.test, text.field == nil, let parts = Term.Parts(text.original),
                parts.looksLikeField
            else { return nil }
            return Self.advice(on: parts, details: details, lists: lists)
        }
        return sentences.uniqued().prefix(3).joined(separator: " ").nonEmpty
    }

    private static func advice(on parts: Term.Parts, details: [String], lists: [String]) -> String? {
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
            let known: [String] = FileFormat.readable.map(\.name)
            return words.first { !known.contains($0) }.flatMap { word in guess(word, among: known) { "format:" + $0 } }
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
            case (_, .number): ["4", "2..4", "4.."]
            case (_, .date): ["2026", "2026-03-09", "2026-01..2026-03"]
            default: []
            }
        guard !examples.isEmpty else { return "`\(name):` takes the number, or its first digits." }
        let noun: String = FieldNames.type(of: name) == .date ? "date" : "number"
        return "`\(name):` takes a \(noun) or a range from low to high: \(examples.listed(with: "or"))."
    }
}

extension Query.Test {
    fileprivate var part: String? { if case .has(let name) = self { name } else { nil } }
}
