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
}

extension PageIndex {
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
        var groups: [String: [Int]] = [:]
        var helpedBooks: Set<Int> = []
        for (document, book) in books.sorted(by: { $0.key < $1.key }) {
            let needed = wanted.indices.filter { !named[$0].contains(book) }.map { wanted[$0] }
            if needed.count < wanted.count { helpedBooks.insert(book) }
            let words = (needed.nonEmpty ?? wanted).map(\.fullTextExpression).joined(
                separator: needed.isEmpty ? " OR " : " AND ")
            groups[unwanted.isEmpty ? words : "(\(words)) NOT (\(unwanted))", default: []].append(document)
        }
        return try groups.flatMap { expression, documents in
            try pages(matching: expression, in: documents).map { id, relevance in
                let book = books[PageID.document(of: id)] ?? 0
                return PageMatch(
                    book: book, page: PageID.number(of: id),
                    relevance: relevance * (helpedBooks.contains(book) ? Self.titleBonus : 1))
            }
        }
    }

    private func pages(matching expression: String, in documents: [Int]) throws -> [(id: Int, relevance: Double)] {
        guard let first = documents.first, let last = documents.last else { return [] }
        let wanted = Set(documents)
        let span: SQL = "rowid \(PageID.span(of: first...last))"
        let ids = try wordTable.rows(matching: expression, where: span).filter {
            wanted.contains(PageID.document(of: $0))
        }
        let relevance = try wordTable.relevance(of: ids, to: expression, where: span)
        return ids.map { ($0, relevance[$0] ?? 0) }
    }
}
