import Database
import Model
import Support
import TextTools

extension Library {
    package func sections(of listing: Listing) throws -> [Section] {
        var sections: [Section] = []
        try forEachSection(of: listing) { sections.append($0) }
        return sections
    }

    /// Hands over one section at a time. No query is open while `body` runs, so it may wait on a pager.
    package func forEachSection(of listing: Listing, _ body: (Section) throws -> Void) throws {
        let matches = try matches(of: listing.query, kinds: listing.kinds, onlyFavourites: listing.isOfFavourites)
        let order = try order(of: listing, among: matches)
        try forEachSection(of: narrowed(matches), by: listing.order) { section in
            try body(Section(title: section.title, style: section.style, ids: order.arranged(section.ids)))
        }
    }

    private func forEachSection(of matches: Matches, by order: Listing.Order, _ body: (Section) throws -> Void) throws {
        var labelled: Set<Int> = []
        func emit(_ title: String, _ style: Section.Style, where condition: SQL = "1") throws {
            let ids = try ids(in: matches, where: condition, by: "sort_key, id").filter { !labelled.contains($0) }
            if !ids.isEmpty { try body(Section(title: title, style: style, ids: ids)) }
        }
        func emitLabelled(_ section: Section) throws {
            try body(section)
            labelled.formUnion(section.ids)
        }
        switch order {
        case .tag:
            try emit("Favourites", .favourites, where: "favourite")
            try forEachLabelSection(.tag, .tag, of: matches, emitLabelled)
            try emit("Untagged", .untagged)
        case .author:
            try forEachLabelSection(.author, .author, of: matches, emitLabelled)
            try emit("No author", .author)
        case .artist:
            try forEachLabelSection(.artist, .artist, of: matches, body)
        case .kind:
            for kind in matches.kinds {
                try emit(kind.plural.capitalizingFirst, .kind, where: "kind = \(kind.rawValue)")
            }
        case .series: try BookSections(of: matches, as: .series, in: self).forEachSeries(body)
        case .status: try BookSections(of: matches, as: .status, in: self).forEachStatus(body)
        case .format: try BookSections(of: matches, as: .format, in: self).forEachFormat(body)
        case .year:
            try BookSections(of: matches, as: .year, in: self).forEachNumber(of: "year", otherwise: "No year", body)
        case .rating:
            try BookSections(of: matches, as: .rating, in: self).forEachNumber(of: "rating", otherwise: "Unrated", body)
        case .album: try forEachAlbumSection(of: matches, body)
        case .ungrouped:
            try emit("All", .all)
        case .title:
            let sql: SQL = "SELECT id, sort_key FROM \(matches.rows) ORDER BY sort_key, id"
            let sections = try runs(sql, .letter, of: matches) { row in
                row.buffer(1).prefix { $0 != 0 }.reduce(0) { $0 &* 257 &+ Int($1) }
            } title: {
                SortKey.section(ofTitleKey: $0.buffer(1))
            }
            for section in sections { try body(section) }
        case .added:
            let sql: SQL = "SELECT id, added FROM \(matches.rows) ORDER BY added DESC, id DESC"
            let sections = try runs(sql, .date, of: matches) {
                $0.int(1)
            } title: {
                Timestamp(seconds: $0.int(1)).day
            }
            for section in sections { try body(section) }
        }
    }

    /// Rows of an id and more, cut into a section wherever the title changes.
    /// - Parameter key: Cheap to work out. The title is looked at only where this changes.
    private func runs(
        _ sql: SQL, _ style: Section.Style, of matches: Matches, key: (DatabaseRow) -> Int,
        title: (DatabaseRow) -> String
    )
        throws -> [Section]
    {
        var sections: [Section] = []
        var lastKey: Int?
        try database.forEach(sql) { row in
            guard matches.admits(row.int(0)) else { return }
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
        _ role: LabelRole, _ style: Section.Style, of matches: Matches, _ body: (Section) throws -> Void
    ) throws {
        // With many items, each label's section is sorted only when its turn comes, so the first shows at once.
        if let few = matches.few {
            let sql: SQL = """
                SELECT item.id, label.name, label.id FROM \(each: few) AS wanted CROSS JOIN item ON item.id = wanted.value
                CROSS JOIN item_label ON item_label.item = item.id CROSS JOIN label ON label.id = item_label.label
                WHERE role = \(role.rawValue) ORDER BY label.sort_key, label.id, item.sort_key, item.id
                """
            for section in try runs(sql, style, of: matches, key: { $0.int(2) }, title: { $0.text(1) }) {
                try body(section)
            }
            return
        }
        let labels = try database.rows("SELECT id, name FROM label WHERE role = \(role.rawValue) ORDER BY sort_key, id")
        {
            (id: $0.int(0), name: $0.text(1))
        }
        for label in labels {
            var members: SQL = "SELECT item FROM item_label WHERE label = \(label.id)"
            if !matches.isEverything {
                guard let ids = try database.ints(members).filter(matches.admits).nonEmpty else { continue }
                members = "SELECT value AS item FROM \(each: ids)"
            }
            let ids = try database.ints(
                """
                SELECT id FROM (\(members)) AS member CROSS JOIN item ON id = member.item
                WHERE \(Self.condition(kinds: matches.kinds)) ORDER BY sort_key, id
                """)
            if !ids.isEmpty { try body(Section(title: label.name, style: style, ids: ids)) }
        }
    }
}
