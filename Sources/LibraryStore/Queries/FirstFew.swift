import Database
import Model
import Support

/// The start of a part of the library, without reading the rest of it.
extension Library {
    /// From the one that was read last. Those that were never opened come after the others.
    package func booksBeingRead(limit: Int) throws -> [Int] {
        let reading: IDSet = try books(with: .reading)
        let opened: [Int] = try database.ints("SELECT item FROM place GROUP BY item ORDER BY max(turn) DESC")
        return Array(
            (opened.filter(reading.contains).prefix(limit) + reading.sorted().suffix(limit)).uniqued().prefix(limit))
    }

    /// By title.
    package func favourites(of kind: Kind, limit: Int) throws -> [Int] {
        try database.ints(
            "SELECT id FROM item WHERE kind = \(kind.rawValue) AND favourite ORDER BY sort_key, id LIMIT \(limit)")
    }

    package func newest(of kind: Kind, limit: Int) throws -> [Int] {
        try database.ints(
            "SELECT id FROM item WHERE kind = \(kind.rawValue) ORDER BY added DESC, id DESC LIMIT \(limit)")
    }
}
