import Database
import Model
import Support
import TextTools

extension Listing {
    fileprivate var items: SQL { Library.items(matching: query, kinds: kinds) }
}

extension Library {
    /// With more items than this, each label's section is sorted only when its turn comes, so the first shows at once.
    private static let mostItemsToSortAtOnce: Int = 4000

    package func sections(of listing: Listing) throws -> [Section] {
        var sections: [Section] = []
        try forEachSection(of: listing) { sections.append($0) }
        return sections
    }

    /// Hands over one section at a time. No query is open while `body` runs, so it may wait on a pager.
    package func forEachSection(of listing: Listing, _ body: (Section) throws -> Void) throws {
        func emit(_ title: String, _ style: Section.Style, _ ids: [Int]) throws {
            if !ids.isEmpty { try body(Section(title: title, style: style, ids: ids)) }
        }
        switch listing.order {
        case .tag:
            try emit("Favourites", .favourites, ids(in: listing, where: "favourite"))
            try forEachLabelSection(.tag, .tag, of: listing, body)
            try emit("Untagged", .untagged, ids(in: listing, where: Self.lacks(.tag)))
        case .author:
            try forEachLabelSection(.author, .author, of: listing, body)
            try emit("No author", .author, ids(in: listing, where: Self.lacks(.author)))
        case .artist:
            try forEachLabelSection(.artist, .artist, of: listing, body)
        case .kind:
            for kind in listing.kinds {
                try emit(kind.plural.capitalizingFirst, .kind, ids(matching: listing.query, kinds: [kind]))
            }
        case .title:
            let sql: SQL = "SELECT id, sort_key FROM \(listing.items) ORDER BY sort_key, id"
            let sections = try runs(sql, .letter) { row in
                row.buffer(1).prefix { $0 != 0 }.reduce(0) { $0 &* 257 &+ Int($1) }
            } title: {
                SortKey.section(ofTitleKey: $0.buffer(1))
            }
            for section in sections { try body(section) }
        case .added:
            let sql: SQL = "SELECT id, added FROM \(listing.items) ORDER BY added DESC, id DESC"
            let sections = try runs(sql, .date) {
                $0.int(1)
            } title: {
                Timestamp(seconds: $0.int(1)).day
            }
            for section in sections { try body(section) }
        }
    }

    private func ids(in listing: Listing, where condition: SQL) throws -> [Int] {
        try database.ints("SELECT id FROM \(listing.items) AND \(condition) ORDER BY sort_key, id")
    }

    private static func lacks(_ role: LabelRole) -> SQL {
        """
        NOT EXISTS (SELECT 1 FROM item_label CROSS JOIN label ON label.id = item_label.label
            WHERE item_label.item = item.id AND role = \(role.rawValue))
        """
    }

    /// Rows of an id and more, cut into a section wherever the title changes.
    /// - Parameter key: Cheap to work out. The title is looked at only where this changes.
    private func runs(_ sql: SQL, _ style: Section.Style, key: (DatabaseRow) -> Int, title: (DatabaseRow) -> String)
        throws -> [Section]
    {
        var sections: [Section] = []
        var lastKey: Int?
        try database.forEach(sql) { row in
            if case let key = key(row), key != lastKey {
                lastKey = key
                let title = title(row)
                if sections.last?.title != title { sections.append(Section(title: title, style: style, ids: [])) }
            }
            sections[sections.count - 1].ids.append(row.int(0))
        }
        return sections
    }

    private func forEachLabelSection(
        _ role: LabelRole, _ style: Section.Style, of listing: Listing, _ body: (Section) throws -> Void
    ) throws {
        // With no query there is nothing to filter by, and it is enough to know that there are many.
        let limit = listing.query.isEmpty ? Self.mostItemsToSortAtOnce + 1 : -1
        let matches = try database.ints("SELECT id FROM \(listing.items) LIMIT \(limit)")
        guard matches.count > Self.mostItemsToSortAtOnce else {
            let sql: SQL = """
                SELECT item.id, label.name, label.id FROM \(each: matches) AS wanted CROSS JOIN item ON item.id = wanted.value
                CROSS JOIN item_label ON item_label.item = item.id CROSS JOIN label ON label.id = item_label.label
                WHERE role = \(role.rawValue) ORDER BY label.sort_key, label.id, item.sort_key, item.id
                """
            for section in try runs(sql, style, key: { $0.int(2) }, title: { $0.text(1) }) { try body(section) }
            return
        }
        let wanted = listing.query.isEmpty ? nil : Set(matches)
        let labels = try database.rows("SELECT id, name FROM label WHERE role = \(role.rawValue) ORDER BY sort_key, id")
        {
            (id: $0.int(0), name: $0.text(1))
        }
        for label in labels {
            let ids = try database.ints(
                """
                SELECT item.id FROM item_label CROSS JOIN item ON item.id = item_label.item
                WHERE label = \(label.id) AND \(Self.condition(kinds: listing.kinds)) ORDER BY sort_key, item.id
                """
            ).filter { wanted?.contains($0) ?? true }
            if !ids.isEmpty { try body(Section(title: label.name, style: style, ids: ids)) }
        }
    }
}
