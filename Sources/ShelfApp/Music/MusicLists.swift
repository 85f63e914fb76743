import LibraryStore
import Model
import Support

/// Songs, albums and stations, a page at a time. Their order is worked out once, and held until the library changes.
package final class MusicLists {
    /// Some items of a listing.
    package struct Page {
        /// An item counts once for each section that it stands in.
        package let total: Int
        /// All of the listing's, on its first page only.
        let sections: [Section]?
        let items: [ShownItem]
    }

    package struct AlbumPage {
        package let total: Int
        let albums: [(album: Album, hasCover: Bool)]
    }

    /// Through what a player goes on.
    package enum Run {
        case album
        case songs(Query)
    }

    private final class Order {
        let kind: Kind
        let query: Query
        let sections: [Section]
        let ids: [Int]
        /// Those with audio, once they have been needed.
        var tracks: [Int]?

        init(of kind: Kind, matching query: Query, sections: [Section]) {
            self.kind = kind
            self.query = query
            self.sections = sections
            ids = sections.flatMap(\.ids)
        }
    }

    private static let mostHeld: Int = 4

    private let session: Session
    /// What the held orders were read from. The session may open its library afresh.
    private var source: (library: Library, revision: [Int])?
    private var orders: [Order] = []
    private var heldAlbums: [(query: Query, albums: [Album])] = []

    package init(in session: Session) { self.session = session }

    /// A to Z.
    package func songs(matching query: Query, in range: Range<Int>) throws -> Page {
        try page(of: order(of: .song, matching: query), in: range)
    }

    /// Favourites, then each tag, then the untagged.
    package func stations(matching query: Query, in range: Range<Int>) throws -> Page {
        try page(of: order(of: .station, matching: query), in: range)
    }

    /// By their artists.
    package func albums(matching query: Query, in range: Range<Int>) throws -> AlbumPage {
        let all: [Album] = try albums(matching: query)
        let shown: ArraySlice<Album> = all[range.clamped(to: all.indices)]
        let firsts: [Item] = try session.library.items(shown.compactMap(\.songs.first), withDetails: false)
        let covered: Set<Int> = Set(firsts.filter(session.reading.hasCover).map(\.id))
        return AlbumPage(total: all.count, albums: shown.map { ($0, $0.songs.first.map(covered.contains) == true) })
    }

    /// An album has no id of its own, so any of its songs names it.
    package func album(ofSong id: Int) throws -> Album {
        let song: Item = try session.song(id, to: "find the album of")
        if let name = song.details["album"] {
            try catchUp()
            // The name spares sorting all songs, unless a query reads something else into it.
            let named: [Album]? =
                heldAlbums.contains(where: \.query.isEmpty) ? nil : try? albums(matching: Query("album:" + name))
            if let album = named?.first(where: { $0.songs.contains(id) }) { return album }
            if let album = try albums(matching: Query()).first(where: { $0.songs.contains(id) }) { return album }
        }
        throw Failure(.notFound, "find the album of \(song.title.quoted)", because: "it is on none", remedy: "")
    }

    package func songs(of album: Album, in range: Range<Int>) throws -> ShownAlbum {
        ShownAlbum(
            album: album, seconds: try session.library.duration(of: album.songs),
            songs: try shown(album.songs[range.clamped(to: album.songs.indices)]))
    }

    /// The nearest songs with audio. A song that is not in the run has none.
    package func neighbours(ofSong id: Int, in run: Run) throws -> Neighbours {
        let tracks: [Int]
        switch run {
        case .album: tracks = try session.library.tracks(among: album(ofSong: id).songs)
        case .songs(let query):
            let order: Order = try order(of: .song, matching: query)
            tracks = try order.tracks ?? session.library.tracks(among: order.ids)
            order.tracks = tracks
        }
        func track(_ step: Int) throws -> ShownItem? {
            try tracks.firstIndex(of: id).flatMap { tracks[safe: $0 + step] }.flatMap { try shown([$0]).first }
        }
        return Neighbours(previous: try track(-1), next: try track(1))
    }

    private func page(of order: Order, in range: Range<Int>) throws -> Page {
        Page(
            total: order.ids.count, sections: range.lowerBound == 0 ? order.sections : nil,
            items: try shown(order.ids[range.clamped(to: order.ids.indices)]))
    }

    private func shown(_ ids: ArraySlice<Int>) throws -> [ShownItem] {
        // A station stands under each of its tags.
        let items: [Item] = try session.library.items(Array(ids).uniqued())
        let byID: [Int: Item] = Dictionary(items.map { ($0.id, $0) }) { first, _ in first }
        return ids.compactMap { byID[$0] }.map { ShownItem($0, in: session) }
    }

    private func order(of kind: Kind, matching query: Query) throws -> Order {
        try catchUp()
        if let held = orders.first(where: { $0.kind == kind && $0.query == query }) { return held }
        let listing: Listing = Listing([kind], matching: query, by: kind == .song ? .title : .tag)
        let library: Library = try session.library
        let order: Order = Order(
            of: kind, matching: query, sections: try library.snapshot { try library.sections(of: listing) })
        orders = orders.suffix(Self.mostHeld - 1) + [order]
        return order
    }

    private func albums(matching query: Query) throws -> [Album] {
        try catchUp()
        if let held = heldAlbums.first(where: { $0.query == query }) { return held.albums }
        let albums: [Album] = try session.library.albums(matching: query)
        heldAlbums = heldAlbums.suffix(Self.mostHeld - 1) + [(query, albums)]
        return albums
    }

    private func catchUp() throws {
        let library: Library = try session.library
        let revision: [Int] = try library.revision
        if source?.library === library && source?.revision == revision { return }
        orders = []
        heldAlbums = []
        source = (library, revision)
    }
}
