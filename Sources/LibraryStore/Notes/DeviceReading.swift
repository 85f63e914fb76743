import Database
import Model
import Support
import TextTools

/// Takes a device's place, status and rating for one book, where they are newer than the library's.
///
/// What each sidecar last said is a `NoteRecord`, so that two of them do not take turns at every import.
struct DeviceReading {
    private static let statusKind: String = "status"

    let library: Library
    let texts: BookTexts
    let reading: ImportedNotes.Reading
    let book: Item
    /// The file that says so.
    let source: String

    func take(noting tally: inout NoteTally) throws {
        let hasMoved: Bool = try takePlace()
        var item: Item = try library.existingItem(book.id)
        let old: Item = item
        try takeStatus(into: &item, hasMoved: hasMoved)
        for (name, value) in [("rating", reading.rating.map(String.init)), ("review", reading.review)]
        where item.details[name] == nil && !item.editedDetails.contains(name) {
            item.details[name] = value?.tidyLines.nonEmpty
        }
        try library.update(old, to: item)
        if hasMoved { tally.places.insert(book.id) }
        if item != old { tally.statuses.insert(book.id) }
        if hasMoved || item != old { tally.hasChanges = true }
    }

    /// A record's note is the place as the device gave it, and its digest that place here, if it was taken.
    private func takePlace() throws -> Bool {
        guard let given = reading.place else { return false }
        let kind: String = "place-" + given.format.name
        let key: String = ImportedNotes.key(kind, source)
        let records: [NoteRecord] = try library.noteRecords(ofKind: kind, of: book.id)
        // It is worked out again once the file is there.
        let words: String =
            "\(given.part) \(given.signature) \(reading.chapter?.index ?? -1) \(book.mainFile?.hash != nil)"
        guard !records.contains(where: { $0.note == words }) else { return false }
        let place: Locator = try located(given)
        let present: Locator? = try library.savedPlace(of: book.id, in: place.format)?.locator
        let isTaken: Bool =
            try present.map { present in
                let giver: NoteRecord? = records.first { $0.digest == present.signature }
                return try isNewer(place, than: present, from: giver, hasMoved: records.contains { $0.key == key })
            } ?? true
        try library.remember(
            NoteRecord(key: key, digest: isTaken ? place.signature : "", note: words, time: reading.lastSeen),
            for: book.id)
        guard isTaken, present != place else { return false }
        let time: Int = min(reading.written ?? reading.lastSeen ?? .now, .now).seconds
        // It takes its turn among the books by when it was read.
        try library.database.run(
            """
            INSERT OR REPLACE INTO place (item, format, part, start, fraction, time, turn)
            SELECT \(book.id), \(place.format.name), \(place.part), \(place.offset), \(place.fraction), \(time),
                coalesce(max(1, min(turn) FILTER (WHERE time >= \(time)) - 1), max(turn) + 1, 1)
            FROM place
            """)
        return true
    }

    /// No sidecar says when its place was saved. Its file's time does, unless the file has been copied since.
    /// - Parameters:
    ///   - giver: Of the sidecar that the present place came from, if the book has not been read here since.
    ///   - hasMoved: Whether this one gave another place before.
    private func isNewer(_ place: Locator, than present: Locator, from giver: NoteRecord?, hasMoved: Bool) throws
        -> Bool
    {
        if let before = giver?.time, let seen = reading.lastSeen, seen != before { return seen > before }
        let isFurther: Bool = (place.part, place.fraction ?? 0) > (present.part, present.fraction ?? 0)
        let saved: Int? = try library.database.int(
            "SELECT time FROM place WHERE item = \(book.id) AND format = \(place.format.name) AND time NOT NULL")
        guard let saved else { return isFurther }
        let written: Int = reading.written?.seconds ?? .min
        if giver != nil { return isFurther || (hasMoved && written >= saved) }
        return reading.lastSeen?.seconds ?? .min > saved || (written > saved && (isFurther || hasMoved))
    }

    /// In the file of the device's format, or else in the main one.
    private func located(_ given: Locator) throws -> Locator {
        if let chapter = reading.chapter, given.format == .epub,
            let point = try texts.spine(of: book)?.locator(in: chapter, near: given.fraction)
        {
            return try reading.pointer.flatMap { try texts.locator(at: $0, in: chapter, of: book) } ?? point
        }
        let file: ItemFile? = book.file(ofFormat: given.format) ?? book.mainFile
        let format: FileFormat = file?.format ?? given.format
        if format == given.format && (1...max(1, file?.pageCount ?? .max)).contains(given.part) {
            return Locator(format: format, part: given.part)
        }
        let pages: Int = max(1, file?.pageCount ?? 1)
        let fraction: Double = (given.fraction ?? 0).clamped(to: 0...1)
        return Locator(format: format, part: min(pages, Int(fraction * Double(pages)) + 1), fraction: fraction)
    }

    private func takeStatus(into item: inout Item, hasMoved: Bool) throws {
        guard let status = reading.status, let present = item.status else { return }
        let day: String? = reading.statusDate?.day
        let key: String = ImportedNotes.key(Self.statusKind, source)
        let words: String = "\(status.rawValue) \(reading.statusDate?.seconds ?? 0)"
        let records: [NoteRecord] = try library.noteRecords(ofKind: Self.statusKind, of: book.id)
        guard !records.contains(where: { $0.note == words }) else { return }
        if let date = reading.statusDate, records.contains(where: { $0.time ?? date > date }) { return }
        try library.remember(NoteRecord(key: key, note: words, time: reading.statusDate), for: book.id)
        guard status != present else { return }
        // Days as Shelf writes them sort as text.
        let finished: String? = ["finished", "date_read"].compactMap { name in
            item.details[name].flatMap(Timestamp.init(parsing:))?.formatted("%Y-%m-%d", local: false)
        }.max()
        let ownDays: [String] = try [finished, hasMoved ? nil : dayLastReadHere()].compactMap(\.self)
        let isEdited: Bool = !item.editedDetails.isDisjoint(with: ["status", "finished"])
        // What the user has set here may have no date, so it gives way only to a change on the device.
        let isNews: Bool = records.contains { $0.key == key } || (!isEdited && present.isBehind(status))
        let isAfterFinishing: Bool = finished != nil && ownDays.allSatisfy { day ?? $0 > $0 }
        guard isAfterFinishing || (isNews && ownDays.allSatisfy { day ?? $0 >= $0 }) else { return }
        item.details["status"] = status.rawValue
        if status == .finished, let day { item.details["finished"] = day }
    }

    /// Nil if the last place came from a device.
    private func dayLastReadHere() throws -> String? {
        let last: (locator: Locator, time: Int)? = try library.database.row(
            "SELECT format, part, start, fraction, time FROM place WHERE item = \(book.id) AND time NOT NULL ORDER BY time DESC"
        ) { ($0.locator(0), $0.int(4)) }
        guard let last else { return nil }
        let given: [NoteRecord] = try library.noteRecords(ofKind: "place-" + last.locator.format.name, of: book.id)
        return given.contains { $0.digest == last.locator.signature } ? nil : Timestamp(seconds: last.time).day
    }
}

extension Locator {
    /// The fraction says all where there is one, and stays when the book gets its file.
    fileprivate var signature: String { fraction.map { String($0) } ?? "\(part) \(offset)" }
}
