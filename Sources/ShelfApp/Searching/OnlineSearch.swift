import LibraryStore
import Listening
import Model
import Services
import Support
import TextTools

/// The next page of a search of an online service.
struct OnlineSearch {
    let search: PagedSearch
    let earlier: [ResultRow]
    let session: Session

    func radioTags() throws -> SearchPage {
        let tags = try nextEntries(from: "the station directory", row: Self.row(forTag:)) {
            try RadioBrowser(settings: $0, cache: session.folder.cache).tags(
                containing: search.text.nonEmpty, limit: search.limit, cursor: search.cursor)
        }
        return page(.radioTags(tags))
    }

    /// Saved stations follow the addresses that the directory gives.
    func stations() throws -> SearchPage {
        let drafts = try nextEntries(from: "the station directory", row: ResultRow.result) { settings in
            let directory = RadioBrowser(settings: settings, cache: session.folder.cache)
            return search.subject == .radioTag
                ? try directory.stations(tagged: search.text, limit: search.limit, cursor: search.cursor)
                : try directory.stations(named: search.text, limit: search.limit, cursor: search.cursor)
        }
        let addresses = drafts.reduce(into: [String: String]()) { $0[$1.origin?.key ?? ""] = $1.item.url }
        for moved in try session.library.updateAddresses(addresses, from: RadioBrowser.source) {
            session.operation.report(.hint("Updated the address of \(moved.title.quoted)."))
        }
        return page(.stations(try drafts.map(item(for:))))
    }

    func videos() throws -> SearchPage {
        let drafts = try nextEntries(from: "YouTube", row: ResultRow.result) {
            try YouTube(settings: $0, cache: session.folder.cache).videos(
                matching: search.text, limit: search.limit, cursor: search.cursor)
        }
        return page(.videos(try drafts.map(item(for:))))
    }

    func tracks() throws -> SearchPage {
        let tracks = try nextEntries(from: "iTunes", row: Self.row(forTrack:)) {
            try ITunes(settings: $0, cache: session.folder.cache).tracks(
                matching: search.text, limit: search.limit, cursor: search.cursor)
        }
        return page(.tracks(tracks))
    }

    private func page(_ rows: SearchPage.Rows) -> SearchPage {
        SearchPage(
            rows: rows, text: search.text, firstRow: earlier.count + 1, hasMore: session.rows.search?.cursor != nil)
    }

    /// The entries that have not been shown yet. They join the rows.
    private func nextEntries<Entry>(
        from service: String, row: (Entry) -> ResultRow, ask: (Settings) throws -> ResultPage<Entry>
    ) throws -> [Entry] {
        guard earlier.isEmpty || search.cursor != nil else { return [] }
        let page = try session.operation.waiting(for: service) { try ask(session.settings) }
        // Pages may overlap.
        var seen = Set(earlier.map(Self.identity))
        let entries = page.entries.filter { seen.insert(Self.identity(of: row($0))).inserted }
        var next = search
        next.cursor = page.next
        session.rows.replace(with: earlier + entries.map(row), of: next)
        return entries
    }

    /// A result, with the id and the favourite mark that it has if it has been saved.
    private func item(for draft: Draft) throws -> Item {
        var item = draft.item
        if let saved = try session.library.saved(draft) {
            item.id = saved.id
            item.isFavourite = saved.isFavourite
        }
        return item
    }

    private static func row(forTag tag: LabelCount) -> ResultRow { .radioTag(tag.name) }
    private static func row(forTrack track: Track) -> ResultRow { .track(PlayableSource(preview: track)) }
    private static func identity(of row: ResultRow) -> String { row.draft?.origin?.key ?? row.json.text }
}
