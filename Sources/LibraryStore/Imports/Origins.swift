import Database
import Model
import Support
import TextTools

extension Library {
    package func origins(of id: Int) throws -> [OriginRecord] {
        try database.rows("SELECT source, key, digest, tags FROM origin WHERE item = \(id) ORDER BY source, key") {
            OriginRecord(
                origin: Origin(source: $0.text(0), key: $0.text(1)), digest: $0.text(2),
                tags: Item.split(tags: $0.text(3)))
        }
    }

    func recall(_ origin: Origin) throws -> (id: Int, record: OriginRecord)? {
        try database.row(
            "SELECT item, digest, tags FROM origin WHERE source = \(origin.source) AND key = \(origin.key)"
        ) {
            ($0.int(0), OriginRecord(origin: origin, digest: $0.text(1), tags: Item.split(tags: $0.text(2))))
        }
    }

    /// For each item that the user has edited, what its sources last said, by digest. It finds the item again when a
    /// source has moved and the item no longer looks like what the source says.
    func editedItemsByDigest() throws -> [String: Int] {
        let rows = try database.rows(
            "SELECT digest, origin.item FROM edit_mark CROSS JOIN origin ON origin.item = edit_mark.item"
        ) {
            ($0.text(0), $0.int(1))
        }
        return Dictionary(rows) { first, _ in first }
    }

    /// A feed that says of an item just what another said is taken for that one, in a new place.
    func forgetMovedFeed(saying record: OriginRecord, of id: Int) throws {
        try database.run(
            "DELETE FROM origin WHERE item = \(id) AND source = \(Origin.oneFeedSource) AND digest = \(record.digest)")
    }

    func remember(_ record: OriginRecord, for id: Int, isNew: Bool) throws {
        let insertion: SQL = """
            \(SQL.insert(mayExist: !isNew)) INTO origin (source, key, item, digest, tags)
            VALUES (\(record.origin.source), \(record.origin.key), \(id), \(record.digest),
                \(record.tags.joined(separator: ",")))
            """
        // One that is replaced may be another item's, which an undo must give back.
        guard try isNew || (isNewInStep(id) && recall(record.origin) == nil) else { return try database.run(insertion) }
        try changingRows(of: id) { try database.run(insertion) }
    }
}
