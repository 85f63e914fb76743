import Database
import Model

/// Citation keys on their way from one library to another, so that none comes to mean another book.
extension Library {
    /// Those that have been used, and that no book has now.
    func retiredKeys() throws -> [RetiredKey] {
        let keys: [String] = try database.rows(
            "SELECT DISTINCT key FROM citation_key WHERE is_used AND item NOT IN (SELECT item FROM book) ORDER BY key"
        ) { $0.text(0) }
        return try keys.compactMap { key in
            let rows: [KeyRow] = try rows(ofKey: key)
            guard rows.allSatisfy({ $0.holder == nil }) else { return nil }
            return RetiredKey(key, works: Set(rows.flatMap(\.works)).sorted())
        }
    }

    func retire(_ keys: [RetiredKey]) throws {
        for retired in keys where try isUnknown(key: retired.key) {
            try insert(key: retired.key, for: 0, isMain: false, isUsed: true, works: retired.works)
        }
    }

    /// For a backup that is about to replace `later`: takes the keys that have been given out since it was made.
    func takeCitationKeys(from later: Library) throws {
        let keys: [String] = try later.database.rows("SELECT DISTINCT key FROM citation_key") { $0.text(0) }
        let hadKeys: Set<Int> = Set(try database.ints("SELECT item FROM citation_key WHERE is_main"))
        try write {
            for key in keys where try isUnknown(key: key) {
                for row in try later.rows(ofKey: key) {
                    guard try isSameBook(as: row, of: later) else {
                        try insert(key: row.key, for: 0, isMain: false, isUsed: row.isUsed, works: row.works)
                        continue
                    }
                    let isMain: Bool =
                        try !hadKeys.contains(row.item)
                        && later.database.int(
                            "SELECT is_main FROM citation_key WHERE key = \(key) AND item = \(row.item)")
                            == 1
                    try insert(key: row.key, for: row.item, isMain: isMain, isUsed: row.isUsed, works: row.works)
                }
            }
        }
    }

    /// The backup may be of another library, whose ids mean other books.
    private func isSameBook(as row: KeyRow, of later: Library) throws -> Bool {
        let facts: SQL = "SELECT added, work_key FROM book JOIN item ON id = book.item WHERE id = \(row.item)"
        guard let mine = try database.row(facts, { (added: $0.int(0), work: $0.text(1)) }) else { return false }
        return try row.works.contains(mine.work) || later.database.int(facts) == mine.added
    }
}
