import Support
import TextTools

/// A query as one line of text, written as it would be typed in the shell.
package struct SavedQuery: Equatable, Sendable {
    package let text: String

    package init(text: String) { self.text = text }

    package init(_ arguments: [Query.Argument]) {
        // Quotes within a term keep its hyphen a letter, as `--` did.
        let terms: [String] = arguments.compactMap { argument in
            argument.text.singleLine.nonEmpty.map { argument.isLiteral && $0.first == "-" ? "\"\($0)\"" : $0 }
        }
        text = terms.map(Self.written).joined(separator: " ")
    }

    package func query() throws(Failure) -> Query { try Query(ShellWords.split(text).map { Query.Argument($0) }) }

    /// The keys of the lists that it names.
    package var listKeys: [String] {
        ((try? query())?.terms ?? []).compactMap { if case .list(let key) = $0.test { key } else { nil } }
    }

    /// - Parameter replacement: Gives the new value of a term about a field, or nil to leave it.
    func replacingValues(_ replacement: (_ field: String, _ value: String) -> String?) -> SavedQuery {
        let old: [String] = ShellWords.split(text)
        let new: [String] = old.map { term in
            let sign: String = term.first == "-" ? "-" : ""
            guard let parts = Query.Term.Parts(String(term.dropFirst(sign.count))),
                let value = replacement(parts.name, parts.value)
            else { return term }
            return "\(sign)\(parts.name):\(value)"
        }
        return new == old ? self : SavedQuery(new.map { Query.Argument($0) })
    }

    /// With other numbers in its `id:` terms.
    package func replacingIDs(_ replacement: (Int) -> Int) -> SavedQuery {
        replacingValues { field, value in
            let old: [Int] = Item.split(tags: value).compactMap { Int($0) }
            let new: [Int] = old.map(replacement)
            return field == "id" && new != old ? new.uniqued().map(String.init).joined(separator: ",") : nil
        }
    }

    /// `tag:"hip hop"`, and not `"tag:hip hop"`.
    private static func written(_ term: String) -> String {
        let field: Substring = term.prefix { $0.isASCII && ($0.isLetter || $0 == "_" || $0 == "-") }
        let rest: Substring = term.dropFirst(field.count)
        guard !field.isEmpty, rest.first == ":", rest.count > 1 else { return ShellWords.quoted(term) }
        return field + ":" + ShellWords.quoted(String(rest.dropFirst()))
    }
}
