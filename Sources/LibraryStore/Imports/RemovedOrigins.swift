import Database
import Model

/// What the user has removed, so that a watched folder does not bring it back.
///
/// It is asked only about a draft that matches no item, so an undo or an import need not clear it.
extension Library {
    func rememberAsRemoved(_ ids: [Int]) throws {
        try database.run(
            """
            INSERT OR IGNORE INTO removed_origin (source, key)
            SELECT source, key FROM origin WHERE item IN (SELECT value FROM \(each: ids))
            """)
        let listed: Set<Int> = Set(
            try database.ints(
                "SELECT item FROM origin WHERE +source = 'list' AND item IN (SELECT value FROM \(each: ids))"))
        try forEachItem(ids, withLyrics: true) { item in
            let entry: Origin? = listed.contains(item.id) ? .entryOfAnyList(item) : nil
            for origin in Origin.traces(leftBy: item) + (entry.map { [$0] } ?? []) {
                try database.run(
                    "INSERT OR IGNORE INTO removed_origin (source, key) VALUES (\(origin.source), \(origin.key))")
            }
        }
    }

    func hasRemovedOrigins() throws -> Bool { try database.int("SELECT 1 FROM removed_origin LIMIT 1") != nil }

    func wasRemoved(_ origin: Origin) throws -> Bool {
        try database.int("SELECT 1 FROM removed_origin WHERE source = \(origin.source) AND key = \(origin.key)") != nil
    }
}
