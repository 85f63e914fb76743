import LibraryStore
import Listening
import Model
import Support

/// Going through the library part by part, for a front end that keeps it on the screen.
/// Albums are among the parts, so the words of a query match their names too.
package final class Browsing {
    /// Which parts are wanted.
    package struct Outline: Sendable {
        let query: Query
        let grouping: LibraryPart.Grouping
        let extra: LibraryPart?
        let queue: [QueueEntry]
        let albums: [Album]?

        /// - Parameter albums: Those of an earlier `Parts`, if the library has not changed since.
        package init(
            matching query: Query, by grouping: LibraryPart.Grouping, adding extra: LibraryPart?, queue: [QueueEntry],
            albums: [Album]?
        ) {
            self.queue = queue
            self.albums = albums
            self.query = query
            self.grouping = grouping
            self.extra = extra
        }
    }

    package struct Parts: Sendable {
        /// Every part in which anything matches, in the order in which they are shown.
        package let counted: [PartCount]
        /// All of them, whatever the query. Nil unless they were wanted.
        package let albums: [Album]?
    }

    private let session: Session
    private var heldOverview: HeldOfLibrary<Overview> = HeldOfLibrary { Overview(of: $0) }

    package init(in session: Session) { self.session = session }

    /// Whether the library has been written to since `ids` was last called.
    package var isOutdated: Bool {
        get throws { try overview.isOutdated }
    }

    package func ids(in part: LibraryPart, matching query: Query) throws -> [Int] {
        try overview.ids(in: part, matching: query.withAlbumNames)
    }

    /// Whether a song matches.
    package func test(for query: Query) throws -> (Int) -> Bool { try overview.songTest(for: query.withAlbumNames) }

    package var hasSongs: Bool {
        get throws { try !session.library.isEmpty(of: [.song]) }
    }

    /// The one to begin with.
    package func grouping(suiting query: Query) throws -> LibraryPart.Grouping {
        try hasSongs && overview.isMostlyAlbums(matching: query.withAlbumNames) ? .album : .tag
    }

    /// How long it plays, and whether it has more than one disc.
    package func extent(of album: Album) throws -> (seconds: Double, hasDiscs: Bool) {
        let ends: [Item] = try items((album.songs.prefix(1) + album.songs.suffix(1)).uniqued())
        return (try session.library.duration(of: album.songs), Set(ends.map { $0.details["disc"] ?? "1" }).count > 1)
    }

    /// Those that exist, in order. Songs come without their lyrics.
    package func items(_ ids: some Collection<Int>) throws -> [Item] { try session.library.items(ids) }

    package func savedPage(of book: Item) throws -> Int? { try session.library.savedPage(of: book.id) }

    package func parts(of outline: Outline) throws -> Parts {
        let (query, grouping) = (outline.query.withAlbumNames, outline.grouping)
        let library: Library = try session.library
        func counted(_ parts: [LibraryPart]) throws -> [PartCount] {
            try parts.map { PartCount($0, count: try ids(in: $0, matching: query).count) }.filter { $0.count > 0 }
        }
        let all: Int = try ids(in: .all, matching: query).count
        let kinds: [PartCount] = try counted(Kind.allCases.map(LibraryPart.kind))
        let statuses: [LibraryPart] = [.reading, .unread, .finished, .abandoned].map(LibraryPart.status)
        let lists: [PartCount] = try library.lists().compactMap { list in
            // A list whose query is past a limit must not hide the others. It says why when it is opened.
            let count: Int? = try? ids(in: .list(list.name), matching: query).count
            try Cancellation.check()
            return query.isEmpty || count != 0 ? PartCount(.list(list.name), count: count ?? 0) : nil
        }
        let names: [LabelCount] =
            switch grouping {
            case .tag: try library.labels(.tag, matching: query)
            case .author: try session.names.authors(matching: query)
            case .series: try library.series(matching: query)
            case .album: []
            }
        let albums: [Album]? = try grouping == .album ? outline.albums ?? library.albums(matching: Query()) : nil
        let admits: (Int) -> Bool = try test(for: query)
        let queued: PartCount = PartCount(.queue, count: outline.queue.count { admits($0.song) })
        let onAlbums: [PartCount] = (albums ?? []).map { PartCount(.album($0), count: $0.songs.count(where: admits)) }
        let first: [PartCount] =
            try [PartCount(.all, count: all)] + counted([.favourites]) + [PartCount(.newest, count: all)]
            + counted(outline.extra.map { [$0] } ?? [])
        let grouped: [PartCount] =
            try counted([.without(grouping)]) + names.map { PartCount(.named($0.name, grouping), count: $0.count) }
            + onAlbums.filter { $0.count > 0 }
        let runs: [[PartCount]] = [
            first, queued.count > 0 ? [queued] : [], kinds.count > 1 ? kinds : [], try counted(statuses), lists,
            grouped,
        ]
        return Parts(counted: runs.flatMap(\.self), albums: albums)
    }

    private var overview: Overview {
        get throws { try heldOverview.value(in: session) }
    }
}
