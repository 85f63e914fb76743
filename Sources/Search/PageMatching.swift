import Database
import LibraryStore
import Model
import Support
import TextStore

/// A page that answers a query.
struct PageMatch {
    let book: Int
    let page: Int
    /// From 0 to 1, and a little more where the book's own title answers part of the query.
    let relevance: Double
    /// It would not answer without its running heads or page number.
    var needsMargins: Bool = false
}

extension PageIndex {
    /// What a page must hold.
    private struct Terms: Hashable {
        let expressions: [String]
        let needsAll: Bool
    }

    private static let titleBonus: Double = 1.25

    /// A page counts together with its book: a word that the book's title, authors or tags hold need not be on the
    /// page, provided that some other word is.
    func matches(of query: Query, in library: Library, documents: [String: Document]) throws -> [PageMatch] {
        let wanted = query.fullTextTerms(negated: false)
        guard !wanted.isEmpty, !documents.isEmpty else { return [] }
        var books: [Int: Int] = [:]
        for (id, file) in try library.bookFiles(matching: query.withoutWantedFullText).reversed() {
            if let document = file.hash.flatMap({ documents[$0] }) { books[document.id] = id }
        }
        let named = try wanted.map { try library.ids(among: Array(books.values), named: $0) }
        let unwanted = query.fullTextTerms(negated: true).map(\.fullTextExpression).joined(separator: " OR ")
        var groups: [Terms: [Int]] = [:]
        var helpedBooks: Set<Int> = []
        for (document, book) in books.sorted(by: { $0.key < $1.key }) {
            let needed = wanted.indices.filter { !named[$0].contains(book) }.map { wanted[$0] }
            if needed.count < wanted.count { helpedBooks.insert(book) }
            let expressions = (needed.nonEmpty ?? wanted).map(\.fullTextExpression)
            groups[Terms(expressions: expressions, needsAll: !needed.isEmpty), default: []].append(document)
        }
        return try groups.flatMap { terms, documents in
            try pages(matching: terms, without: unwanted, in: documents).map { id, relevance in
                let book = books[PageID.document(of: id)] ?? 0
                return PageMatch(
                    book: book, page: PageID.number(of: id),
                    relevance: (relevance ?? 0) * (helpedBooks.contains(book) ? Self.titleBonus : 1),
                    needsMargins: relevance == nil)
            }
        }
    }

    /// A page that needs its margins has no relevance.
    private func pages(matching terms: Terms, without unwanted: String, in documents: [Int]) throws
        -> [(id: Int, relevance: Double?)]
    {
        guard let first = documents.first, let last = documents.last else { return [] }
        let wanted = Set(documents)
        let span: SQL = "rowid \(PageID.span(of: first...last))"
        let words = terms.expressions.joined(separator: terms.needsAll ? " AND " : " OR ")
        let expression = unwanted.isEmpty ? words : "(\(words)) NOT (\(unwanted))"
        let ids = try wordTable.rows(matching: expression, where: span).filter {
            wanted.contains(PageID.document(of: $0))
        }
        let relevance = try wordTable.relevance(of: ids, to: expression, where: span)
        let others = try pages(
            withMarginsHolding: terms.expressions, needsAll: terms.needsAll, without: unwanted, where: span
        ).subtracting(ids).filter { wanted.contains(PageID.document(of: $0)) }
        let scored: [(id: Int, relevance: Double?)] = ids.map { ($0, relevance[$0] ?? 0) }
        return scored + others.sorted().map { ($0, nil) }
    }
}
