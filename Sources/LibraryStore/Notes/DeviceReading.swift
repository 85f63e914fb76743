import Database
import Model
import Support
import TextTools

/// Takes a device's place, status and rating for one book, where they are newer than the library's.
struct DeviceReading {
    private static let statusKey: String = "reading:status"

    let library: Library
    let texts: BookTexts
    let reading: ImportedNotes.Reading
    let book: Item

    func take(noting tally: inout NoteTally) throws {
        let lastRead: Int? = try library.database.int("SELECT max(time) FROM place WHERE item = \(book.id)")
        let hasMoved: Bool = try takePlace()
        var item: Item = try library.existingItem(book.id)
        let old: Item = item
        try takeStatus(into: &item, lastRead: lastRead.map(Timestamp.init(seconds:)), hasMoved: hasMoved)
        for (name, value) in [("rating", reading.rating.map(String.init)), ("review", reading.review)]
        where item.details[name] == nil && !item.editedDetails.contains(name) {
            item.details[name] = value?.tidyLines.nonEmpty
        }
        try library.update(old, to: item)
        if hasMoved { tally.places += 1 }
        if item != old { tally.statuses += 1 }
        if hasMoved || item != old { tally.hasChanges = true }
    }

    private func takePlace() throws -> Bool {
        guard let given = reading.place else { return false }
        let key: String = "reading:place-\(given.format.name)"
        let said: NoteRecord? = try library.noteRecord(key, of: book.id)
        // It is worked out again once the file is there.
        let words: String = "\(given.signature) \(reading.chapter?.index ?? -1) \(book.mainFile?.hash != nil)"
        guard said?.note != words else { return false }
        let place: Locator = try located(given)
        let isTaken: Bool = try isNewer(place, after: said)
        let record = NoteRecord(
            key: key, digest: isTaken ? place.signature : said?.digest ?? "", note: words,
            time: [reading.lastSeen, said?.time].compactMap(\.self).max())
        try library.remember(record, for: book.id)
        guard isTaken, try library.savedPlace(of: book.id, in: place.format)?.locator != place else { return false }
        let time: Int = min(reading.written ?? reading.lastSeen ?? .now, .now).seconds
        // It takes its turn among the books by when it was read.
        try library.database.run(
            """
            INSERT OR REPLACE INTO place (item, format, part, start, fraction, time, turn)
            SELECT \(book.id), \(place.format.name), \(place.part), \(place.offset), \(place.fraction), \(time),
                coalesce(min(turn) FILTER (WHERE time >= \(time)) - 1, max(turn) + 1, 1)
            FROM place
            """)
        return true
    }

    /// No sidecar says when its place was saved. Its file's time does, unless the file has been copied since.
    private func isNewer(_ place: Locator, after said: NoteRecord?) throws -> Bool {
        guard let present = try library.savedPlace(of: book.id, in: place.format)?.locator else { return true }
        if let before = said?.time, let seen = reading.lastSeen, seen < before { return false }
        let isFurther: Bool = (place.part, place.fraction ?? 0) > (present.part, present.fraction ?? 0)
        let saved: Int? = try library.database.int(
            "SELECT time FROM place WHERE item = \(book.id) AND format = \(place.format.name) AND time NOT NULL")
        guard let saved else { return isFurther }
        let written: Int = reading.written?.seconds ?? .min
        let isDevicesOwn: Bool = present.signature == said?.digest || said?.note.hasSuffix("false") == true
        if isDevicesOwn && (written >= saved || (isFurther && present.signature == said?.digest)) { return true }
        return reading.lastSeen?.seconds ?? .min > saved || (written > saved && (isFurther || said != nil))
    }

    /// In the file of the device's format, or else in the main one.
    private func located(_ given: Locator) throws -> Locator {
        if let chapter = reading.chapter, given.format == .epub,
            let point = try texts.spine(of: book)?.locator(in: chapter, near: given.fraction)
        {
            return point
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

    private func takeStatus(into item: inout Item, lastRead: Timestamp?, hasMoved: Bool) throws {
        guard let status = reading.status, let present = item.status else { return }
        let day: String? = reading.statusDate?.day
        let words: String = "\(status.rawValue) \(day ?? "")"
        let said: NoteRecord? = try library.noteRecord(Self.statusKey, of: book.id)
        guard said?.note != words else { return }
        if let before = said?.time, let date = reading.statusDate, date < before { return }
        try library.remember(NoteRecord(key: Self.statusKey, note: words, time: reading.statusDate), for: book.id)
        guard status != present else { return }
        // Days as Shelf writes them sort as text.
        let ended: [String] = ["finished", "date_read"].compactMap { name in
            item.details[name].flatMap(Timestamp.init(parsing:))?.formatted("%Y-%m-%d", local: false)
        }
        let ownDay: String? = (ended + [hasMoved ? nil : lastRead?.day].compactMap(\.self)).max()
        let isEdited: Bool = !item.editedDetails.isDisjoint(with: ["status", "finished"])
        // What the user has set here gives way only to a change on the device, since it may have no date.
        let isNews: Bool = said != nil || (!isEdited && present.isBehind(status))
        let isNewer: Bool =
            if let ownDay, let day {
                isNews
                    ? day >= ownDay || !isEdited && present.isBehind(status) && said != nil
                    : day > ownDay && !ended.isEmpty
            } else { isNews }
        guard isNewer else { return }
        item.details["status"] = status.rawValue
        if status == .finished, let day { item.details["finished"] = day }
    }
}

extension Locator {
    fileprivate var signature: String { "\(part) \(offset) \(fraction ?? -1)" }
}
