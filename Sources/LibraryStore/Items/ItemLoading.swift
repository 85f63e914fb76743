import Database
import Model
import Support

extension Library {
    /// How many items are loaded at a time, so that no long list is ever in memory whole.
    package static let batchSize: Int = 500

    private static let largeBatchSize: Int = 10_000

    package func item(_ id: Int) throws -> Item? { try items([id], withLyrics: true).first }

    /// The items that exist, in the order of `ids`.
    package func items(_ ids: some Collection<Int>, withLyrics: Bool = false, withDetails: Bool = true) throws -> [Item]
    {
        try database.snapshot {
            // In the order of the tables, which is twice as fast as jumping about in them.
            let sorted = Array(ids).sorted()
            var items = try itemsWithFiles(sorted)
            if withDetails { try loadFields(into: &items) }
            try loadLabels(into: &items)
            for index in items.indices { try loadContent(into: &items[index], withLyrics: withLyrics) }
            return sorted.elementsEqual(ids) ? items : items.inOrder(of: ids)
        }
    }

    /// Those that exist. An id may be given more than once.
    package func itemsByID(_ ids: [Int], withDetails: Bool = true) throws -> [Int: Item] {
        Dictionary(try items(ids.uniqued(), withDetails: withDetails).map { ($0.id, $0) }) { first, _ in first }
    }

    package func forEachItem(
        _ ids: [Int], withLyrics: Bool = false, withDetails: Bool = true, _ body: (Item) throws -> Void
    ) throws {
        var rest = ids[...]
        while !rest.isEmpty {
            // The first rows show at once. Later batches are larger, since more of their rows then share a page.
            let batch = rest.prefix(withLyrics || rest.count == ids.count ? Self.batchSize : Self.largeBatchSize)
            rest = rest.dropFirst(batch.count)
            try Cancellation.check()
            for item in try items(batch, withLyrics: withLyrics, withDetails: withDetails) { try body(item) }
        }
    }

    /// An item with several files has a row for each.
    private func itemsWithFiles(_ ids: [Int]) throws -> [Item] {
        var items: [Item] = []
        items.reserveCapacity(ids.count)
        var lastPosition: Int?
        try database.forEach(
            """
            SELECT wanted.key, item.id, kind, title, favourite, added, edited, picture_url, picture_path, book.url,
                file.path, file.format, hash, page_count, role = 'main',
                coalesce(1.0 * \(Self.pageOfPlace) / page_count, place.fraction),
                EXISTS (SELECT 1 FROM place AS saved WHERE saved.item = item.id), duration, fingerprint, has_cover
            FROM \(each: ids) AS wanted CROSS JOIN item ON item.id = wanted.value
            LEFT JOIN edit_mark ON edit_mark.item = item.id
            LEFT JOIN book ON book.item = item.id LEFT JOIN file ON file.item = item.id
            LEFT JOIN place ON place.item = file.item AND place.format = file.format
            """
        ) { row in
            if row.int(0) != lastPosition { items.append(item(from: row)) }
            lastPosition = row.int(0)
            guard let path = row.optionalText(10) else { return }
            var file = ItemFile(
                path: folder.path(stored: path), format: FileFormat(row.text(11)), hash: row.optionalText(12),
                pageCount: row.optionalInt(13), duration: row.optionalDouble(17))
            file.fingerprint = row.optionalText(18)
            file.hasCover = row.bool(19)
            let last = items.count - 1
            if row.bool(14) { items[last].mainFile = file } else { items[last].book?.otherFiles.append(file) }
            if row.bool(14), let progress = row.optionalDouble(15) {
                items[last].book?.progress = progress.clamped(to: 0...1)
            }
        }
        return items
    }

    private func item(from row: DatabaseRow) -> Item {
        let kind = Kind(rawValue: row.text(2)) ?? .book
        var item = Item(
            title: row.text(3), content: kind == .book ? .book(Book(url: row.optionalText(9))) : .blank(kind))
        item.id = row.int(1)
        item.isFavourite = row.bool(4)
        if row.bool(16) { item.book?.isStarted = true }
        item.added = Timestamp(seconds: row.int(5))
        if let marks = row.optionalText(6) { item.editMarks = marks }
        item.picture = Picture(url: row.optionalText(7), path: row.optionalText(8).map(folder.path(stored:)))
        return item
    }

    private func loadFields(into items: inout [Item]) throws {
        try database.forEach(
            """
            SELECT wanted.key, name, field.value FROM \(each: items.map(\.id)) AS wanted
            CROSS JOIN field ON field.item = wanted.value
            """
        ) { items[$0.int(0)].details[$0.text(1)] = $0.text(2) }
    }

    private func loadLabels(into items: inout [Item]) throws {
        var links: [(item: Int, position: Int, label: Int)] = []
        try database.forEach(
            """
            SELECT wanted.key, position, label FROM \(each: items.map(\.id)) AS wanted
            CROSS JOIN item_label ON item_label.item = wanted.value
            """
        ) { links.append(($0.int(0), $0.int(1), $0.int(2))) }
        links.sort { ($0.item, $0.position) < ($1.item, $1.position) }
        try refreshLabelCache()
        try cacheLabels(links.lazy.map(\.label))
        var rest = links[...]
        for index in items.indices {
            var creators: [String] = []
            items[index].tags.reserveCapacity(4)
            while rest.first?.item == index, let link = rest.popFirst() {
                let (isTag, name) = try label(link.label)
                if isTag { items[index].tags.append(name) } else { creators.append(name) }
            }
            items[index].creators = creators
        }
    }

    private func loadContent(into item: inout Item, withLyrics: Bool) throws {
        switch item.kind {
        case .book: break
        case .song:
            guard withLyrics else { return }
            try database.forEach("SELECT text, timing FROM lyrics WHERE item = \(item.id)") { row in
                let timing = json(row, 1, holding: "timing", of: item)
                item.song?.lyrics = Lyrics(text: row.text(0), timing: timing)
            }
        case .station:
            try database.forEach("SELECT url, mirrors FROM station WHERE item = \(item.id)") { row in
                item.station = Station(
                    url: row.text(0), mirrors: json(row, 1, holding: "list of mirrors", of: item).strings)
            }
        case .video:
            try database.forEach("SELECT url, description, published FROM video WHERE item = \(item.id)") { row in
                item.video?.url = row.text(0)
                item.video?.description = row.text(1)
                item.video?.published = row.optionalInt(2).map(Timestamp.init(seconds:))
            }
        }
    }

    /// The rest of the item is still of use, so unreadable JSON is only reported.
    private func json(_ row: DatabaseRow, _ column: Int32, holding part: String, of item: Item) -> JSON {
        guard let text = row.optionalText(column) else { return .null }
        if let json = try? JSON(parsing: text) { return json }
        notice("The \(part) of \(item.kind) \(item.id) cannot be read. `restore` goes back to a backup.")
        return .null
    }
}

extension [Item] {
    /// An id that none of them has is left out.
    func inOrder(of ids: some Collection<Int>) -> [Item] {
        if count == ids.count && zip(indices, ids).allSatisfy({ self[$0].id == $1 }) { return self }
        let positions: [Int: Int] = Dictionary(indices.map { (self[$0].id, $0) }) { first, _ in first }
        return ids.compactMap { positions[$0].map { self[$0] } }
    }
}
