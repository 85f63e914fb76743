import Database
import Support
import TextTools

/// What a source last said about an item.
package struct OriginRecord: Equatable, Sendable {
    package let origin: Origin
    /// Of the whole draft, to tell at a glance that the source has not changed it.
    package let digest: String
    /// So that tags which the source drops can be told from those that the user added.
    package let tags: [String]

    package init(origin: Origin, digest: String, tags: [String]) {
        (self.origin, self.digest, self.tags) = (origin, digest, tags)
    }

    init(_ origin: Origin, saying item: Item) {
        var digest = Digest()
        let parts: [String?] = [
            item.title, item.creators.joined(separator: "\n"), item.tags.joined(separator: "\n"), item.url,
            item.details.nonEmpty.map { JSON($0).text }, item.picture.url, item.picture.path?.text,
            item.book?.file?.hash ?? item.book?.file?.path.text, item.song?.lyrics.text,
            item.song?.lyrics.timing.text, item.station?.mirrors.joined(separator: "\n"), item.video?.description,
        ]
        for part in parts { digest.add(Array((part ?? "").utf8) + [0]) }
        self.init(origin: origin, digest: String(digest.hex.prefix(16)), tags: item.tags)
    }
}

extension Origin {
    /// Sources with ids of their own, where two ids are two items even if they look the same.
    var tellsEditionsApart: Bool { !["feed", "file", "list"].contains(source) }
}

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
            "SELECT digest, item.id FROM item CROSS JOIN origin ON origin.item = item.id WHERE edited IS NOT NULL"
        ) {
            ($0.text(0), $0.int(1))
        }
        return Dictionary(rows) { first, _ in first }
    }

    func remember(_ record: OriginRecord, for id: Int, isNew: Bool) throws {
        try database.run(
            """
            \(SQL.insert(mayExist: !isNew)) INTO origin VALUES (\(record.origin.source), \(record.origin.key), \(id), \(record.digest),
                \(record.tags.joined(separator: ",")))
            """)
    }
}
