import Database
import Model
import Support
import TextTools

/// Works out the keys and words of items again when the rules that make them have changed.
extension Library {
    private static let keyVersion: String = "key-version"
    /// Set once names are keyed by `nameKey`, and indexed without their apostrophes too. These rules are no part of
    /// `SortKey.version`, since they leave the words of lyrics and pages as they are.
    private static let nameVersion: String = "name-version"

    /// Works out every word and key again.
    package func rebuildWordIndex() throws {
        try write {
            defer { forgetUnindexedItems() }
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
            defer { forgetUnindexedItems() }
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
        try forEachItem(ids, withDetails: false) {
            try remove(ItemWords(of: $0, in: folder, madeBy: Words.joined(_:)), of: $0.id)
        }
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
}
