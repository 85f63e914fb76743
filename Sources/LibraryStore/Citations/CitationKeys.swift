import Database
import Model
import Support
import TextTools

/// Citation keys. A key leaves Shelf in the user's documents, so its row outlasts its book, and no undo touches it.
/// Since ids are never reused, a book that comes back finds its key waiting.
extension Library {
    /// One key's tie to one book.
    struct KeyRow {
        let key: String
        /// The book that has it now: the one that it was given to, or the one that took that in. Nil if it is gone.
        let holder: Int?
        let item: Int
        let isUsed: Bool
        let works: [String]
    }

    /// Whether keys that are given out now will stay.
    package var keepsCitationKeys: Bool { canBeChanged }

    /// The keys of these books, by their ids. Those that have none get one, which is no undo step.
    /// - Parameter propose: Gives a usable key for a book. It is numbered if another has it.
    package func citationKeys(of ids: [Int], proposing propose: (Item) -> String) throws -> [Int: String] {
        guard canBeChanged else { return try snapshot { try provisionalKeys(of: ids, proposing: propose) } }
        var keys: [Int: String] = try snapshot { try givenKeys(of: ids) }
        func work() throws {
            keys = try givenKeys(of: ids)
            var numbering: KeyNumbering = KeyNumbering()
            try forEachItem(ids.uniqued().filter { keys[$0] == nil }.sorted()) { book in
                guard book.kind == .book else { return }
                let key: String = try numbering.first(like: propose(book), where: isUnknown(key:))
                try insert(key: key, for: book.id, isMain: true, works: [])
                keys[book.id] = key
            }
            try noteAsUsed(keysOf: ids)
        }
        // Only a new key is worth waiting for another process.
        if ids.contains(where: { keys[$0] == nil }) {
            try write(work)
        } else {
            _ = try writeIfFree { try noteAsUsed(keysOf: ids) }
        }
        return keys
    }

    /// The book's key, and then the others that lead to it. Empty if it has been given none.
    package func citationKeys(ofBook id: Int) throws -> [String] {
        let rows: [(key: String, isMain: Bool)] = try database.rows(
            """
            SELECT key, is_main FROM (
                SELECT \(id) AS absorbed, -1 AS turn UNION ALL SELECT absorbed, turn FROM absorbed_book WHERE item = \(id)
            ) CROSS JOIN citation_key AS own ON own.item = absorbed
            WHERE NOT EXISTS (
                SELECT 1 FROM citation_key AS older LEFT JOIN absorbed_book AS merged ON merged.absorbed = older.item
                JOIN book ON book.item = coalesce(merged.item, older.item)
                WHERE older.key = own.key AND older.item < own.item AND book.item != \(id))
            ORDER BY is_main DESC, turn, key
            """
        ) { ($0.text(0), $0.bool(1)) }
        return rows.first?.isMain == true ? rows.map(\.key).uniqued { $0.lowercased() } : []
    }

    /// Whatever the case of its letters.
    package func book(withCitationKey key: String) throws -> Int? {
        try rows(ofKey: key).lazy.compactMap(\.holder).first
    }

    /// The oldest first. A key has several if its book was removed and imported again.
    func rows(ofKey key: String) throws -> [KeyRow] {
        try database.rows(
            """
            SELECT key, book.item, own.item, is_used, works
            FROM citation_key AS own LEFT JOIN absorbed_book AS merged ON merged.absorbed = own.item
            LEFT JOIN book ON book.item = coalesce(merged.item, own.item) WHERE key = \(key) ORDER BY own.item
            """
        ) {
            KeyRow(
                key: $0.text(0), holder: $0.optionalInt(1), item: $0.int(2), isUsed: $0.bool(3),
                works: $0.text(4).split(separator: " ").map(String.init))
        }
    }

    func isUnknown(key: String) throws -> Bool {
        try database.int("SELECT 1 FROM citation_key WHERE key = \(key)") == nil
    }

    func insert(key: String, for id: Int, isMain: Bool, isUsed: Bool = false, works: [String]) throws {
        try database.run(
            """
            INSERT OR IGNORE INTO citation_key (key, item, is_main, is_used, works)
            VALUES (\(key), \(id), \(isMain), \(isUsed), \(works.joined(separator: " ")))
            """)
    }

    /// For books that are being cited or removed: notes what they are called now.
    func noteAsUsed(keysOf ids: [Int]) throws {
        try database.run(
            """
            UPDATE citation_key SET is_used = 1, works = iif(instr(works, work_key), works, trim(works || ' ' || work_key))
            FROM \(each: ids) AS wanted CROSS JOIN book ON book.item = wanted.value
            WHERE citation_key.item = book.item AND NOT (is_used AND instr(works, work_key))
            """)
    }

    /// For a source that has the key under another title or other authors.
    func note(work: String, ofKey key: String, among rows: [KeyRow]) throws {
        guard let row = rows.first(where: { $0.holder != nil }), !row.works.contains(work) else { return }
        let works: String = (row.works + [work]).joined(separator: " ")
        try database.run("UPDATE citation_key SET works = \(works) WHERE key = \(key) AND item = \(row.item)")
    }

    /// Its keys now lead to the other book, after those that that has. An undo takes this back.
    func moveCitationKeys(of other: Item, to id: Int) throws {
        guard other.kind == .book else { return }
        let turn: Int = try database.int("SELECT max(turn) + 1 FROM absorbed_book WHERE item = \(id)") ?? 0
        try database.run("UPDATE absorbed_book SET item = \(id), turn = turn + \(turn + 1) WHERE item = \(other.id)")
        try database.run(
            "INSERT OR REPLACE INTO absorbed_book (absorbed, item, turn) VALUES (\(other.id), \(id), \(turn))")
    }

    private func givenKeys(of ids: [Int]) throws -> [Int: String] {
        try ids.reduce(into: [:]) { keys, id in keys[id] = try citationKeys(ofBook: id).first }
    }

    /// Those that an export of every book would give, so that they agree from one command to the next.
    private func provisionalKeys(of ids: [Int], proposing propose: (Item) -> String) throws -> [Int: String] {
        var keys: [Int: String] = try givenKeys(of: ids)
        guard let last = ids.filter({ keys[$0] == nil }).max() else { return keys }
        let wanted: Set<Int> = Set(ids)
        let earlier: [Int] = try database.ints("SELECT item FROM book WHERE item <= \(last) ORDER BY item")
        var taken: Set<String> = []
        var numbering: KeyNumbering = KeyNumbering()
        try forEachItem(earlier.filter { try citationKeys(ofBook: $0).isEmpty }) { book in
            let key: String = try numbering.first(like: propose(book)) { try !taken.contains($0) && isUnknown(key: $0) }
            taken.insert(key)
            if wanted.contains(book.id) { keys[book.id] = key }
        }
        return keys
    }
}

/// Tries `vell1999salt`, `vell1999salt-2` and so on, and goes on where it left off.
struct KeyNumbering {
    private var lastNumbers: [String: Int] = [:]

    mutating func first(like base: String, where isFree: (String) throws -> Bool) rethrows -> String {
        if try isFree(base) { return base }
        let stem: String = String(base.prefix(CitationKey.longest - 10))
        var number: Int = lastNumbers[base.lowercased(), default: 1] + 1
        while try !isFree("\(stem)-\(number)") { number += 1 }
        lastNumbers[base.lowercased()] = number
        return "\(stem)-\(number)"
    }
}
