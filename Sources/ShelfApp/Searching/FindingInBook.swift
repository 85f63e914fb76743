import Model
import Reading
import Search
import Support
import TextTools

extension SearchingUseCases {
    /// What the reader looks for when this is typed.
    ///
    /// The words as they stand come first, and as in a pager the start of the last is enough. One word also finds its
    /// other forms. Where the book does not have them so, they mean what they mean to `search`.
    package func find(_ typed: String, in book: OpenBook) throws -> BookMatches {
        let words = ShellWords.split(typed)
        let isQuoted = typed.trimmed.first == "\"" && words.count == 1
        var literal = Query.Text(isQuoted ? typed.trimmed : typed.trimmed + "*")
        guard !isQuoted, book.format == book.item.mainFormat else { return BookMatches(of: [literal]) }
        let searcher = Searcher(library: try session.library, index: session.index.existing)
        // The reader goes on without a damaged index, which `search` reports.
        guard
            case .success(let found?) = try Failure.catching({ try searcher.matches(of: words, inBook: book.item.id) })
        else { return BookMatches(of: [literal]) }
        guard try book.page(holdingAnyOf: [literal], from: 1, forwards: true) != nil else { return found }
        if literal.words.count == 1 && found.corrections.isEmpty {
            literal.otherForms = found.terms.flatMap(\.otherForms)
        }
        return BookMatches(of: [literal])
    }
}
