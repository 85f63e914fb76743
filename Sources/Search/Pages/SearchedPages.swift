import Database
import LibraryStore
import Model
import Support
import TextStore

/// The pages that one search may find: those of the books that its other terms let through, less those with a word
/// that it rules out. Rows are `PageID`s.
final class SearchedPages {
    let index: PageIndex
    private let library: Library
    /// Oldest book first, and one for each document.
    private let links: [Owners.Link]
    /// For each document, its place in `links`, or -1.
    private let places: [Int32]
    private var ruledOut: [Posting] = []
    private var known: [String: (postings: [Posting], pagesInLibrary: Int)] = [:]
    private var knownNames: [Query.Text: [Int]] = [:]
    private var size: FullTextTable.Size?
    /// The pages of contents and of indexes, in order.
    let lists: [Int]

    /// - Parameter books: In order. Nil for all.
    init(in index: PageIndex, of library: Library, owners: Owners, books: [Int]?, without unwanted: [Query.Text]) throws
    {
        self.index = index
        self.library = library
        lists = try index.listPages()
        var places = [Int32](repeating: -1, count: owners.links.reduce(0) { max($0, Int($1.document) + 1) })
        var allowed = SortedCursor(books ?? [])
        var count: Int32 = 0
        var links = owners.links
        links.removeAll { link in
            guard places[Int(link.document)] < 0, books == nil || allowed.find(link.book) != nil else { return true }
            places[Int(link.document)] = count
            count += 1
            return false
        }
        self.links = links
        self.places = places
        ruledOut = links.isEmpty ? [] : [Posting](merging: try unwanted.map { try read($0, counting: false) })
    }

    var bookCount: Int { links.count }
    /// Of the whole index, once a word has been found in it.
    var pageCount: Int { size?.rows ?? 0 }
    var meanLength: Double { size.map { Double($0.words) / Double(max(1, $0.rows)) } ?? 1 }

    /// The book's place among those searched, oldest first.
    func place(ofPage id: Int) -> Int? {
        let document = PageID.document(of: id)
        return document >= 0 && document < places.count && places[document] >= 0 ? Int(places[document]) : nil
    }

    func owner(ofPage id: Int) -> Owners.Link? { place(ofPage: id).map { links[$0] } }

    func isAllowed(_ id: Int) -> Bool { place(ofPage: id) != nil && ruledOut.find(id) == nil }

    /// The pages that hold the text just so, or on which it begins.
    func postings(of text: Query.Text, counting: Bool = true) throws -> [Posting] {
        try remembered(text.fullTextExpression) { try read(text, counting: counting) }
    }

    /// The pages that hold it in a language in which it is a form of the term.
    func postings(of form: SoughtTerm.Form) throws -> [Posting] {
        try remembered(form.word.asPhrase) { try read(form.word.asPhrase, counting: true) }.filter {
            isIn(form, page: $0.row)
        }
    }

    func isIn(_ form: SoughtTerm.Form, page id: Int) -> Bool {
        owner(ofPage: id).map { form.languages & 1 << $0.language != 0 } == true
    }

    /// On how many pages of the whole index it is. Its postings must have been read.
    func frequency(of text: Query.Text) -> Int { known[text.fullTextExpression]?.pagesInLibrary ?? 0 }

    func marginPostings(of text: Query.Text) throws -> [Posting] {
        allowed(try index.marginTable?.postings(of: text.fullTextExpression, counting: false) ?? [])
    }

    /// The places of the books whose title, authors, tags or file name hold the text, in order.
    func booksNamed(by text: Query.Text) throws -> [Int] {
        if let known = knownNames[text] { return known }
        var place = 0
        let found: [Int] = try library.items(named: text).compactMap { item in
            while place < links.count && links[place].book < item.row { place += 1 }
            return place < links.count && links[place].book == item.row ? place : nil
        }
        knownNames[text] = found
        return found
    }

    private func remembered(_ expression: String, read: () throws -> [Posting]) throws -> [Posting] {
        if let found = known[expression] { return found.postings }
        let all = try read()
        let count = all.count
        let postings = allowed(consume all)
        known[expression] = (postings, count)
        return postings
    }

    private func allowed(_ all: consuming [Posting]) -> [Posting] {
        var unwanted = SortedCursor(ruledOut)
        var postings = all
        postings.removeAll { place(ofPage: $0.row) == nil || unwanted.find($0.row) != nil }
        return postings
    }

    private func read(_ text: Query.Text, counting: Bool) throws -> [Posting] {
        try read(text.fullTextExpression, counting: counting)
            .merged(with: index.pagesBeginning(text).map { Posting(row: $0, count: 1) })
    }

    private func read(_ expression: String, counting: Bool) throws -> [Posting] {
        let found = try index.wordTable.read(expression, counting: counting)
        size = found.size ?? size
        return found.postings
    }
}
