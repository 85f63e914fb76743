import LibraryStore
import Model
import Support

/// Going through the library part by part, for a front end that keeps it on the screen.
package final class Browsing {
    /// Which parts are wanted.
    package struct Outline: Sendable {
        let query: Query
        let grouping: LibraryPart.Grouping
        let extra: LibraryPart?

        package init(matching query: Query, by grouping: LibraryPart.Grouping, adding extra: LibraryPart?) {
            self.query = query
            self.grouping = grouping
            self.extra = extra
        }
    }

    private let session: Session
    private var heldOverview: Overview?

    package init(in session: Session) { self.session = session }

    /// Whether the library has been written to since `ids` was last called.
    package var isOutdated: Bool {
        get throws { try overview.isOutdated }
    }

    package func ids(in part: LibraryPart, matching query: Query) throws -> [Int] {
        try overview.ids(in: part, matching: query)
    }

    /// Those that exist, in order. Songs come without their lyrics.
    package func items(_ ids: some Collection<Int>) throws -> [Item] { try session.library.items(ids) }

    package func savedPage(of book: Item) throws -> Int? { try session.library.savedPage(of: book.id) }

    /// Every part in which anything matches, in the order in which they are shown.
    package func parts(of outline: Outline) throws -> [PartCount] {
        let (query, grouping) = (outline.query, outline.grouping)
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
            }
        let first: [PartCount] =
            try [PartCount(.all, count: all)] + counted([.favourites]) + [PartCount(.newest, count: all)]
            + counted(outline.extra.map { [$0] } ?? [])
        return try first + (kinds.count > 1 ? kinds : []) + counted(statuses) + lists + counted([.without(grouping)])
            + names.map { PartCount(.named($0.name, grouping), count: $0.count) }
    }

    /// The session may open its library afresh.
    private var overview: Overview {
        get throws {
            let library: Library = try session.library
            if let heldOverview, heldOverview.library === library { return heldOverview }
            let overview: Overview = Overview(of: library)
            heldOverview = overview
            return overview
        }
    }
}
