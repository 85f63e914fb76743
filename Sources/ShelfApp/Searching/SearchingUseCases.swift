import LibraryStore
import Listening
import Model
import Search
import Support
import TextTools

/// Searches, a page at a time. Each page's rows are numbered after those before, and are remembered.
package struct SearchingUseCases {
    let session: Session

    /// The first page.
    package func search(_ search: PagedSearch) throws -> SearchPage {
        var search = search
        if search.subject == .radioTag, let number = ResultRows.number(search.text),
            case .radioTag(let tag) = try session.rows.row(number)
        {
            search.operands = [Query.Argument(tag)]
        }
        return try page(of: search, after: [])
    }

    /// The next page of the last search.
    package func more(limit: Int?) throws -> SearchPage {
        guard var search = session.rows.search else {
            throw Failure(
                .notFound, "show more", because: "there is no search to go on with",
                remedy: "Start one with `search WORDS`.")
        }
        search.limit = (limit ?? search.limit).clamped(to: PagedSearch.limits)
        return try page(of: search, after: session.rows.all)
    }

    private func page(of search: PagedSearch, after earlier: [ResultRow]) throws -> SearchPage {
        let online = OnlineSearch(search: search, earlier: earlier, session: session)
        return switch search.subject {
        case .library: try libraryPage(of: search, after: earlier)
        case .heard: try heardPage(of: search, after: earlier)
        case .radioTags: try online.radioTags()
        case .radioTag, .radioSearch: try online.stations()
        case .youtube: try online.videos()
        case .tracks: try online.tracks()
        }
    }

    private func libraryPage(of search: PagedSearch, after earlier: [ResultRow]) throws -> SearchPage {
        try hits(of: search, skipping: earlier.count) { hits in
            let rows: [ResultRow] = hits.map { hit in
                hit.heard.map(Self.row) ?? hit.note.map { ResultRow(note: $0, terms: hit.terms) }
                    ?? .hit(item: hit.item.id, page: hit.page, terms: hit.terms, opening: hit.sentence?.opening)
            }
            session.rows.replace(with: earlier + rows, of: search)
        }
    }

    /// Any page of the library's hits. Nothing is remembered, unless by `remember`.
    package func hits(of search: PagedSearch, skipping skipped: Int, remember: ([SearchHit]) -> Void = { _ in }) throws
        -> SearchPage
    {
        let warmUp: BackgroundThread? = WarmUp.begin()
        defer { warmUp?.join() }
        let query = try Query(search.operands)
        let searcher = Searcher(library: try session.library, index: session.index.existing)
        var results = try searcher.search(
            query, positions: skipped..<skipped + search.limit, order: search.order, isExact: search.isExact)
        results.hits = try withPlacedNotes(results.hits)
        results.near = try withPlacedNotes(results.near)
        session.operation.report(.idle)
        remember(results.hits + results.near)
        if let failure = results.indexFailure {
            let action = "search the pages" + (failure.file.map { " in \($0)" } ?? "")
            session.operation.report(.warning(failure.during(action)))
        }
        if results.unindexedCount > 0 {
            let books = results.unindexedCount.counted("book is", "books are")
            session.operation.report(.notice("\(books) not yet indexed, so some pages were not searched. Run `index`."))
        }
        if skipped == 0 { try session.remark(on: query, foundBy: results.total > 0 ? results.reading : nil) }
        let hits = LibraryHits(
            query: query, hits: results.hits, total: results.total, near: results.near,
            corrections: results.corrections, suggestion: results.suggestion,
            advice: results.total == 0 ? try session.catalogue.advice(on: query) : nil)
        return SearchPage(
            rows: .hits(hits), text: search.text, firstRow: skipped + 1,
            hasMore: skipped + results.hits.count + results.near.count < results.total || results.hasMoreNear)
    }

    private func withPlacedNotes(_ hits: [SearchHit]) throws -> [SearchHit] {
        guard let annotations = hits.compactMap(\.note?.annotation).nonEmpty else { return hits }
        let placed: [Int: PlacedNote] = Dictionary(try session.notes.placed(annotations).map { ($0.annotation.id, $0) })
        { first, _ in first }
        return hits.map { hit in
            var hit: SearchHit = hit
            if let note = hit.note.flatMap({ placed[$0.annotation.id] }) { hit.place(at: note) }
            return hit
        }
    }

    private func heardPage(of search: PagedSearch, after earlier: [ResultRow]) throws -> SearchPage {
        let found = try session.library.heard(
            matching: Query(search.operands), limit: search.limit + 1, skipping: earlier.count)
        let songs = Array(found.prefix(search.limit))
        session.rows.replace(with: earlier + songs.map(Self.row), of: search)
        return SearchPage(
            rows: .heard(songs), text: search.text, firstRow: earlier.count + 1, hasMore: found.count > songs.count)
    }

    private static func row(for song: HeardSong) -> ResultRow {
        .heard(SongName(artist: song.artist, title: song.title))
    }
}
