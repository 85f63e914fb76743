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
    /// Set once names are keyed by `nameKey`, and indexed without their apostrophes too. These rules are no part of
    /// `SortKey.version`, since they leave the words of lyrics and pages as they are.
    private static let nameVersion: String = "name-version"

    func unindex(_ ids: [Int]) throws {
        let indexed = ids.filter { itemsOutOfWordIndex.insert($0).inserted }.sorted()
        try forEachItem(indexed, withLyrics: true, withDetails: false, removeAllWords)
    }

    /// - Parameter items: As they are stored, with their lyrics, in the order of their ids.
    func unindex(loaded items: [Item]) throws {
        for item in items where itemsOutOfWordIndex.insert(item.id).inserted { try removeAllWords(of: item) }
    }

    private func removeAllWords(of item: Item) throws {
        try removeWords(of: item, madeBy: Words.joined(name:))
        guard let lyrics = item.song?.lyrics.text.nonEmpty else { return }
        try database.run(
            "INSERT INTO lyric_words (lyric_words, rowid, lyrics) VALUES ('delete', \(item.id), \(Words.joined(lyrics)))"
        )
    }

    /// At once, for a change of tags alone.
    /// - Parameter items: As they are now, in the order of their ids.
    func replaceTagWords(of changed: [(index: Int, oldTags: [String])], among items: [Item]) throws {
        // Taking an item's words out costs more than putting them in, so for most of a library it starts afresh.
        if changed.count > Self.batchSize, try changed.count > count() * 2 / 3 {
            try database.run("INSERT INTO item_words (item_words) VALUES ('delete-all')")
            try items.forEach(addWords)
            let others = try database.ints(
                "SELECT id FROM item WHERE id NOT IN (SELECT value FROM \(each: items.map(\.id))) ORDER BY id")
            return try forEachItem(others, withDetails: false, addWords)
        }
        for (index, oldTags) in changed {
            var words = words(of: items[index], madeBy: Words.joined(name:))
            let new = words.tags
            words.tags = Words.joined(name: oldTags.joined(separator: " "))
            try remove(words, of: items[index].id)
            words.tags = new
            try add(words, of: items[index].id)
        }
    }

    /// At once, for a change of tags and creators alone.
    /// - Parameter changed: In the order of their ids.
    func replaceLabelWords(of changed: [(old: Item, new: Item)]) throws {
        for (old, new) in changed {
            var words: ItemWords = words(of: old, madeBy: Words.joined(name:))
            try remove(words, of: old.id)
            if new.tags != old.tags { words.tags = Words.joined(name: new.tags.joined(separator: " ")) }
            if new.creators != old.creators {
                let creators: String = Words.joined(name: new.creators.joined(separator: " "))
                if new.kind == .song { words.artist = creators } else { words.author = creators }
            }
            try add(words, of: new.id)
        }
    }

    func indexChangedItems() throws {
        try forEachItem(itemsOutOfWordIndex.sorted(), withLyrics: true, withDetails: false) { item in
            try addWords(of: item)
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
            itemsOutOfWordIndex = Set(ids)
            try announce(refreshLabelKeys(where: "1"))
            try refreshItemKeys(of: ids)
            try database.run("INSERT INTO item_words (item_words) VALUES ('delete-all')")
            try database.run("INSERT INTO lyric_words (lyric_words) VALUES ('delete-all')")
            try indexChangedItems()
            try rebuildHeardWords()
            try rebuildNoteWords()
            try startFileRevision()
            try setState(Self.keyVersion, to: SortKey.version)
            try setState(Self.nameVersion, to: "1")
        }
    }

    func refreshKeysIfStale() throws {
        if try state(Self.keyVersion) != SortKey.version { try rebuildWordIndex() }
        do {
            if try state(Self.nameVersion) == nil { try adoptNameRules() }
            if try fileRevision == nil { try startFileRevision() }
            try indexAnnotationsIfStale()
        } catch let failure as Failure where failure.kind == .damaged {
            // The library must still open, for `export` and for `doctor`, which reports the damage and rebuilds this.
        }
        try refreshFieldKeysIfStale()
    }

    func refreshKeys(of ids: [Int]) throws {
        try refreshLabelKeys(
            where: "id IN (SELECT label FROM item_label WHERE item IN (SELECT value FROM \(each: ids)))")
        try refreshItemKeys(of: ids)
    }

    /// Touches only the items whose words or keys the rules for names change.
    private func adoptNameRules() throws {
        try write {
            // Another process may have done it in the meantime.
            guard try state(Self.nameVersion) == nil else { return }
            defer { itemsOutOfWordIndex = [] }
            try reindexNamesWithApostrophes()
            let labels = try database.rows("SELECT id, name, key FROM label WHERE role != 'tag'") { row in
                row.text(1).nameKey == row.text(2) ? nil : row.int(0)
            }.compactMap { $0 }
            let stale: SQL = "IN (SELECT value FROM \(each: labels))"
            let ids = try database.ints("SELECT DISTINCT item FROM item_label WHERE label \(stale) ORDER BY item")
            let merged = try refreshLabelKeys(where: "id \(stale)")
            try forEachItem(ids, withDetails: false) { try refreshWorkKey(of: $0) }
            try indexChangedItems()
            try rebuildHeardWords()
            try setState(Self.nameVersion, to: "1")
            announce(merged)
        }
    }

    private func reindexNamesWithApostrophes() throws {
        let pattern = "*['`]*"
        let ids = try database.ints(
            """
            SELECT id FROM item WHERE title_key GLOB \(pattern)
            UNION SELECT item FROM item_label WHERE label IN (SELECT id FROM label WHERE key GLOB \(pattern))
            """)
        // FTS5 writes out what it holds whenever an id is not above the last, so all go out before any comes back.
        try forEachItem(ids, withDetails: false) { try removeWords(of: $0, madeBy: Words.joined(_:)) }
        try forEachItem(ids, withDetails: false) { try addWords(of: $0) }
    }

    private func announce(_ merged: [(old: String, new: String)]) {
        guard !merged.isEmpty else { return }
        let shown = merged.firstNamed(10).map { "\($0.old.quoted) under \($0.new.quoted)" }
        let more = merged.count > shown.count ? [(merged.count - shown.count).counted("other")] : []
        notice("Spellings of one name are now listed together: \((shown + more).listed()).")
    }

    private func refreshItemKeys(of ids: [Int]) throws {
        try refreshFieldKeys(of: ids)
        try forEachItem(ids, withDetails: false) { item in
            let keys: SQL = "(\(item.title.folded), \(SortKey.of(title: item.title)))"
            try database.run(
                "UPDATE item SET (title_key, sort_key) = \(keys) WHERE id = \(item.id) AND (title_key, sort_key) != \(keys)"
            )
            try refreshWorkKey(of: item)
        }
    }

    func refreshWorkKey(of item: Item) throws {
        guard item.kind == .book else { return }
        let work = item.workKey
        try database.run("UPDATE book SET work_key = \(work) WHERE item = \(item.id) AND work_key != \(work)")
    }

    private func addWords(of item: Item) throws {
        try add(words(of: item, madeBy: Words.joined(name:)), of: item.id)
    }

    private func removeWords(of item: Item, madeBy split: (String) -> String) throws {
        try remove(words(of: item, madeBy: split), of: item.id)
    }

    private func add(_ words: ItemWords, of id: Int) throws {
        try database.run(
            """
            INSERT INTO item_words (rowid, title, author, artist, tags, file)
            VALUES (\(id), \(words.title), \(words.author), \(words.artist), \(words.tags), \(words.file))
            """)
    }

    private func remove(_ words: ItemWords, of id: Int) throws {
        try database.run(
            """
            INSERT INTO item_words (item_words, rowid, title, author, artist, tags, file)
            VALUES ('delete', \(id), \(words.title), \(words.author), \(words.artist), \(words.tags), \(words.file))
            """)
    }

    private func words(of item: Item, madeBy split: (String) -> String) -> ItemWords {
        let creators = split(item.creators.joined(separator: " "))
        // Shelf's own copies are named by their hash, which nobody looks for.
        let file = item.book?.file.flatMap { folder.owns($0.path) ? nil : $0.path.stem } ?? ""
        return ItemWords(
            title: split(item.title), author: item.kind == .song ? "" : creators,
            artist: item.kind == .song ? creators : "", tags: split(item.tags.joined(separator: " ")),
            file: Words.joined(file))
    }
}

/// One row of `item_words`.
private struct ItemWords {
    let title: String
    var author: String
    var artist: String
    var tags: String
    let file: String
}
