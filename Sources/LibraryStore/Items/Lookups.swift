import Model
import Support
import TextTools

/// Questions that come from the online services and the player.
extension Library {
    /// By title and artist, ignoring case and accents. With no artist, only a title that is unique counts.
    package func song(titled title: String, by artist: String) throws -> Item? {
        let ids = try database.ints(
            "SELECT id FROM item INDEXED BY item_by_title WHERE title_key = \(title.folded) AND kind = 'song'")
        let songs = try items(ids).filter {
            artist.isEmpty ? ids.count == 1 : $0.song?.artist.nameKey == artist.nameKey
        }
        return try songs.first.flatMap { try item($0.id) }
    }

    /// The oldest other item of its kind with its title and its authors or artist.
    package func namesake(of item: Item) throws -> Item? {
        let ids: [Int] = try database.ints(
            """
            SELECT id FROM item INDEXED BY item_by_title
            WHERE title_key = \(item.title.folded) AND kind = \(item.kind.rawValue) AND id != \(item.id)
            """)
        let names: Set<String> = Set(item.creators.map(\.nameKey))
        return try items(ids.sorted()).first { Set($0.creators.map(\.nameKey)) == names }
    }

    /// The item that a result from a service has been saved as, if any.
    package func saved(_ draft: Draft) throws -> Item? {
        let known = try draft.origin.flatMap(recall).flatMap { try item($0.id) }
        return try known ?? items(withContentOf: draft.item).first
    }

    /// The keys by which a source knows items of this library.
    package func originKeys(from source: String) throws -> [String] {
        try database.rows("SELECT key FROM origin WHERE source = \(source)") { $0.text(0) }
    }
}
