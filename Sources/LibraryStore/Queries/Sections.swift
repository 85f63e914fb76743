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
    func forEachSection(of listing: Listing, _ body: (Section) throws -> Void) throws {
        try forEachSection(of: listing, among: matches(of: listing), body)
    }

    func matches(of listing: Listing) throws -> Matches {
        try narrowed(matches(of: listing.query, kinds: listing.kinds, onlyFavourites: listing.isOfFavourites))
    }

    func forEachSection(of listing: Listing, among matches: Matches, _ body: (Section) throws -> Void) throws {
        let order = try order(of: listing, among: matches)
        try forEachSection(of: matches, by: listing.order) { section in
            try body(Section(title: section.title, style: section.style, ids: order.arranged(section.ids)))
        }
    }

    private func forEachSection(of matches: Matches, by order: Listing.Order, _ body: (Section) throws -> Void) throws {
        let titles = try TitleOrder(of: matches, in: self)
        var labelled = IDSet()
        func emit(_ title: String, _ style: Section.Style, _ ids: [Int]) throws {
            if !ids.isEmpty { try body(Section(title: title, style: style, ids: ids)) }
        }
        func emitLabelled(_ role: LabelRole, _ style: Section.Style) throws {
            try forEachLabelSection(role, style, of: matches, sortedBy: titles) { section in
                try body(section)
                for id in section.ids { labelled.insert(id) }
            }
        }
        func emitUnlabelled(_ title: String, _ style: Section.Style) throws {
            try emit(title, style, titles.everything().filter { !labelled.contains($0) })
        }
        func books(_ style: Section.Style) -> BookSections {
            BookSections(of: matches, as: style, sortedBy: titles, in: self)
        }
        switch order {
        case .tag:
            let favourites: IDSet = try ids(selectedBy: Query.Test.favourite.selections)
            try emit("Favourites", .favourites, titles.sorted(favourites.sorted()))
            try emitLabelled(.tag, .tag)
            try emitUnlabelled("Untagged", .untagged)
        case .author:
            try emitLabelled(.author, .author)
            try emitUnlabelled("No author", .author)
        case .artist:
            try emitLabelled(.artist, .artist)
        case .kind:
            for kind in matches.kinds {
                let ids: [Int] = try ids(in: matches, where: "kind = \(kind.rawValue)", by: "sort_key, id")
                try emit(kind.plural.capitalizingFirst, .kind, ids)
            }
        case .series: try books(.series).forEachSeries(body)
        case .status: try books(.status).forEachStatus(body)
        case .format: try books(.format).forEachFormat(body)
        case .year: try books(.year).forEachNumber(of: "year", otherwise: "No year", body)
        case .rating: try books(.rating).forEachNumber(of: "rating", otherwise: "Unrated", body)
        case .album: try forEachAlbumSection(of: matches, body)
        case .ungrouped:
            try emit("All", .all, titles.everything())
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
        try database.inOnePass {
            try database.forEach(sql) { row in
                guard case let id = row.int(0), matches.admits(id) else { return }
                if case let key = key(row), key != lastKey {
                    lastKey = key
                    let title = title(row)
                    if sections.last?.title != title { sections.append(Section(title: title, style: style, ids: [])) }
                }
                sections[sections.count - 1].ids.append(id)
            }
        }
        return sections
    }

    private func forEachLabelSection(
        _ role: LabelRole, _ style: Section.Style, of matches: Matches, sortedBy titles: TitleOrder,
        _ body: (Section) throws -> Void
    ) throws {
        func emit(_ name: String, _ members: [Int]) throws {
            if let ids = try titles.sorted(members).nonEmpty { try body(Section(title: name, style: style, ids: ids)) }
        }
        if let few = matches.few {
            let sql: SQL = """
                SELECT item, label.name, label.id FROM \(each: few) AS wanted
                CROSS JOIN item_label ON item_label.item = wanted.value CROSS JOIN label ON label.id = item_label.label
                WHERE role = \(role.rawValue) ORDER BY label.sort_key, label.id
                """
            for run in try runs(sql, style, of: matches, key: { $0.int(2) }, title: { $0.text(1) }) {
                try emit(run.title, run.ids)
            }
            return
        }
        let labels = try database.rows("SELECT id, name FROM label WHERE role = \(role.rawValue) ORDER BY sort_key, id")
        {
            (id: $0.int(0), name: $0.text(1))
        }
        // One label at first, so that its section shows at once, and then ever more to a statement.
        var rest = labels[...]
        while !rest.isEmpty {
            let batch = rest.prefix(min(labels.count - rest.count + 1, Self.batchSize))
            rest = rest.dropFirst(batch.count)
            var members = [[Int]](repeating: [], count: batch.count)
            try database.forEach(
                """
                SELECT wanted.key, item FROM \(each: batch.map(\.id)) AS wanted
                CROSS JOIN item_label ON item_label.label = wanted.value
                """
            ) { members[$0.int(0)].append($0.int(1)) }
            for (label, members) in zip(batch, members) { try emit(label.name, members) }
        }
    }
}
