import Database
import Model
import Support

/// What e-readers have sent. Keeping it is no undo step, and never waits for another process.
extension Library {
    /// Of documents that are not in the library. The oldest go first.
    private static let mostUnknownRecords: Int = 10_000

    package func syncRecord(of document: String) throws -> KeptRecord? {
        try withPostponed(storedRecords(where: "document = \(document)")).first { $0.record.document == document }
    }

    /// Those that have not become a place yet, or whose file has left the library since. Oldest first.
    package func waitingSyncRecords() throws -> [KeptRecord] {
        try withPostponed(storedRecords(where: "part IS NULL OR \(Self.lacksFile)"))
            .filter { try $0.point == nil || $0.file.map(has) != true }
            .sorted { $0.record.time?.seconds ?? 0 < $1.record.time?.seconds ?? 0 }
    }

    /// A record without a point takes the place of the last. One with a point completes itself, if it is still there.
    /// - Parameter place: To save with it, as of the record's time.
    package func keep(_ kept: KeptRecord, movingTo place: Place? = nil) throws {
        try changeWhenFree(.synced(kept, place: place))
    }

    func store(_ kept: KeptRecord, movingTo place: Place?) throws {
        let record: SyncRecord = kept.record
        guard try kept.follows(storedRecords(where: "document = \(record.document)").first) else { return }
        let time: Timestamp = record.time ?? .now
        try database.run(
            """
            INSERT OR REPLACE INTO sync_record
                (document, progress, percentage, device, device_id, time, item, format, part, start, only_xhtml)
            VALUES (\(record.document), \(record.progress), \(record.percentage), \(record.device), \(record.deviceID),
                \(time.seconds), \(kept.file?.book), \(kept.file?.format.name), \(kept.point?.page),
                \(kept.point?.offset), \(kept.countsOnlyXHTML))
            """)
        if let place {
            try store(place, readElsewhereAt: time)
            try noteOpening(of: place.book)
        }
        guard try database.int("SELECT count(*) FROM sync_record") ?? 0 > Self.mostUnknownRecords else { return }
        try database.run(
            """
            DELETE FROM sync_record WHERE document IN (SELECT document FROM sync_record WHERE \(Self.lacksFile)
                ORDER BY time DESC LIMIT -1 OFFSET \(Self.mostUnknownRecords))
            """)
    }

    private func storedRecords(where condition: SQL) throws -> [KeptRecord] {
        try database.rows(
            """
            SELECT document, progress, percentage, device, device_id, time, item, format, part, start, only_xhtml
            FROM sync_record WHERE \(condition)
            """
        ) { row in
            let record: SyncRecord = SyncRecord(
                document: row.text(0), progress: row.text(1), percentage: row.double(2), device: row.text(3),
                deviceID: row.text(4), time: Timestamp(seconds: row.int(5)))
            return KeptRecord(
                record, file: row.optionalInt(6).map { BookFormat(book: $0, format: FileFormat(row.text(7))) },
                point: row.optionalInt(8).map { TextPoint(page: $0, offset: row.int(9)) }, countsOnlyXHTML: row.bool(10)
            )
        }
    }

    /// The files are read first, since another process may take them in meanwhile.
    private func withPostponed(_ stored: @autoclosure () throws -> [KeptRecord]) throws -> [KeptRecord] {
        let changes: [PostponedChange] = try postponedChanges()
        var all: [String: KeptRecord] = Dictionary(try stored().map { ($0.record.document, $0) }) { $1 }
        for case .synced(let kept, _) in changes
        where kept.follows(all[kept.record.document]) {
            all[kept.record.document] = kept
        }
        return Array(all.values)
    }

    private static let lacksFile: SQL =
        "NOT EXISTS (SELECT 1 FROM file WHERE file.item = sync_record.item AND file.format = sync_record.format)"
}

extension KeptRecord {
    /// False if it was worked out for a record that has been replaced since, or that another thread has completed.
    package func follows(_ last: KeptRecord?) -> Bool {
        point == nil || (last?.record == record && (last?.point == nil || last?.file != file))
    }

    var json: JSON {
        record.json.adding([
            "book": JSON(file?.book), "format": JSON(file?.format.name), "part": JSON(point?.page),
            "offset": JSON(point?.offset), "only_xhtml": JSON(countsOnlyXHTML),
        ])
    }

    init?(json: JSON) {
        guard let record = SyncRecord(json: json) else { return nil }
        self.init(
            record,
            file: json["book"].int.map { BookFormat(book: $0, format: FileFormat(json["format"].string ?? "")) },
            point: json["part"].int.map { TextPoint(page: $0, offset: json["offset"].int ?? 0) },
            countsOnlyXHTML: json["only_xhtml"].bool == true)
    }
}
