import Database
import Model
import Support
import TextTools

/// The order of a listing's items within each of its sections.
struct ItemOrder {
    /// By id, for the items that have the field. Nil keeps the order that a section has.
    fileprivate let ranks: IDMap?
    fileprivate let isReversed: Bool

    /// Items of equal rank stay as they were, and so do those without the field, which come last.
    func arranged(_ ids: [Int]) -> [Int] {
        guard let ranks else { return isReversed ? ids.reversed() : ids }
        var ranked: [(rank: Int, id: Int)] = []
        var rest: [Int] = []
        for id in ids {
            if let rank = ranks[id] { ranked.append((isReversed ? -rank : rank, id)) } else { rest.append(id) }
        }
        return ranked.sorted { $0.rank < $1.rank }.map(\.id) + rest
    }
}

extension Library {
    /// The first entry for an id counts.
    private typealias Ranks = [(id: Int, value: Int)]

    /// What orders the items that share a value.
    private static let tieBreakers: [String: [String]] = ["series": ["series_index"], "album": ["disc", "track"]]
    /// Each tie-breaker has this many places within a rank.
    private static let places: Int = 1 << 16

    func order(of listing: Listing, among matches: Matches) throws -> ItemOrder {
        ItemOrder(ranks: try listing.sortField.map { try ranks(by: $0, matches) }, isReversed: listing.isReversed)
    }

    func order(byValueOf field: String, among matches: Matches) throws -> ItemOrder {
        ItemOrder(ranks: IDMap(try ranks(byValueOf: field, matches)), isReversed: false)
    }

    private func ranks(by name: String, _ matches: Matches) throws -> IDMap {
        switch name {
        case "title": return IDMap(positionsIn: try ids(in: matches, by: "sort_key, id"))
        case "added": return IDMap(positionsIn: try ids(in: matches, by: "added, id"))
        case "author", "artist": return IDMap(try ranksByCreator(matches))
        default: break
        }
        var ranks: Ranks = try ranks(byValueOf: name, matches)
        for name in Self.tieBreakers[name] ?? [] {
            let inner = IDMap(try self.ranks(byValueOf: name, matches))
            // An album that names no disc has only the first.
            let absent: Int = name == "disc" ? 0 : Self.places - 1
            ranks = ranks.map { ($0.id, $0.value * Self.places + min(inner[$0.id] ?? absent, Self.places - 1)) }
        }
        return IDMap(ranks)
    }

    /// By the first one named.
    private func ranksByCreator(_ matches: Matches) throws -> Ranks {
        let roles: SQL = .any(matches.kinds.map { "role = \(LabelRole(creatorOf: $0).rawValue)" })
        let labels = IDMap(positionsIn: try database.ints("SELECT id FROM label WHERE \(roles) ORDER BY sort_key, id"))
        let among: SQL = matches.few.map { "AND item IN (SELECT value FROM \(each: $0))" } ?? ""
        var ranks: Ranks = []
        try database.forEach("SELECT item, label FROM item_label WHERE position = 0 \(among)") {
            // A tag may have that position too.
            if let rank = labels[$0.int(1)] { ranks.append(($0.int(0), rank)) }
        }
        return ranks
    }

    private func ranks(byValueOf name: String, _ matches: Matches) throws -> Ranks {
        let type: FieldType? = FieldType(ofDetail: name)
        var tables: [SQL] = FieldSources.tables(of: name, mayOverlap: true)
        if type == nil {
            tables.append(
                "(SELECT item, folded(substr(value, 1, 60)) AS key FROM field WHERE name = \(name) AND field.key IS NULL)"
            )
        }
        if type == .number { return try ranks(in: tables, matches) { $0.double(1) } }
        return try ranks(in: tables, matches) { NaturalKey($0.buffer(1), isTitle: Self.tieBreakers[name] != nil) }
    }

    private func ranks<Key: Comparable>(in tables: [SQL], _ matches: Matches, key: (DatabaseRow) -> Key) throws -> Ranks
    {
        // An index gives equal values one after another, so there are far fewer to sort than items.
        var keys: [Key] = []
        var entries: [(id: Int, key: Int)] = []
        for table in tables {
            try database.forEach("SELECT item, key FROM \(table)") { row in
                guard case let id = row.int(0), matches.admits(id) else { return }
                if case let key = key(row), key != keys.last { keys.append(key) }
                entries.append((id, keys.count - 1))
            }
        }
        var keyRanks = [Int](repeating: 0, count: keys.count)
        let sorted: [Int] = keys.indices.sorted { keys[$0] < keys[$1] }
        for (before, index) in zip(sorted, sorted.dropFirst()) {
            keyRanks[index] = keyRanks[before] + (keys[before] == keys[index] ? 0 : 1)
        }
        return entries.map { ($0.id, keyRanks[$0.key]) }
    }
}
