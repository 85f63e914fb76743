import Database
import Model
import Support
import TextTools

/// The order of a listing's items within each of its sections.
struct ItemOrder {
    /// By id, for the items that have the field. Nil keeps the order that a section has.
    fileprivate let ranks: [Int: Int]?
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
    /// What orders the items that share a value.
    private static let tieBreakers: [String: [String]] = ["series": ["series_index"], "album": ["disc", "track"]]
    /// Each tie-breaker has this many places within a rank.
    private static let places: Int = 1 << 16

    func order(of listing: Listing, among matches: Matches) throws -> ItemOrder {
        ItemOrder(ranks: try listing.sortField.map { try ranks(by: $0, matches) }, isReversed: listing.isReversed)
    }

    private func ranks(by name: String, _ matches: Matches) throws -> [Int: Int] {
        switch name {
        case "title": return Self.positions(of: try ids(in: matches, by: "sort_key, id"))
        case "added": return Self.positions(of: try ids(in: matches, by: "added, id"))
        case "author", "artist": return try ranksByCreator(matches)
        default: break
        }
        var ranks = try ranks(byValueOf: name, matches)
        for name in Self.tieBreakers[name] ?? [] {
            let inner = try self.ranks(byValueOf: name, matches)
            // An album that names no disc has only the first.
            let absent: Int = name == "disc" ? 0 : Self.places - 1
            for index in ranks.indices {
                let place: Int = min(inner[ranks.keys[index]] ?? absent, Self.places - 1)
                ranks.values[index] = ranks.values[index] * Self.places + place
            }
        }
        return ranks
    }

    private static func positions(of ids: [Int]) -> [Int: Int] {
        var positions: [Int: Int] = Dictionary(minimumCapacity: ids.count)
        for (position, id) in ids.enumerated() { positions[id] = position }
        return positions
    }

    /// By the first one named.
    private func ranksByCreator(_ matches: Matches) throws -> [Int: Int] {
        let roles: SQL = .any(matches.kinds.map { "role = \(LabelRole(creatorOf: $0).rawValue)" })
        let labels = Self.positions(of: try database.ints("SELECT id FROM label WHERE \(roles) ORDER BY sort_key, id"))
        let among: SQL = matches.few.map { "AND item IN (SELECT value FROM \(each: $0))" } ?? ""
        var ranks: [Int: Int] = [:]
        try database.forEach("SELECT item, label FROM item_label WHERE position = 0 \(among)") {
            // A tag may have that position too.
            if let rank = labels[$0.int(1)] { ranks[$0.int(0)] = rank }
        }
        return ranks
    }

    private func ranks(byValueOf name: String, _ matches: Matches) throws -> [Int: Int] {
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

    private func ranks<Key: Comparable>(in tables: [SQL], _ matches: Matches, key: (DatabaseRow) -> Key) throws -> [Int:
        Int]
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
        var ranks: [Int: Int] = Dictionary(minimumCapacity: entries.count)
        // The first table that has an item counts.
        for entry in entries.reversed() { ranks[entry.id] = keyRanks[entry.key] }
        return ranks
    }
}

/// Folded text in which numbers compare by their value. ICU's keys would take several times as long to make.
struct NaturalKey: Comparable {
    private static let articles: [[UInt8]] = ["the ", "a ", "an "].map { Array($0.utf8) }

    /// The one that it begins with, which may have a sign and a fraction.
    private var number: Double = .infinity
    private var bytes: [UInt8] = []

    /// - Parameter isTitle: An English article at its start is passed over.
    init(_ text: UnsafeRawBufferPointer, isTitle: Bool) {
        var offset: Int = isTitle ? Self.articles.first { text.starts(with: $0) }?.count ?? 0 : 0
        if offset < text.count, text[offset].isDigit || text[offset].equals("-") {
            let rest = String(decoding: text[offset...], as: UTF8.self)
            number = FieldType.leadingNumber(in: rest) ?? Double(rest.prefix { $0.isASCII && $0.isNumber }) ?? .infinity
        }
        bytes.reserveCapacity(text.count + 8)
        while offset < text.count {
            var end = offset
            while end < text.count && text[end] &- 0x30 < 10 { end += 1 }
            if end > offset {
                while offset < end - 1 && text[offset] == 0x30 { offset += 1 }
                // A longer number is a greater one.
                bytes.append(0x30)
                bytes.append(UInt8(clamping: end - offset))
            }
            end = max(end, offset + 1)
            while offset < end {
                bytes.append(text[offset])
                offset += 1
            }
        }
    }

    static func < (left: NaturalKey, right: NaturalKey) -> Bool {
        left.number != right.number ? left.number < right.number : left.bytes.lexicographicallyPrecedes(right.bytes)
    }
}
