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
    package func search(_ query: Query) throws -> [ItemMatch] {
        let ids = try ids(searching: query)
        let wanted = query.fullTextTerms(negated: false)
        guard !ids.isEmpty else { return [] }
        guard !wanted.isEmpty else {
            return try self.ids(matching: query).filter(Set(ids).contains).map {
                ItemMatch(id: $0, evidence: .name, relevance: 0)
            }
        }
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

    /// The items that match by their names, tags or lyrics, in no order.
    package func ids(searching query: Query) throws -> [Int] {
        try database.ints("SELECT id FROM item NOT INDEXED WHERE \(query.condition(searchingLyrics: true))")
    }

    /// The items whose title, creators, tags or file name hold the text.
    package func items(named text: Query.Text) throws -> [Posting] {
        try itemWords.postings(of: text.catalogueExpression, counting: false)
    }
}
