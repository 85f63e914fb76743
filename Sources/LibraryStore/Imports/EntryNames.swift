import Database
import Model
import Support
import TextTools

/// Gives each entry of an import its origin.
///
/// A list without ids knows a book or a song by its title and creators, and numbers those that share them. Rows come and go and
/// are corrected, so an entry takes the number that it had before, by what it says and not by where it stands.
struct EntryNames {
    private typealias Earlier = (origin: Origin, item: Int, digest: String)

    /// A bound, so that a file of look-alikes takes no longer than any other. Later ones go by their position.
    private static let mostCompared: Int = 50

    private let library: Library
    /// Of books and songs, those that the library had any of.
    private let kindsHeld: [Kind]
    private var taken: Set<Origin> = []
    private var lastNumbers: [Origin: Int] = [:]

    init(library: Library) throws {
        self.library = library
        kindsHeld = try [.book, .song].filter { try !library.isEmpty(of: [$0]) }
    }

    /// Nil if that depends on the rest of the list.
    mutating func name(for item: Item, draft: Draft, in list: String) throws -> Origin? {
        let base = draft.origin ?? .entry(item, in: list)
        guard kindsHeld.contains(item.kind), draft.history == nil else { return next(after: base) }
        let earlier = try untaken(like: base)
        guard !earlier.isEmpty else {
            return try earlierReading(of: item, in: list) == nil ? next(after: base) : nil
        }
        if base.tellsEditionsApart { return base }
        let digest = OriginRecord(base, saying: item).digest
        return earlier.first { $0.digest == digest }.map { take($0.origin) }
    }

    /// That of an earlier entry which is the same edition, or a song with the same words or album.
    mutating func nameThatFits(_ item: Item, draft: Draft, in list: String) throws -> Origin? {
        let fitting = try untaken(like: draft.origin ?? .entry(item, in: list)).first { earlier in
            guard let other = try library.item(earlier.item) else { return false }
            guard item.kind == .song else { return !item.isOther(than: other, isFromOneList: true) }
            return other.contentKey == item.contentKey
                || item.details["album"].map { $0 == other.details["album"] } == true
        }
        return fitting.map { take($0.origin) }
    }

    /// That of an earlier entry which no other has claimed, and which this one therefore corrects; or else a new one.
    mutating func lastResort(for item: Item, draft: Draft, in list: String, isUnclaimed: (Int) -> Bool) throws -> Origin
    {
        let base = draft.origin ?? .entry(item, in: list)
        let namesakes: [Earlier] = try untaken(like: base)
        let corrected: Earlier? = try namesakes.first { earlier in
            guard base.source == "list", let other = try library.item(earlier.item) else { return true }
            return !item.isPlainlyAnotherEdition(than: other.withoutEditedDetails)
        }
        if let corrected { return take(corrected.origin) }
        let name = next(after: base, avoiding: namesakes.map(\.origin))
        if let earlier = try earlierReading(of: item, in: list), isUnclaimed(earlier.item) {
            try library.database.run(
                """
                UPDATE OR IGNORE origin SET source = \(name.source), key = \(name.key)
                WHERE source = \(earlier.origin.source) AND key = \(earlier.origin.key)
                """)
            try library.moveAbsorbedMark(from: earlier.origin, to: name)
        }
        return name
    }

    /// The same row when its authors were written or read otherwise: a book of this list with the same title.
    private func earlierReading(of item: Item, in list: String) throws -> Earlier? {
        guard item.kind == .book else { return nil }
        let ids = try library.database.ints(
            """
            SELECT id FROM item INDEXED BY item_by_title WHERE title_key = \(item.title.folded) AND kind = 'book'
            LIMIT \(Self.mostCompared)
            """)
        guard !ids.isEmpty else { return nil }
        for other in try library.items(ids) where item.mayCorrectAuthors(of: other.withoutEditedDetails) {
            if let earlier = try untaken(like: .entry(other, in: list)).first(where: { $0.item == other.id }) {
                return earlier
            }
        }
        return nil
    }

    private func untaken(like base: Origin) throws -> [Earlier] {
        try library.database.rows(
            """
            SELECT key, item, digest FROM origin WHERE source = \(base.source) AND key = \(base.key)
            UNION ALL SELECT key, item, digest FROM origin
            WHERE source = \(base.source) AND key > \(base.key + " #") AND key < \(base.key + " $")
            LIMIT \(Self.mostCompared)
            """
        ) { (origin: Origin(source: base.source, key: $0.text(0)), item: $0.int(1), digest: $0.text(2)) }
        .filter { !taken.contains($0.origin) }
    }

    private mutating func next(after base: Origin, avoiding held: [Origin] = []) -> Origin {
        guard !base.tellsEditionsApart else { return base }
        var number = lastNumbers[base, default: 0] + 1
        while taken.contains(base.numbered(number)) || held.contains(base.numbered(number)) { number += 1 }
        lastNumbers[base] = number
        // Nothing asks about these in a library that had none, and a large import has no memory to spare.
        return kindsHeld.isEmpty ? base.numbered(number) : take(base.numbered(number))
    }

    private mutating func take(_ origin: Origin) -> Origin {
        taken.insert(origin)
        return origin
    }
}
