import LibraryStore
import Model
import Support
import TextStore
import TextTools

/// Turns ranked hits into ones that can be shown.
struct HitLoader {
    /// So much of the next page is searched for the rest of a phrase.
    private static let crossingReach: Int = 400
    private static let titleWordWeight: Double = 0.0001

    let library: Library
    let pages: SearchedPages?
    let terms: SearchTerms
    /// For each term.
    let weights: [Double]

    func hits(_ ranked: some Collection<Ranked>) throws -> [Searcher.Hit] {
        let places = HitPlaces(in: pages?.index.text)
        let items = try items(of: ranked)
        return try ranked.compactMap { entry in
            try Cancellation.check()
            switch entry.subject {
            case .heard(let id):
                return try library.heard(id: id).map(Searcher.Hit.init)
            case .item(let id):
                return try items[id].map(hit)
            case .note(let id):
                return try library.annotations(withIDs: [id]).first.flatMap(hit)
            case .page(let id):
                guard let owner = pages?.owner(ofPage: id), let item = items[owner.book] else { return nil }
                let hit = try hit(
                    onPage: id, of: item, language: Int(owner.language), isHeading: entry.tier == .heading)
                return try places.placed(hit)
            }
        }
    }

    /// By id: those that are hits themselves, and the books of pages.
    private func items(of ranked: some Collection<Ranked>) throws -> [Int: Item] {
        let ids: [Int] = ranked.compactMap { entry in
            switch entry.subject {
            case .item(let id): id
            case .page(let id): pages?.owner(ofPage: id)?.book
            case .heard, .note: nil
            }
        }
        var items: [Int: Item] = [:]
        try library.forEachItem(Set(ids).sorted(), withLyrics: true) { items[$0.id] = $0 }
        return items
    }

    private func hit(on item: Item) throws -> Searcher.Hit {
        let texts = try terms.texts(in: item)
        let excerpt = item.song.flatMap {
            Excerpt(of: $0.lyrics.text, by: Highlighter(texts), weights: weights(in: item), lineBreak: " / ")
        }
        return Searcher.Hit(item: item, page: nil, excerpt: excerpt, terms: marked(texts))
    }

    private func hit(on annotation: Annotation) throws -> Searcher.Hit? {
        guard let book = try library.item(annotation.place.book) else { return nil }
        let texts: [Query.Text] = try terms.texts(in: annotation, of: book)
        let excerpt = Excerpt(of: annotation.searchedText, by: Highlighter(texts), weights: weights(in: book))
        var hit = Searcher.Hit(item: book, page: nil, excerpt: excerpt, terms: marked(texts))
        hit.note = PlacedNote(book: book, annotation: annotation, anchor: nil)
        return hit
    }

    private func hit(onPage id: Int, of item: Item, language: Int, isHeading: Bool) throws -> Searcher.Hit {
        let texts = terms.all.map { $0.text(inLanguage: language) }
        let highlighter = Highlighter(texts)
        let weights = weights(in: item)
        func excerpt(of text: String?) -> Excerpt? {
            text.flatMap { Excerpt(of: $0, by: highlighter, weights: weights, prefersHeadings: isHeading) }
        }
        var found = [excerpt(of: try pages?.index.wholeText(ofPage: id))]
        if texts.contains(where: { $0.words.count > 1 }) {
            let reach = Self.crossingReach + texts.reduce(0) { max($0, 2 * $1.original.utf8.count) }
            let crossing = try pages?.index.crossings(after: id, reach: reach).first {
                $0.match(of: highlighter) != nil
            }
            found.append(excerpt(of: crossing?.plain))
        }
        var best = found.compactMap { $0 }.max { $0.weight < $1.weight }
        // A word of the title, such as "bash" in its manual, may be all that the text has.
        if best?.weight ?? 0 <= Self.titleWordWeight * Double(texts.count) {
            let inMargins = excerpt(of: try pages?.index.text.text(ofPage: id)?.margins)
            best = [best, inMargins].compactMap { $0 }.max { $0.weight < $1.weight }
        }
        return Searcher.Hit(item: item, page: PageID.number(of: id), excerpt: best, terms: marked(texts))
    }

    /// A word of the title is on every page, and shows little.
    private func weights(in item: Item) -> [Double] {
        let titleWords = Set(Words.of(item.title))
        return zip(terms.all, weights).map { term, weight in
            !term.isTelling ? 0 : titleWords.isSuperset(of: term.text.words) ? Self.titleWordWeight : max(weight, 0.1)
        }
    }

    /// What the reader marks: every `the` on a page would only be in the way.
    private func marked(_ texts: [Query.Text]) -> [Query.Text] { zip(terms.all, texts).filter(\.0.isTelling).map(\.1) }
}

extension Searcher.Hit {
    fileprivate init(heard: HeardSong) {
        let item = Item(title: heard.title, content: .song(Song(artist: heard.artist)))
        self.init(item: item, page: nil, excerpt: nil, terms: [], heard: heard)
    }
}
