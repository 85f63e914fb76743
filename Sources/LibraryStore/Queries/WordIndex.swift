import Database
import Model
import Support
import TextTools

/// The words by which queries find items.
///
/// The word tables hold no text, so an item's words are taken out before it changes, while they can still be worked
/// out, and put back once at the end of the step.
extension Library {
    static let mostNewWordsHeld: Int = 5000

    /// The words of new items are held for a while, since FTS5 writes a segment whenever a statement may replace a row.
    func index(_ new: NewItem, as id: Int) throws {
        // A dry run searches nothing.
        guard recording != nil else {
            itemsOutOfWordIndex.insert(id)
            return
        }
        newWords[id] = (new.words, new.lyricWords)
        if newWords.count >= Self.mostNewWordsHeld { try indexNewItems() }
    }

    func unindex(_ ids: [Int]) throws {
        try forEachItem(ids.filter(markAsUnindexed).sorted(), withLyrics: true, withDetails: false, removeAllWords)
    }

    /// - Parameter items: As they are stored, with their lyrics, in the order of their ids.
    func unindex(loaded items: [Item]) throws {
        for item in items where markAsUnindexed(item.id) { try removeAllWords(of: item) }
    }

    /// Returns whether the tables have its words.
    private func markAsUnindexed(_ id: Int) -> Bool {
        itemsOutOfWordIndex.insert(id).inserted && newWords.removeValue(forKey: id) == nil
    }

    private func removeAllWords(of item: Item) throws {
        try remove(ItemWords(of: item, in: folder), of: item.id)
        guard let words = item.lyricWords else { return }
        try database.run("INSERT INTO lyric_words (lyric_words, rowid, lyrics) VALUES ('delete', \(item.id), \(words))")
    }

    /// At once, for a change of tags and creators alone. Another thread works out the words while `write` makes it.
    /// - Parameter changed: In the order of their ids.
    func replaceLabelWords(of changed: [LabelChange], after write: () throws -> Void) throws {
        guard !changed.isEmpty else { return try write() }
        // Taking an item's words out costs more than putting them in, so for most of a library it starts afresh.
        let startsAfresh: Bool = try changed.count > Self.batchSize && changed.count > count() * 2 / 3
        let words: Errand<[(old: ItemWords?, new: ItemWords)]> = try Errand { [folder] in
            changed.map { change in
                let new: ItemWords = ItemWords(of: change.item, in: folder)
                return (startsAfresh ? nil : new.before(change), new)
            }
        }
        try write()
        if startsAfresh { try database.run("INSERT INTO item_words (item_words) VALUES ('delete-all')") }
        let ids: [Int] = changed.map(\.item.id)
        for (id, (old, new)) in zip(ids, try words.finish()) {
            if let old { try remove(old, of: id) }
            try add(new, of: id)
        }
        guard startsAfresh else { return }
        let others: [Int] = try database.ints(
            "SELECT id FROM item WHERE id NOT IN (SELECT value FROM \(each: ids)) ORDER BY id")
        try forEachItem(others, withDetails: false, addWords)
    }

    func indexChangedItems() throws {
        try forEachItem(itemsOutOfWordIndex.sorted(), withLyrics: true, withDetails: false) { item in
            try addWords(of: item)
            try add(lyricWords: item.lyricWords, of: item.id)
        }
        try indexNewItems()
        forgetUnindexedItems()
    }

    /// For when a change ends, however it ends.
    func forgetUnindexedItems() {
        itemsOutOfWordIndex = []
        newWords = [:]
    }

    private func indexNewItems() throws {
        for id in newWords.keys.sorted() {
            guard let (words, lyrics) = newWords[id] else { continue }
            try add(words, of: id)
            try add(lyricWords: lyrics, of: id)
        }
        newWords.removeAll(keepingCapacity: true)
    }

    func addWords(of item: Item) throws { try add(ItemWords(of: item, in: folder), of: item.id) }

    private func add(lyricWords words: String?, of id: Int) throws {
        if let words { try database.run("INSERT INTO lyric_words (rowid, lyrics) VALUES (\(id), \(words))") }
    }

    private func add(_ words: ItemWords, of id: Int) throws {
        try database.run(
            """
            INSERT INTO item_words (rowid, title, author, artist, tags, file)
            VALUES (\(id), \(words.title), \(words.author), \(words.artist), \(words.tags), \(words.file))
            """)
    }

    func remove(_ words: ItemWords, of id: Int) throws {
        try database.run(
            """
            INSERT INTO item_words (item_words, rowid, title, author, artist, tags, file)
            VALUES ('delete', \(id), \(words.title), \(words.author), \(words.artist), \(words.tags), \(words.file))
            """)
    }
}
