import Database
import Model
import Support

/// What sources last said of each book's notes.
extension Library {
    private static let recordColumns: SQL = "key, digest, note, colour, extent_start, extent_end, time"

    func noteRecords(of book: Int) throws -> [NoteRecord] {
        try database.rows(
            "SELECT \(Self.recordColumns) FROM imported_note WHERE item = \(book) ORDER BY key", Self.record)
    }

    func noteRecords(ofKind kind: String, of book: Int) throws -> [NoteRecord] {
        try database.rows(
            """
            SELECT \(Self.recordColumns) FROM imported_note
            WHERE item = \(book) AND key > \(kind + ":") AND key < \(kind + ";")
            """, Self.record)
    }

    func remember(_ record: NoteRecord, for book: Int) throws {
        try database.run(
            """
            INSERT OR REPLACE INTO imported_note (item, \(Self.recordColumns))
            VALUES (\(book), \(record.key), \(record.digest), \(record.note), \(record.colour?.rawValue),
                \(record.extent?.start), \(record.extent?.end), \(record.time?.seconds))
            """)
    }

    /// For a merge or a split. Each half of a split remembers all, so that no import gives it the other half's notes.
    func copyNoteRecords(of book: Int, to other: Int) throws {
        try database.run(
            """
            INSERT OR IGNORE INTO imported_note (item, \(Self.recordColumns))
            SELECT \(other), \(Self.recordColumns) FROM imported_note WHERE item = \(book)
            """)
    }

    func books(rememberingNotes keys: [String]) throws -> [Int] {
        try database.ints(
            "SELECT DISTINCT item FROM imported_note WHERE key IN (SELECT value FROM json_each(\(JSON(keys).text)))")
    }

    /// The other books that remember one of these notes too: the other halves of a split.
    /// The key of a bookmark may be only its name, so that needs its time as well.
    func books(sharingRecords keys: [String], with book: Int) throws -> [Int] {
        guard !keys.isEmpty else { return [] }
        return try database.ints(
            """
            SELECT DISTINCT other.item FROM imported_note AS own
            CROSS JOIN imported_note AS other USING (key)
            WHERE own.item = \(book) AND own.key IN (SELECT value FROM json_each(\(JSON(keys).text)))
                AND other.item != own.item AND other.digest = own.digest
                AND (own.digest != '' OR own.time IS other.time)
            ORDER BY other.item LIMIT \(ExtentIndex.mostCompared)
            """)
    }

    private static func record(_ row: DatabaseRow) -> NoteRecord {
        NoteRecord(
            key: row.text(0), digest: row.text(1), note: row.text(2), colour: Annotation.Colour(rawValue: row.text(3)),
            extent: row.optionalText(4).map { ImportedNotes.Extent(start: $0, end: row.text(5)) },
            time: row.optionalInt(6).map(Timestamp.init(seconds:)))
    }
}

extension NoteRecord {
    /// Such as `kindle`.
    var kind: Substring { key.kindOfKey }

    /// A form that a later one has replaced lies nowhere, so that nothing more is matched with it.
    func superseded(at later: Timestamp?) -> NoteRecord {
        NoteRecord(key: key, digest: digest, note: note, colour: colour, time: later ?? time)
    }
}

extension String {
    var kindOfKey: Substring { Substring(utf8.prefix { $0 != UInt8(ascii: ":") }) }
}
