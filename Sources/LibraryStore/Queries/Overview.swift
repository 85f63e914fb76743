import Database
import Model
import Support
import TextTools

/// The items of each part of the library, as quickly as keys are pressed.
///
/// The order of all items is read once, and a part is then picked out of it. What is held lasts until the library changes.
package final class Overview {
    private struct Held {
        var revision: [Int] = []
        /// By title.
        var order: [Kind: [Int]] = [:]
        var newest: [Int]?
        var begun: BegunBooks?
        var filter: (query: Query, matches: Matches)?
    }

    package let library: Library
    private var held: Held = Held()

    package init(of library: Library) { self.library = library }

    /// Whether anyone has written to the library since it was last looked at.
    package var isOutdated: Bool {
        get throws { try library.database.revision != held.revision }
    }

    /// A list and a series are in their own order, and most other parts by kind and title.
    package func ids(in part: LibraryPart, matching query: Query) throws -> [Int] {
        try library.snapshot {
            try catchUp()
            let matches: Matches = try matches(of: query)
            if case .duplicates(let groups) = part { return try members(of: groups, among: matches) }
            let ids: [Int] = try ids(in: part, kinds: matches.kinds)
            return matches.isEverything ? ids : ids.filter(matches.admits)
        }
    }

    /// Whether a song matches, for rows that come from elsewhere.
    package func songTest(for query: Query) throws -> (Int) -> Bool {
        let found: Matches = try library.snapshot {
            try catchUp()
            return try matches(of: query)
        }
        let hasSongs: Bool = found.kinds.contains(.song)
        return { hasSongs && found.admits($0) }
    }

    /// Whether more than half of the items that match are songs on an album.
    package func isMostlyAlbums(matching query: Query) throws -> Bool {
        let all: Int = try ids(in: .all, matching: query).count
        let songs: Int = try ids(in: .kind(.song), matching: query).count
        return try songs * 2 > all && (songs - ids(in: .without(.album), matching: query).count) * 2 > all
    }

    private func catchUp() throws {
        if case let revision = try library.database.revision, revision != held.revision {
            held = Held(revision: revision)
        }
    }

    private func matches(of query: Query) throws -> Matches {
        if let filter = held.filter, filter.query == query { return filter.matches }
        let matches: Matches = try library.matches(of: query, kinds: Kind.allCases)
        held.filter = (query, matches)
        return matches
    }

    private func ids(in part: LibraryPart, kinds: [Kind]) throws -> [Int] {
        let books: [Kind] = kinds.filter { $0 == .book }
        let songs: [Kind] = kinds.filter { $0 == .song }
        switch part {
        case .queue: return []
        case .album(let album):
            guard !songs.isEmpty else { return [] }
            let present: SQL = "SELECT id FROM item WHERE id IN (SELECT value FROM \(each: album.songs))"
            return try album.songs.filter(selected(by: [present]).contains)
        case .all, .duplicates: return try byTitle(kinds)
        case .kind(let kind): return try byTitle(kinds.filter { $0 == kind })
        case .favourites: return try byTitle(kinds).filter(selected(by: Query.Test.favourite.selections).contains)
        case .newest: return try keeping(kinds, of: newest())
        case .status(let status):
            let begun: BegunBooks = try held.begun ?? library.begunBooks()
            held.begun = begun
            let shown: IDSet = status == .unread ? begun.all : begun[status]
            return try byTitle(books).filter { shown.contains($0) != (status == .unread) }
        case .list(let name): return try keeping(kinds, of: library.list(named: name).map(library.members) ?? [])
        case .named(let name, .series): return try keeping(kinds, of: library.members(ofSeries: name))
        case .named(let name, let grouping):
            let role: LabelRole = grouping == .tag ? .tag : .author
            let labelled: SQL = Query.Test.labelled("role = \(role.rawValue) AND key = \(role.key(of: name))")
            return try byTitle(kinds).filter(selected(by: [labelled]).contains)
        case .without(let grouping):
            let having: IDSet = try selected(by: Query.Test.has(grouping.rawValue).selections)
            return try byTitle(grouping == .tag ? kinds : grouping == .album ? songs : books).filter {
                !having.contains($0)
            }
        }
    }

    private func byTitle(_ kinds: [Kind]) throws -> [Int] {
        try kinds.reduce(into: []) { all, kind in
            let ids: [Int] =
                try held.order[kind]
                ?? library.database.ints("SELECT id FROM item WHERE kind = \(kind.rawValue) ORDER BY sort_key, id")
            held.order[kind] = ids
            all += ids
        }
    }

    private func newest() throws -> [Int] {
        if let newest = held.newest { return newest }
        let kinds: [Kind] = try Kind.allCases.filter { try !byTitle([$0]).isEmpty }
        // The index has each kind in order, so one needs no sort, and several only a merge.
        let source: SQL = "FROM item INDEXED BY item_by_date ORDER BY kind, added, id"
        let ids: [Int] =
            kinds.count < 2
            ? try library.database.ints("SELECT id \(source)").reversed()
            : try library.database.rows("SELECT added, id \(source)") { ($0.int(0), $0.int(1)) }.sorted(by: <)
                .reversed().map(\.1)
        held.newest = ids
        return ids
    }

    /// A group is shown whole if any of it matches.
    private func members(of groups: [[Int]], among matches: Matches) throws -> [Int] {
        let present: IDSet = try IDSet(byTitle(matches.kinds))
        return groups.map { $0.filter(present.contains) }.filter { $0.count > 1 && $0.contains(where: matches.admits) }
            .flatMap(\.self)
    }

    private func keeping(_ kinds: [Kind], of ids: [Int]) throws -> [Int] {
        kinds.count == Kind.allCases.count ? ids : try ids.filter(IDSet(byTitle(kinds)).contains)
    }

    private func selected(by selections: [SQL]) throws -> IDSet { try library.ids(selectedBy: selections) }
}

extension Library {
    /// In its order. Those that have it as a further series come last.
    func members(ofSeries name: String) throws -> [Int] {
        let key: String = name.folded
        var ids: [Int] = try database.ints(
            """
            SELECT item.id FROM field AS series CROSS JOIN item ON item.id = series.item
            LEFT JOIN field AS number ON number.item = item.id AND number.name = 'series_index'
            WHERE series.name = 'series' AND series.key = \(Self.key(ofField: "series", name))
            ORDER BY number.key IS NULL, number.key, sort_key, item.id
            """)
        try database.forEach("SELECT item, value FROM field WHERE name = 'other_series'") { row in
            if OtherSeries.entries(in: row.text(1)).contains(where: { $0.name.folded == key }) {
                ids.append(row.int(0))
            }
        }
        return ids.uniqued()
    }
}
