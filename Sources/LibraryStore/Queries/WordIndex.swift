import Database
import Model
import Support
import TextTools

/// What is derived from items: the words that queries look up, and the keys that sort them.
///
/// The word tables hold no text, so an item's words are taken out before it changes, while they can still be worked
/// out, and put back once at the end of the step.
extension Library {
    private static let keyVersion: String = "key-version"

    func unindex(_ ids: [Int]) throws {
        let indexed = ids.filter { itemsOutOfWordIndex.insert($0).inserted }.sorted()
        try forEachItem(indexed, withLyrics: true, withDetails: false) { item in
            try database.run(
                """
                INSERT INTO item_words (item_words, rowid, title, author, artist, tags, file)
                VALUES ('delete', \(item.id), \(words(of: item)))
                """)
            guard let lyrics = item.song?.lyrics.text.nonEmpty else { return }
            try database.run(
                "INSERT INTO lyric_words (lyric_words, rowid, lyrics) VALUES ('delete', \(item.id), \(Words.joined(lyrics)))"
            )
        }
    }

    /// At once, for a change that leaves the lyrics alone.
    func replaceWords(of old: Item, withThoseOf new: Item) throws {
        let columns: SQL = "rowid, title, author, artist, tags, file"
        try database.run(
            "INSERT INTO item_words (item_words, \(columns)) VALUES ('delete', \(old.id), \(words(of: old)))")
        try database.run("INSERT INTO item_words (\(columns)) VALUES (\(new.id), \(words(of: new)))")
    }

    func indexChangedItems() throws {
        try forEachItem(itemsOutOfWordIndex.sorted(), withLyrics: true, withDetails: false) { item in
            try database.run(
                "INSERT INTO item_words (rowid, title, author, artist, tags, file) VALUES (\(item.id), \(words(of: item)))"
            )
            guard let lyrics = item.song?.lyrics.text.nonEmpty else { return }
            try database.run("INSERT INTO lyric_words (rowid, lyrics) VALUES (\(item.id), \(Words.joined(lyrics)))")
        }
        itemsOutOfWordIndex = []
    }

    /// Works out every word and key again.
    package func rebuildWordIndex() throws {
        try write {
            defer { itemsOutOfWordIndex = [] }
            let ids = try database.ints("SELECT id FROM item")
            try refreshKeys(of: ids)
            try database.run("INSERT INTO item_words (item_words) VALUES ('delete-all')")
            try database.run("INSERT INTO lyric_words (lyric_words) VALUES ('delete-all')")
            itemsOutOfWordIndex = Set(ids)
            try indexChangedItems()
            try rebuildHeardWords()
            try setState(Self.keyVersion, to: SortKey.version)
        }
    }

    func refreshKeysIfStale() throws {
        if try state(Self.keyVersion) != SortKey.version { try rebuildWordIndex() }
        try refreshFieldKeysIfStale()
    }

    func refreshKeys(of ids: [Int]) throws {
        try refreshFieldKeys(of: ids)
        try forEachItem(ids, withDetails: false) { item in
            let keys: SQL = "(\(item.title.folded), \(SortKey.of(title: item.title)))"
            try database.run(
                "UPDATE item SET (title_key, sort_key) = \(keys) WHERE id = \(item.id) AND (title_key, sort_key) != \(keys)"
            )
            guard item.kind == .book else { return }
            let work = item.workKey
            try database.run("UPDATE book SET work_key = \(work) WHERE item = \(item.id) AND work_key != \(work)")
        }
        let labels = try database.rows(
            """
            SELECT id, name FROM label
            WHERE id IN (SELECT label FROM item_label WHERE item IN (SELECT value FROM \(each: ids)))
            """
        ) { (id: $0.int(0), name: $0.text(1)) }
        for (id, name) in labels {
            try database.run(
                "UPDATE OR IGNORE label SET key = \(name.folded), sort_key = \(SortKey.of(name: name)) WHERE id = \(id)"
            )
        }
    }

    private func words(of item: Item) -> SQL {
        let creators = Words.joined(item.creators.joined(separator: " "))
        // Shelf's own copies are named by their hash, which nobody looks for.
        let file = item.book?.file.flatMap { folder.owns($0.path) ? nil : $0.path.stem } ?? ""
        return """
            \(Words.joined(item.title)), \(item.kind == .song ? "" : creators), \(item.kind == .song ? creators : ""),
            \(Words.joined(item.tags.joined(separator: " "))), \(Words.joined(file))
            """
    }
}
