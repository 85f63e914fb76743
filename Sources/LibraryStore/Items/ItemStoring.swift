import Database
import Model
import Support
import TextTools

/// The only code that writes an item's rows. It takes validated items, inside a step.
extension Library {
    /// Keeps the item's own id if it has one that this library has never given out.
    func insert(_ item: Item) throws -> Int {
        var item = item
        let isFree = try item.id > 0 && item.id <= Int(Int32.max) && item.id > lastItemID()
        let id: Int? = isFree ? item.id : nil
        try database.run(
            "INSERT INTO item (id, kind, \(Self.columns)) VALUES (\(id), \(item.kind.rawValue), \(values(of: item)))")
        item.id = database.lastInsertedID
        itemsOutOfWordIndex.insert(item.id)
        if !item.files.isEmpty { haveFilesChanged = true }
        let labels = try labelIDs(of: item)
        try changingRows(of: item.id) {
            try link(labels, to: item.id)
            try insertFields(of: item)
            try insertFiles(of: item)
            if let marks = item.editMarks { try setEditMarks(marks, of: [item.id]) }
            try writeContent(of: item, isNew: true)
        }
        return item.id
    }

    /// - Parameter old: The item as it is stored, with its lyrics and details.
    func update(_ old: Item, to item: Item) throws {
        guard item != old else { return }
        if !item.differsOnlyInDetails(from: old) { try unindex([item.id]) }
        if item.files != old.files || item.details["language"] != old.details["language"] { haveFilesChanged = true }
        try database.run("UPDATE item SET (\(Self.columns)) = (\(values(of: item))) WHERE id = \(item.id)")
        let labels = try item.tags != old.tags || item.creators != old.creators ? labelIDs(of: item) : nil
        try changingRows(of: item.id) {
            if let labels {
                try database.run("DELETE FROM item_label WHERE item = \(item.id)")
                try link(labels, to: item.id)
            }
            if item.editedFields != old.editedFields || item.editedDetails != old.editedDetails {
                try setEditMarks(item.editMarks, of: [item.id])
            }
            if item.details != old.details {
                try database.run("DELETE FROM field WHERE item = \(item.id)")
                try insertFields(of: item)
            }
            if item.files != old.files {
                try rememberEarlierFiles(of: old, now: item)
                try database.run("DELETE FROM file WHERE item = \(item.id)")
                try insertFiles(of: item)
            }
            if item.content != old.content || item.title != old.title { try writeContent(of: item, isNew: false) }
        }
    }

    func delete(_ ids: [Int]) throws {
        func deleteRows(_ ids: [Int]) throws {
            try database.run("DELETE FROM item WHERE id IN (SELECT value FROM \(each: ids))")
        }
        try unindex(ids)
        try noteAsUsed(keysOf: ids)
        haveFilesChanged = true
        try deleteRows(ids.filter { !isNewInStep($0) })
        try unrecorded { try deleteRows(ids.filter(isNewInStep)) }
    }

    private static let columns: SQL = "title, favourite, added, picture_url, picture_path, title_key, sort_key"

    private func values(of item: Item) -> SQL {
        """
        \(item.title), \(item.isFavourite), \((item.added ?? .now).seconds),
        \(item.picture.url), \(item.picture.path.map(folder.stored)), \(item.title.folded),
        \(SortKey.of(title: item.title))
        """
    }

    private func insertFields(of item: Item) throws {
        for (name, value) in item.details {
            try database.run(
                """
                INSERT INTO field (item, name, value, key)
                VALUES (\(item.id), \(name), \(value), \(Self.key(ofField: name, value)))
                """)
        }
    }

    private func insertFiles(of item: Item) throws {
        for (position, file) in item.files.enumerated() {
            try database.run(
                """
                INSERT INTO file (item, format, role, path, hash, page_count, duration, fingerprint, has_cover)
                VALUES (\(item.id), \(file.format.name), \(position == 0 ? "main" : "other"),
                    \(folder.stored(file.path)), \(file.hash), \(file.pageCount), \(file.duration),
                    \(file.fingerprint), \(file.hasCover))
                """)
        }
    }

    private func writeContent(of item: Item, isNew: Bool) throws {
        let verb = SQL.insert(mayExist: !isNew)
        switch item.content {
        case .book(let book):
            try database.run(
                """
                \(verb) INTO book (item, url, work_key, has_hash)
                VALUES (\(item.id), \(book.url), \(item.workKey), \(book.file?.hash != nil))
                """)
        case .song(let song) where song.lyrics.text.isEmpty:
            if !isNew { try database.run("DELETE FROM lyrics WHERE item = \(item.id)") }
        case .song(let song):
            let timing: String? = song.lyrics.timedLines.isEmpty ? nil : song.lyrics.timing.text
            try database.run(
                """
                \(verb) INTO lyrics (item, fingerprint, text, timing)
                VALUES (\(item.id), \(song.lyrics.fingerprint), \(song.lyrics.text), \(timing))
                """)
        case .station(let station):
            let mirrors: String? = station.mirrors.nonEmpty.map { JSON($0).text }
            try database.run(
                "\(verb) INTO station (item, url, mirrors) VALUES (\(item.id), \(station.url), \(mirrors))")
        case .video(let video):
            try database.run(
                """
                \(verb) INTO video (item, url, description, published)
                VALUES (\(item.id), \(video.url), \(video.description), \(video.published?.seconds))
                """)
        }
    }
}
