import Database
import LibraryStore
import Model
import Support
import TextStore

/// One search over every item, note, lyric and page.
package struct Searcher {
    package enum Order: String, CaseIterable, Sendable {
        case relevance
        /// Items first, and then each book from its first page to its last.
        case page
    }

    package struct Hit {
        /// For a heard song, one made up from its title and artist, with no id.
        package let item: Item
        /// Nil outside a book's pages.
        package var page: Int?
        let excerpt: Excerpt?
        /// What to mark in it, with the forms that the words have in its language.
        package let terms: [Query.Text]
        package var heard: HeardSong?
        /// The printed page that the snippet is on.
        package var label: String?
        /// The entry of the contents that is in force at the snippet.
        package var section: String?
        /// Set for a highlight or a bookmark. A search does not look for its page, which `place` gives it.
        package var note: PlacedNote?

        package mutating func place(at placed: PlacedNote) {
            note = placed
            page = placed.page
            label = placed.label
            section = placed.section
        }

        /// The sentence that answers best. Nil when only the item's names or tags matched.
        package var sentence: Snippet? { excerpt?.sentence }
        /// A line's worth of the text around that sentence's first match.
        package var snippet: Snippet? { excerpt?.passage }
    }

    /// A word that is nowhere in the library, and the one that was looked for in its place.
    package struct Correction: Equatable, Sendable {
        package let typed: String
        package let taken: String
    }

    package struct Results {
        /// Of the exact hits.
        package var total: Int = 0
        package var hits: [Hit] = []
        /// With other forms of the words, or only some of them. They follow the last exact hit.
        package var near: [Hit] = []
        package var hasMoreNear: Bool = false
        /// Those that the near hits rest on.
        package var corrections: [Correction] = []
        /// The query with near spellings, if there is no exact hit.
        package var suggestion: String?
        /// The reading of the query that the hits answer.
        package var reading: Query?
        /// Books whose pages could not all be searched yet.
        package var unindexedCount: Int = 0
        /// Set if the page index could not be read. The other hits are still there.
        package var indexFailure: Failure?
    }

    let library: Library
    let openIndex: () throws -> PageIndex?

    /// - Parameter index: Gives nil if there is no index yet.
    package init(library: Library, index: @escaping () throws -> PageIndex?) {
        self.library = library
        openIndex = index
    }

    /// - Parameters:
    ///   - positions: Which hits to load, counting from 0 through the exact ones and on into the near ones.
    ///   - isExact: Whether to leave the near ones out.
    package func search(_ query: Query, positions: Range<Int>, order: Order = .relevance, isExact: Bool = false) throws
        -> Results
    {
        guard !query.isEmpty else { return Results() }
        func results(using index: PageIndex?) throws -> Results {
            let run = try run(query, index: index)
            func load() throws -> Results { try self.load(positions, of: run, order: order, isExact: isExact) }
            return try index?.snapshot(load) ?? load()
        }
        return try library.snapshot {
            switch try Failure.catching({ try results(using: openIndex()) }) {
            case .success(let results):
                return results
            case .failure(let failure):
                var results = try results(using: nil)
                results.indexFailure = failure
                results.unindexedCount = 0
                return results
            }
        }
    }

    /// In the first reading of the query that has an exact hit, or else in the first.
    func run(_ query: Query, index: PageIndex?) throws -> SearchRun {
        let readings = try library.readings(of: query)
        let first = try SearchRun(readings.first ?? query, in: library, index: index)
        for reading in readings.dropFirst() where first.total == 0 {
            let run = try SearchRun(reading, in: library, index: index)
            if run.total > 0 { return run }
        }
        return first
    }

    private func load(_ positions: Range<Int>, of run: SearchRun, order: Order, isExact: Bool) throws -> Results {
        var results = Results(total: run.total, unindexedCount: run.waitingCount)
        results.reading = run.query
        if positions.lowerBound < run.total {
            let exact = try run.exact(positions.upperBound, order: order)
            results.hits = try exact.loader.hits(exact.ranked.dropFirst(positions.lowerBound))
        }
        let wanted = positions.upperBound - run.total
        if !isExact, wanted > 0, let near = try run.near(wanted + 1, order: order) {
            results.near = try near.loader.hits(
                near.ranked.prefix(wanted).dropFirst(max(0, positions.lowerBound - run.total)))
            results.hasMoreNear = near.ranked.count > wanted
            results.corrections = results.near.isEmpty ? [] : near.loader.terms.corrections
        }
        if run.total == 0 { results.suggestion = run.suggestion }
        return results
    }
}

extension SearchTerms {
    var corrections: [Searcher.Correction] {
        all.compactMap { term in term.correction.map { Searcher.Correction(typed: term.text.original, taken: $0) } }
    }
}
