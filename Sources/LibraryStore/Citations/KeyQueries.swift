import Model
import TextTools

/// Finding books by their citation keys.
extension Library {
    /// The term as meaning a book, if it is `key:vell1999salt` or `@vell1999salt` and a book has that key.
    func asCitationKey(_ term: Query.Term) throws -> Query.Term? {
        guard let typed = (term.typed ?? term.plainText)?.original else { return nil }
        let lead: Int = typed.lowercased().hasPrefix("key:") ? 4 : typed.hasPrefix("@") ? 1 : 0
        guard lead > 0, let id = try book(withCitationKey: String(typed.dropFirst(lead))) else { return nil }
        var keyed: Query.Term = term
        // Songs have keys too.
        if case .field = term.test {
            keyed.test = .any(of: [term.test, .among([id])])
        } else {
            keyed.test = .among([id])
        }
        return keyed
    }

    /// The books that a query names, if each of its words is a key. Nil otherwise.
    package func books(keyedBy words: [String]) throws -> [Int]? {
        let ids: [Int] = try words.compactMap {
            try book(withCitationKey: $0) ?? book(withCitationKey: String($0.drop { $0 == "@" }))
        }
        return ids.count == words.count && !ids.isEmpty ? ids.uniqued() : nil
    }
}

extension Query.Term {
    fileprivate var plainText: Query.Text? { if case .text(let text) = test, text.field == nil { text } else { nil } }
}
