import Database
import Model
import Support
import TextTools

/// An item that answers a search.
package struct ItemMatch: Sendable {
    package enum Evidence: Sendable {
        /// Its title, author or artist.
        case name
        case lyrics
        /// Its tags or its file's name.
        case other
    }

    package let id: Int
    package let evidence: Evidence
    /// From 0 to 1, and 2 for a title that is exactly what was typed.
    package let relevance: Double
}

extension Library {
    /// Of titles, creators, tags and the names of files.
    package var itemWords: FullTextTable { FullTextTable("item_words", weights: ", 4, 2, 2", in: database) }
    package var lyricWords: FullTextTable { FullTextTable("lyric_words", in: database) }

    /// Items by their names, tags and lyrics, in no order.
    /// - Parameter query: One of `readings`.
    package func search(_ query: Query) throws -> [ItemMatch] { try search(query, among: ids(allowedBy: query)) }

    /// - Parameter allowed: What `ids(allowedBy:)` gave.
    package func search(_ query: Query, among allowed: [Int]?) throws -> [ItemMatch] {
        let wanted = query.fullTextTerms(negated: false)
        guard !wanted.isEmpty else {
            return try ids(in: searchMatches(of: query), by: "kind, sort_key, id").map {
                ItemMatch(id: $0, evidence: .name, relevance: 0)
            }
        }
        var found: [Int]? = allowed
        // The longest word is likely the rarest, and the rest need not be looked up once nothing is left.
        for text in wanted.sorted(by: { $0.original.utf8.count > $1.original.utf8.count }) where found?.isEmpty != true
        {
            let holding = try items(named: text).merged(
                with: lyricWords.postings(of: text.fullTextExpression, counting: false)
            )
            .map(\.row)
            found = found.map { $0.filter(Set(holding).contains) } ?? holding
        }
        guard let ids = found?.nonEmpty else { return [] }
        let inCatalogue = Set(
            try itemWords.rows(matching: wanted.map(\.catalogueExpression).joined(separator: " AND ")))
        // The whole word stands beside its start, so that `salt` ranks Salt Road above Saltmarsh.
        let phrases = wanted.flatMap { [$0.phrase(prefix: false), $0.phrase(prefix: $0.matchesStartOfName)] }
        let names = "{title author artist} : (\(phrases.joined(separator: " OR ")))"
        let named = inCatalogue.isEmpty ? [] : inCatalogue.intersection(try itemWords.rows(matching: names))
        let byName = try itemWords.relevance(of: ids.filter(named.contains), to: names)
        let byLyrics = try lyricWords.relevance(
            of: ids.filter { !named.contains($0) }, to: wanted.map(\.fullTextExpression).joined(separator: " OR "))
        let exact = Set(named.isEmpty ? [] : try self.ids(titled: query, kinds: Kind.allCases))
        return ids.map { id in
            if named.contains(id) {
                return ItemMatch(id: id, evidence: .name, relevance: exact.contains(id) ? 2 : byName[id] ?? 0)
            }
            let isInLyrics = byLyrics[id] != nil || !inCatalogue.contains(id)
            return ItemMatch(id: id, evidence: isInLyrics ? .lyrics : .other, relevance: byLyrics[id] ?? 0)
        }
    }

    /// The items that a search's fields and negations let through, in the order of their ids. Nil if it has no such
    /// terms, or no others.
    package func ids(allowedBy query: Query) throws -> [Int]? {
        let filter = query.withoutWantedFullText
        guard !filter.isEmpty, filter.terms.count < query.terms.count else { return nil }
        let matches = try searchMatches(of: filter)
        return try matches.idsOfEveryKind ?? ids(in: matches, by: "id")
    }

    /// As for a listing, except that a word which is ruled out is ruled out of lyrics too.
    private func searchMatches(of query: Query) throws -> Matches {
        var matches = try matches(ofFirst: [query], kinds: Kind.allCases)
        for text in query.fullTextTerms(negated: true) {
            matches.exclude(try lyricWords.rows(matching: text.fullTextExpression))
        }
        return matches
    }

    /// The items whose title, creators, tags or file name hold the text.
    package func items(named text: Query.Text) throws -> [Posting] {
        try itemWords.postings(of: text.catalogueExpression, counting: false)
    }
}
