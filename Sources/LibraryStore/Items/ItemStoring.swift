import Database
import Model
import Support
import TextTools

/// Writes the rows of one item at a time. It takes validated items, inside a step.
extension Library {
    func insert(_ item: Item) throws -> Int { try insert(NewItem(item, in: folder)) }

    /// Keeps the item's own id if it has one that this library has never given out.
    func insert(_ new: NewItem) throws -> Int {
        var item: Item = new.item
        let isFree: Bool = try item.id > 0 && item.id <= Int(Int32.max) && item.id > lastItemID()
        let id: Int? = isFree ? item.id : nil
        let labels: [Int] = try labelIDs(of: item)
        // The step keeps only the id.
        try unrecorded {
            try database.run(
                "INSERT INTO item (id, kind, \(Item.columnNames)) VALUES (\(id), \(item.kind.rawValue), \(new.columns))"
            )
            item.id = database.lastInsertedID
            try link(labels, to: item.id)
            try insert(new.fields, of: item.id)
            try insertFiles(of: item)
            if let marks = item.editMarks { try setEditMarks(marks, of: [item.id]) }
            try writeContent(of: item, new: new)
        }
        if !item.files.isEmpty { haveFilesChanged = true }
        try index(new, as: item.id)
        return item.id
    }

    /// - Parameter old: The item as it is stored, with its lyrics and details.
    func update(_ old: Item, to item: Item) throws {
        guard item != old else { return }
        if !item.differsOnlyInDetails(from: old) { try unindex([item.id]) }
        if item.files != old.files || item.details["language"] != old.details["language"] { haveFilesChanged = true }
        let labels = try item.tags != old.tags || item.creators != old.creators ? labelIDs(of: item) : nil
        try changingRows(of: item.id) {
            try database.run(
                "UPDATE item SET (\(Item.columnNames)) = (\(item.columns(in: folder))) WHERE id = \(item.id)")
            if let labels {
                try unlinkLabels(from: item.id)
                try link(labels, to: item.id)
            }
            if item.editedFields != old.editedFields || item.editedDetails != old.editedDetails {
                try setEditMarks(item.editMarks, of: [item.id])
            }
            if item.details != old.details {
                try database.run("DELETE FROM field WHERE item = \(item.id)")
                try insert(item.fieldRows, of: item.id)
            }
            if item.files != old.files {
                try rememberEarlierFiles(of: old, now: item)
                try database.run("DELETE FROM file WHERE item = \(item.id)")
                try insertFiles(of: item)
            }
            if item.content != old.content || item.title != old.title { try writeContent(of: item, new: nil) }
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

    private func insert(_ fields: [FieldRow], of id: Int) throws {
        for row in fields {
            try database.run(
                "INSERT INTO field (item, name, value, key) VALUES (\(id), \(row.name), \(row.value), \(row.key))")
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

    /// - Parameter new: Nil if it is stored already.
    private func writeContent(of item: Item, new: NewItem?) throws {
        let verb: SQL = SQL.insert(mayExist: new == nil)
        switch item.content {
        case .book(let book):
            try database.run(
                """
                \(verb) INTO book (item, url, work_key, has_hash)
                VALUES (\(item.id), \(book.url), \(new?.workKey ?? item.workKey), \(book.file?.hash != nil))
                """)
        case .song(let song) where song.lyrics.text.isEmpty:
            if new == nil { try database.run("DELETE FROM lyrics WHERE item = \(item.id)") }
        case .song(let song):
            let timing: String? = song.lyrics.timedLines.isEmpty ? nil : song.lyrics.timing.text
            try database.run(
                """
                \(verb) INTO lyrics (item, fingerprint, text, timing)
                VALUES (\(item.id), \(new?.fingerprint ?? song.lyrics.fingerprint), \(song.lyrics.text), \(timing))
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
