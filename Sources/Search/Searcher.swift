import Database
import LibraryStore
import Model
import Support
import TextStore
import TextTools

/// One search over every item, lyric and page.
package struct Searcher {
    package struct Hit {
        /// For a heard song, one made up from its title and artist, with no id.
        package let item: Item
        /// Nil outside a book's pages.
        package let page: Int?
        /// Nil when only the item's names or tags matched.
        package let snippet: Snippet?
        package var heard: HeardSong?
        /// The printed page that the snippet is on.
        package var label: String?
        /// The entry of the contents that is in force at the snippet.
        package var section: String?
    }

    package struct Results {
        package var total: Int = 0
        package var hits: [Hit] = []
        /// Books whose pages could not all be searched yet.
        package var unindexedCount: Int = 0
        /// Set if the page index could not be read. The other hits are still there.
        package var indexFailure: Failure?
    }

    private let library: Library
    private let openIndex: () throws -> PageIndex?

    /// - Parameter index: Gives nil if there is no index yet.
    package init(library: Library, index: @escaping () throws -> PageIndex?) {
        self.library = library
        openIndex = index
    }

    /// - Parameter positions: Which hits to load, counting from 0, best first.
    package func search(_ query: Query, positions: Range<Int>) throws -> Results {
        guard !query.isEmpty else { return Results() }
        return try library.snapshot {
            let items = try library.search(query)
            switch try Failure.catching({ try search(query, items: items, index: openIndex(), positions: positions) }) {
            case .success(let results):
                return results
            case .failure(let failure):
                var results = try search(query, items: items, index: nil, positions: positions)
                results.indexFailure = failure
                results.unindexedCount = 0
                return results
            }
        }
    }

    /// The query with each unknown word replaced by a near one from the index, if that changes anything.
    package func respelled(_ query: Query) throws -> String? {
        let pages = (try? openIndex())?.wordTable
        let tables = library.wordTables + (pages.map { [$0] } ?? [])
        // The parts of `don't` are no words to correct.
        let words = query.fullTextTerms(negated: false).flatMap { $0.original.split(separator: " ") }.map {
            Words.of(String($0))
        }.filter { $0.count == 1 }.joined()
        var replacements: [String: String] = [:]
        for word in words.prefix(8) where word.count > 2 {
            replacements[word] = Self.nearestWord(to: word, in: tables)
        }
        guard replacements.contains(where: { $0 != $1 }) else { return nil }
        let original = Array(query.wholeText.utf8)
        return String(
            decoding: Words.located(in: query.wholeText).reversed().reduce(into: original) { text, word in
                if let new = replacements[word.text], new != word.text {
                    text.replaceSubrange(word.range, with: new.utf8)
                }
            }, as: UTF8.self)
    }

    private func search(_ query: Query, items: [ItemMatch], index: PageIndex?, positions: Range<Int>) throws -> Results
    {
        let documents = try index?.documents() ?? [:]
        let pages = try index?.matches(of: query, in: library, documents: documents) ?? []
        let heard = try library.heardIDs(searching: query)
        let ranked = Ranking.best(positions.upperBound, items: items, heard: heard, pages: pages)
        let terms = query.fullTextTerms(negated: false)
        let hits: [Hit] = try ranked[positions.clamped(to: ranked.indices)].compactMap { entry in
            if entry.isHeard { return try library.heard(id: entry.item).map(Hit.init) }
            guard let item = try library.item(entry.item) else { return nil }
            var text = item.song?.lyrics.text.lines.filter { !$0.isEmpty }.joined(separator: " / ")
            var margins: String?
            if let page = entry.page, let hash = item.book?.file?.hash {
                margins = try index?.text.page(page, of: hash)?.text.margins
                text = try index?.wholeText(ofPage: page, of: hash)
            }
            // A word of the title, such as "bash" in its manual, is on every page and shows nothing.
            let titleWords = Set(Words.of(item.title))
            let telling = terms.filter { !titleWords.isSuperset(of: $0.words) }
            func snippet(of terms: [Query.Text]) -> Snippet? {
                let highlighter = Highlighter(terms)
                return text.flatMap { Snippet(of: $0, by: highlighter) }
                    ?? margins.flatMap { Snippet(of: $0, by: highlighter) }
            }
            return Hit(item: item, page: entry.page, snippet: snippet(of: telling) ?? snippet(of: terms))
        }
        var places = HitPlaces(in: index?.text)
        return Results(
            total: items.count + heard.count + pages.count, hits: try hits.map { try places.placed($0) },
            unindexedCount: Indexer.pending(among: try library.bookFiles().map(\.file), documents: documents).count)
    }

    /// Looks among the words with the same first letter, and those that differ only at the start.
    private static func nearestWord(to word: String, in tables: [FullTextTable]) -> String? {
        let rest = String(word.dropFirst())
        let letters = "abcdefghijklmnopqrstuvwxyz".map(String.init)
        let swapped = String(rest.prefix(1) + word.prefix(1) + rest.dropFirst())
        let others = [rest, swapped] + letters.flatMap { [$0 + rest, $0 + word] }
        // A damaged table has been reported by the search itself.
        let known = tables.flatMap { (try? $0.words(startingWith: String(word.prefix(1)), or: others)) ?? [] }
        return Spelling.nearest(to: word, among: known.sorted { $0.count > $1.count }.map(\.word))
    }
}

extension Searcher.Hit {
    fileprivate init(heard: HeardSong) {
        let item = Item(title: heard.title, content: .song(Song(artist: heard.artist)))
        self.init(item: item, page: nil, snippet: nil, heard: heard)
    }
}
