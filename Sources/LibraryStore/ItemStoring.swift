import Database
import Model
import Support
import TextTools

/// The only code that writes an item's rows. It takes validated items, inside a step.
extension Library {
    /// Keeps the item's own id if it has one that this library has never given out.
    func insert(_ item: Item) throws -> Int {
        var item = item
        let lastID = item.id == 0 ? 0 : try database.int("SELECT seq FROM sqlite_sequence WHERE name = 'item'") ?? 0
        let id: Int? = item.id > lastID && item.id <= Int(Int32.max) ? item.id : nil
        try database.run(
            "INSERT INTO item (id, kind, \(Self.columns)) VALUES (\(id), \(item.kind.rawValue), \(values(of: item)))")
        item.id = database.lastInsertedID
        unindexed.insert(item.id)
        try link(labelsOf: item)
        try writeContent(of: item, isNew: true)
        return item.id
    }

    /// - Parameter old: The item as it is stored, with its lyrics.
    func update(_ old: Item, to item: Item) throws {
        guard item != old else { return }
        try unindex([item.id])
        try database.run("UPDATE item SET (\(Self.columns)) = (\(values(of: item))) WHERE id = \(item.id)")
        try writeContent(of: item, isNew: false)
        guard item.tags != old.tags || item.creators != old.creators else { return }
        try droppingUnusedLabels(of: [item.id]) {
            try database.run("DELETE FROM item_label WHERE item = \(item.id)")
            try link(labelsOf: item)
        }
    }

    func delete(_ ids: [Int]) throws {
        try unindex(ids)
        try droppingUnusedLabels(of: ids) {
            try database.run("DELETE FROM item WHERE id IN (SELECT value FROM \(each: ids))")
        }
    }

    private static let columns: SQL =
        "title, favourite, added, details, edited, picture_url, picture_path, title_key, sort_key"

    private func values(of item: Item) -> SQL {
        let details: String? = item.details.nonEmpty.map { JSON($0).text }
        let edited: String? = item.editedFields.map(\.rawValue).sorted().joined(separator: " ").nonEmpty
        return """
            \(item.title), \(item.isFavourite), \((item.added ?? .now).seconds), \(details), \(edited),
            \(item.picture.url), \(item.picture.path.map(folder.stored)), \(item.title.folded),
            \(SortKey.of(title: item.title))
            """
    }

    private func writeContent(of item: Item, isNew: Bool) throws {
        let verb = SQL.insert(mayExist: !isNew)
        switch item.content {
        case .book(let book):
            try database.run(
                """
                \(verb) INTO book VALUES (\(item.id), \(book.file.map { folder.stored($0.path) }),
                    \(book.file?.hash), \(book.file?.pageCount), \(book.url), \(item.workKey))
                """)
        case .song(let song):
            let timing: String? = song.lyrics.timedLines.isEmpty ? nil : song.lyrics.timing.text
            try database.run(
                "\(verb) INTO song VALUES (\(item.id), \(song.lyrics.fingerprint), \(song.lyrics.text), \(timing))"
            )
        case .station(let station):
            let mirrors: String? = station.mirrors.nonEmpty.map { JSON($0).text }
            try database.run("\(verb) INTO station VALUES (\(item.id), \(station.url), \(mirrors))")
        case .video(let video):
            try database.run(
                """
                \(verb) INTO video
                VALUES (\(item.id), \(video.url), \(video.description), \(video.published?.seconds))
                """)
        }
    }
}
