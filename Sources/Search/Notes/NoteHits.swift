import Database
import LibraryStore
import Model
import Support
import TextTools

/// The highlights and bookmarks whose passages or notes answer a search.
struct NoteHits {
    private static let mostRead: Int = 60

    /// Their ids, in order.
    let exact: [Int]
    /// Those made with `mark` have never counted among a search's exact hits, so they lead the near ones.
    private let ownBookmarks: [Int]
    private let query: Query
    private let library: Library

    init(of query: Query, in library: Library) throws {
        self.query = query
        self.library = library
        let all: [Int] = try library.annotations(matching: query, needsOwnWord: true).map(\.id).sorted()
        let own = Set(try library.ownBookmarks(among: all))
        exact = all.filter { !own.contains($0) }
        ownBookmarks = all.filter(own.contains)
    }

    func ranked() throws -> [Ranked] {
        let words: String = query.fullTextTerms(negated: false).map(\.fullTextExpression).joined(separator: " OR ")
        let relevance: [Int: Double] = try library.noteWords.relevance(of: exact, to: words)
        return exact.map { Ranked(.note($0), .note, score: relevance[$0] ?? 0) }
    }

    /// Ahead of every other near hit.
    var bookmarks: [Ranked] { ownBookmarks.map { Ranked(.note($0), .name, score: .infinity) } }

    /// Those that have every telling word in some form. They are picked by how their words begin, and then read.
    func near(_ terms: SearchTerms) throws -> [Ranked] {
        let telling: [(term: SoughtTerm, start: String?)] = try zip(terms.all, terms.starts).filter(\.0.isTelling)
        let expression: String = telling.map { term, start in
            let forms: [String] = [term.correction?.asPhrase, start.map { $0.asPhrase + " *" }].compactMap(\.self)
            return "(" + ([term.text.fullTextExpression] + forms).joined(separator: " OR ") + ")"
        }.joined(separator: " AND ")
        guard !telling.isEmpty, let alike = try library.noteWords.rows(matching: expression).nonEmpty else { return [] }
        let allowed = Set(try library.annotations(matching: query.withoutWantedFullText, needsOwnWord: false).map(\.id))
        let picked: [Int] = Array(
            alike.filter(allowed.subtracting(exact + ownBookmarks).contains).prefix(Self.mostRead))
        let relevance: [Int: Double] = try library.noteWords.relevance(of: picked, to: expression)
        return try library.annotations(withIDs: picked).compactMap { annotation in
            guard let book = try library.item(annotation.place.book) else { return nil }
            let texts: [Query.Text] = try terms.texts(in: annotation, of: book)
            let hasAll: Bool = zip(terms.all, texts).allSatisfy { term, text in
                !term.isTelling || !Highlighter([text]).matches(in: annotation.searchedText).isEmpty
            }
            return hasAll ? Ranked(.note(annotation.id), .note, score: relevance[annotation.id] ?? 0) : nil
        }
    }
}

extension Annotation {
    var searchedText: String { [quote?.passage, note.nonEmpty].compactMap(\.self).joined(separator: "\n\n") }
}
