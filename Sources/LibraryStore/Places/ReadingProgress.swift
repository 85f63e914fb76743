import Database
import Model
import Support

/// Starting and finishing books.
extension Library {
    /// No book is longer, so a detail that says so is a slip.
    private static let mostPages: Double = 1_000_000

    /// The book that comes after this one in its series, passing over those that are finished.
    package func nextInSeries(after book: Int) throws -> Item? {
        let later: [Int] = try database.ints(
            """
            SELECT other.item FROM field AS series
            CROSS JOIN field AS own ON own.item = series.item AND own.name = 'series_index'
            CROSS JOIN field AS other ON other.name = 'series' AND other.key = series.key
            CROSS JOIN field AS number ON number.item = other.item AND number.name = 'series_index'
            CROSS JOIN item ON item.id = other.item
            WHERE series.item = \(book) AND series.name = 'series' AND number.key > own.key AND kind = 'book'
            ORDER BY number.key, sort_key, id
            """)
        for batch in later.chunks(of: Self.batchSize) {
            if let next = try items(batch).first(where: { $0.status != .finished }) { return next }
        }
        return nil
    }

    /// A book that is being read again still counts in the month in which it was last finished.
    package func readingRecord() throws -> ReadingRecord {
        try snapshot {
            let begun: BegunBooks = try begunBooks()
            let counted: IDSet = begun[.finished].union(begun[.reading])
            var dated = IDSet()
            var months: [Int: ReadingRecord.Month] = [:]
            for table in FieldSources.tables(of: "finished") {
                try database.forEach(
                    """
                    SELECT item, key, coalesce(
                        (SELECT page_count FROM file WHERE file.item = ended.item AND role = 'main'),
                        (SELECT key FROM field WHERE field.item = ended.item AND name = 'pages'), 0)
                    FROM \(table) AS ended
                    """
                ) { row in
                    guard counted.contains(row.int(0)), let month = ReadingRecord.Month(of: row.text(1)) else { return }
                    let pages: Int = (0...Self.mostPages).contains(row.double(2)) ? row.int(2) : 0
                    dated.insert(row.int(0))
                    months[month.serial, default: month].books += 1
                    months[month.serial, default: month].pages += pages
                }
            }
            return ReadingRecord(
                months: months.values.sorted { $0.serial < $1.serial },
                undatedCount: begun[.finished].subtracting(dated).count)
        }
    }

    /// A saved place makes most books `reading` by itself. One that is said to be unread or abandoned needs telling.
    func noteOpening(of book: Int) throws {
        guard let status = try item(book)?.status, status == .unread || status == .abandoned else { return }
        let reading: String = ReadingStatus.reading.rawValue
        try database.run(
            """
            INSERT OR REPLACE INTO field (item, name, value, key)
            VALUES (\(book), 'status', \(reading), \(Self.key(ofField: "status", reading)))
            """)
    }
}

extension Item {
    /// Puts back as many of the details that tell the status as it takes.
    mutating func restoreStatus(of old: Item) {
        for name in ["status", "finished", "date_read"] where status != old.status { details[name] = old.details[name] }
    }
}
