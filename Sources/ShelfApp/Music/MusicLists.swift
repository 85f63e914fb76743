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

    /// What has been worked out from one state of the library, for the last few queries.
    private final class Held {
        let sections: HeldSections
        var revision: [Int] = []
        var albums: [(query: Query, albums: [Album])] = []
        /// The songs with audio, in the listing's order.
        var tracks: [(query: Query, ids: [Int])] = []

        init(of library: Library) { sections = HeldSections(of: library) }
    }

    private static let mostHeld: Int = 4

    private let session: Session
    private var lastHeld: HeldOfLibrary<Held> = HeldOfLibrary { Held(of: $0) }

    package init(in session: Session) { self.session = session }

    /// A to Z.
    package func songs(matching query: Query, in range: Range<Int>) throws -> Page {
        try page(of: sections(of: .song, matching: query), in: range)
    }

    /// Favourites, then each tag, then the untagged.
    package func stations(matching query: Query, in range: Range<Int>) throws -> Page {
        try page(of: sections(of: .station, matching: query), in: range)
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
            // The name spares sorting all songs, unless a query reads something else into it.
            let named: [Album]? =
                try held().albums.contains(where: \.query.isEmpty) ? nil : try? albums(matching: Query("album:" + name))
            if let album = named?.first(where: { $0.songs.contains(id) }) { return album }
            if let album = try albums(matching: Query()).first(where: { $0.songs.contains(id) }) { return album }
        }
        throw Failure(.notFound, "find the album of \(song.title.quoted)", because: "it is on none", remedy: "")
    }

    package func songs(of album: Album, in range: Range<Int>) throws -> ShownAlbum {
        ShownAlbum(
            album: album, seconds: try session.library.duration(of: album.songs),
            songs: try shown(Array(album.songs[range.clamped(to: album.songs.indices)])))
    }

    /// The nearest songs with audio. A song that is not in the run has none.
    package func neighbours(ofSong id: Int, in run: Run) throws -> Neighbours {
        let tracks: [Int] =
            switch run {
            case .album: try session.library.tracks(among: album(ofSong: id).songs)
            case .songs(let query): try self.tracks(matching: query)
            }
        func track(_ step: Int) throws -> ShownItem? {
            try tracks.firstIndex(of: id).flatMap { tracks[safe: $0 + step] }.flatMap { try shown([$0]).first }
        }
        return Neighbours(previous: try track(-1), next: try track(1))
    }

    private func page(of sections: [Section], in range: Range<Int>) throws -> Page {
        Page(
            total: sections.reduce(0) { $0 + $1.ids.count }, sections: range.lowerBound == 0 ? sections : nil,
            items: try shown(range.cut(from: sections, ids: \.ids).flatMap { $0.section.ids[$0.range] }))
    }

    private func shown(_ ids: [Int]) throws -> [ShownItem] {
        // A station stands under each of its tags.
        let items: [Int: Item] = try session.library.itemsByID(ids)
        return ids.compactMap { items[$0] }.map { ShownItem($0, in: session) }
    }

    private func sections(of kind: Kind, matching query: Query) throws -> [Section] {
        let listing: Listing = Listing([kind], matching: query, by: kind == .song ? .title : .tag)
        return try lastHeld.value(in: session).sections.sections(of: listing)
    }

    private func tracks(matching query: Query) throws -> [Int] {
        let held: Held = try held()
        if let known = held.tracks.first(where: { $0.query == query }) { return known.ids }
        let ids: [Int] = try session.library.tracks(among: sections(of: .song, matching: query).flatMap(\.ids))
        held.tracks = held.tracks.suffix(Self.mostHeld - 1) + [(query, ids)]
        return ids
    }

    private func albums(matching query: Query) throws -> [Album] {
        let held: Held = try held()
        if let known = held.albums.first(where: { $0.query == query }) { return known.albums }
        let albums: [Album] = try session.library.albums(matching: query)
        held.albums = held.albums.suffix(Self.mostHeld - 1) + [(query, albums)]
        return albums
    }

    private func held() throws -> Held {
        let held: Held = try lastHeld.value(in: session)
        let revision: [Int] = try session.library.revision
        if held.revision != revision { (held.revision, held.albums, held.tracks) = (revision, [], []) }
        return held
    }
}
