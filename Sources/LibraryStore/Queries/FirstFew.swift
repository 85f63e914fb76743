import Database
import Model
import Support

/// The start of a part of the library, without reading the rest of it.
extension Library {
    /// From the one that was read last. Those that were never opened come after the others.
    package func booksBeingRead(limit: Int) throws -> [Int] {
        var candidates: [Int] = try database.ints("SELECT item FROM place ORDER BY turn DESC")
        for (sign, status) in ReadingStatus.signs where status == .reading {
            candidates += try database.ints(sign.selection).sorted()
        }
        var found: [Int] = []
        for batch in candidates.uniqued().chunks(of: 100) where found.count < limit {
            found += try items(batch).filter { $0.status == .reading }.map(\.id)
        }
        return Array(found.prefix(limit))
    }

    /// By title.
    package func favourites(of kind: Kind, limit: Int) throws -> [Int] {
        // SQLite would walk the index of all titles, and read every item's row.
        try database.ints(
            """
            SELECT id FROM item INDEXED BY item_favourites WHERE kind = \(kind.rawValue) AND favourite
            ORDER BY sort_key, id LIMIT \(limit)
            """)
    }

    package func newest(of kind: Kind, limit: Int) throws -> [Int] {
        try database.ints(
            "SELECT id FROM item WHERE kind = \(kind.rawValue) ORDER BY added DESC, id DESC LIMIT \(limit)")
    }
}
