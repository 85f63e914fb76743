import Database
import Model
import Support

/// Books and songs with only what a row of a table shows: the title, creators, favourite mark and date, the main file's
/// path and length, and the details asked for.
///
/// Each table is read once, in its own order. An `Item` is several times as large as what is kept here, so one is made
/// only when its row is due.
struct BriefItems {
    private struct Record {
        var title: String = ""
        /// Nil if there is no such item any more.
        var kind: Kind?
        var isFavourite: Bool = false
        var added: Int = 0
        /// With the next two, positions in the lists of those names.
        var links: Range<Int> = 0..<0
        var details: Range<Int> = 0..<0
        var file: Int = -1
    }

    private struct MainFile {
        let path: String
        let format: FileFormat
        let pageCount: Int?
        let duration: Double?
    }

    static let kinds: Set<Kind> = [.book, .song]

    private let folder: LibraryFolder
    private let places: IDSet.Numbered
    /// In the order of their ids.
    private var records: [Record]
    private var links: [(position: Int, label: Int)] = []
    private var labels: IDSet.Numbered = IDSet.Numbered(IDSet())
    private var labelNames: [String] = []
    private var details: [(name: String, value: String)] = []
    private var files: [MainFile] = []

    init(_ ids: IDSet, details names: [String], in library: Library) throws {
        folder = library.folder
        places = IDSet.Numbered(ids)
        records = [Record](repeating: Record(), count: places.count)
        let database: Connection = library.database
        let wanted = WantedRows(ids.sorted())
        try database.snapshot {
            try database.inOnePass {
                try loadItems(wanted, from: database)
                try loadCreators(wanted, from: database)
                try loadFiles(wanted, from: database)
                if !names.isEmpty { try loadDetails(names, wanted, from: database) }
            }
        }
    }

    subscript(id: Int) -> Item? {
        guard let place = places[id], let kind = records[place].kind else { return nil }
        let record: Record = records[place]
        let creators: [String] = links[record.links].map { labels[$0.label].map { labelNames[$0] } ?? "" }
        let file: ItemFile? = record.file < 0 ? nil : itemFile(files[record.file])
        var item = Item(
            title: record.title,
            content: kind == .song
                ? .song(Song(artist: creators.first ?? "", audio: file)) : .book(Book(authors: creators, file: file)))
        item.id = id
        item.isFavourite = record.isFavourite
        item.added = Timestamp(seconds: record.added)
        for index in record.details { item.details[details[index].name] = details[index].value }
        return item
    }

    private func itemFile(_ file: MainFile) -> ItemFile {
        ItemFile(
            path: folder.path(stored: file.path), format: file.format, pageCount: file.pageCount,
            duration: file.duration)
    }

    private mutating func loadItems(_ wanted: WantedRows, from database: Connection) throws {
        try database.forEach(
            "SELECT item.id, title, kind = 'song', favourite, added FROM \(wanted.rows(of: "item", by: "item.id"))"
        ) { row in
            guard let place = places[row.int(0)] else { return }
            records[place] = Record(
                title: row.text(1), kind: row.bool(2) ? .song : .book, isFavourite: row.bool(3), added: row.int(4))
        }
    }

    private mutating func loadCreators(_ wanted: WantedRows, from database: Connection) throws {
        let tags = IDSet(try database.ints("SELECT id FROM label WHERE role = 'tag'"))
        var named = IDSet()
        try database.forEach("SELECT item, label, position FROM \(wanted.rows(of: "item_label", by: "item"))") { row in
            guard case let label = row.int(1), !tags.contains(label), let place = places[row.int(0)] else { return }
            named.insert(label)
            records[place].links.extend(over: links.count)
            links.append((row.int(2), label))
        }
        for place in records.indices {
            guard case let range = records[place].links, range.count > 1 else { continue }
            links.withUnsafeMutableBufferPointer { links in
                var own = UnsafeMutableBufferPointer(rebasing: links[range])
                own.sort { $0.position < $1.position }
            }
        }
        labels = IDSet.Numbered(named)
        labelNames = [String](repeating: "", count: labels.count)
        let rows: SQL = WantedRows(named.sorted()).rows(of: "label", by: "label.id")
        try database.forEach("SELECT label.id, name FROM \(rows)") { row in
            if let place = labels[row.int(0)] { labelNames[place] = row.text(1) }
        }
    }

    private mutating func loadFiles(_ wanted: WantedRows, from database: Connection) throws {
        try database.forEach(
            """
            SELECT item, file.path, format, page_count, duration FROM \(wanted.rows(of: "file", by: "item"))
            AND role = 'main'
            """
        ) { row in
            guard let place = places[row.int(0)] else { return }
            records[place].file = files.count
            files.append(
                MainFile(
                    path: row.text(1), format: FileFormat(row.text(2)), pageCount: row.optionalInt(3),
                    duration: row.optionalDouble(4)))
        }
    }

    private mutating func loadDetails(_ names: [String], _ wanted: WantedRows, from database: Connection) throws {
        // The `+` keeps SQLite from the index of names, which has an item's details far apart.
        let isNamed: SQL = .any(names.map { "+name = \($0)" })
        try database.forEach(
            "SELECT item, name, field.value FROM \(wanted.rows(of: "field", by: "item")) AND \(isNamed)"
        ) {
            row in
            guard let place = places[row.int(0)] else { return }
            records[place].details.extend(over: details.count)
            details.append((row.text(1), row.text(2)))
        }
    }
}

/// Selects a table's rows for some ids, and perhaps rows for others between them.
private struct WantedRows {
    /// Looking an id up costs about as much as passing over this many.
    private static let lookUpCost: Double = 3

    private let ids: [Int]

    init(_ sortedIDs: [Int]) { ids = sortedIDs }

    /// What follows FROM, up to the end of a WHERE clause.
    func rows(of table: SQL, by column: SQL) -> SQL {
        guard let first = ids.first, let last = ids.last,
            Double(last) - Double(first) < Double(ids.count) * Self.lookUpCost
        else { return "\(each: ids) AS wanted CROSS JOIN \(table) WHERE \(column) = wanted.value" }
        return "\(table) WHERE \(column) BETWEEN \(first) AND \(last)"
    }
}

extension Range<Int> {
    /// - Parameter position: Beyond all that it has.
    fileprivate mutating func extend(over position: Int) { self = (isEmpty ? position : lowerBound)..<position + 1 }
}
