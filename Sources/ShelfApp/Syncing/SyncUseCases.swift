import LibraryStore
import Model
import Reading
import Support

/// KOReader's progress sync. A device gives up after 2 s, so nothing here waits for another writer, and a search that
/// takes long is left to `SyncKeeper`.
package struct SyncUseCases {
    /// What Shelf calls itself among the devices.
    private static let device: (name: String, id: String) = ("Shelf", "shelf")
    /// In bytes, of the document, the device and its id.
    private static let longestName: Int = 200
    private static let patience: Double = 1

    let session: Session

    /// Keeps the record, and makes it the place in its book. Returns it with the time of its arrival.
    package func take(_ sent: SyncRecord) throws -> SyncRecord {
        guard !sent.document.isEmpty, sent.progress.utf8.count <= XPointer.longest,
            [sent.document, sent.device, sent.deviceID].allSatisfy({ $0.utf8.count <= Self.longestName })
        else {
            throw Failure(
                .invalid, "keep that place", because: "its document is empty, or one of its fields is too long",
                remedy: "progress may have \(XPointer.longest) bytes, and any other field \(Self.longestName).")
        }
        var record: SyncRecord = sent
        record.time = .now
        let library: Library = try session.library
        let last: KeptRecord? = try library.syncRecord(of: record.document)
        let kept: KeptRecord = KeptRecord(record, file: last?.file, countsOnlyXHTML: last?.countsOnlyXHTML == true)
        try library.keep(kept)
        try briefly {
            if let file = try knownFile(of: kept) ?? library.startedFile(knownAs: record.document) {
                try settle(kept, in: file)
            } else if last == nil {
                try search(for: [kept])
            }
        }
        return record
    }

    /// The device's own record until the place has moved here, and from then on Shelf's place. Nil if there is neither.
    package func progress(of document: String) throws -> SyncRecord? {
        let library: Library = try session.library
        let kept: KeptRecord? = try library.syncRecord(of: document)
        guard
            let file = try knownFile(of: document, last: kept?.file)
                ?? briefly({ try library.startedFile(knownAs: document) }) ?? nil,
            let saved = try library.timedPlace(of: file)
        else { return kept?.record }
        if let kept, kept.point == nil || kept.file != file, !Self.isLater(saved.time, than: kept.record) {
            return kept.record
        }
        // A book that cannot be opened has no place to give.
        guard case .success(let own?) = try Failure.catching({ try progress(at: saved.place, in: file, since: kept) })
        else { return kept?.record }
        return SyncRecord(
            document: document, progress: own.progress, percentage: (own.share * 10_000).rounded(.down) / 10_000,
            device: Self.device.name, deviceID: Self.device.id,
            time: [saved.time, kept?.record.time].compactMap(\.self).max())
    }

    /// Nil if the device's record says the same, or if a device could not be told.
    private func progress(at place: Place, in file: BookFormat, since kept: KeptRecord?) throws
        -> (progress: String, share: Double)?
    {
        let theirs: TextPoint? = kept?.file == file ? kept?.point : nil
        guard theirs != TextPoint(page: place.page, offset: place.locator.offset) else { return nil }
        // A device may have opened the file with its other engine, which takes no place of this kind.
        if let kept, (Int(kept.record.progress) != nil) != file.format.hasFixedPages { return nil }
        guard file.format.hasFixedPages || file.format == .epub else { return nil }
        let book: OpenBook = try open(file)
        let here: Locator = book.locate(place.locator)
        if file.format.hasFixedPages {
            return here.part == theirs?.page
                ? nil : (String(here.part), Double(here.part) / Double(max(1, book.pageCount)))
        }
        func pointer(to point: TextPoint) throws -> XPointer? {
            try book.xpointer(to: point, countsOnlyXHTML: kept?.countsOnlyXHTML == true)
        }
        guard let own = try pointer(to: TextPoint(page: here.part, offset: here.offset)),
            try own != theirs.flatMap(pointer)
        else { return nil }
        return (own.text, book.place(at: here.part, offset: here.offset).locator.fraction ?? 0)
    }

    /// After an import, gives its books the records that have waited for them. The books are kept by now, and so are
    /// the records, so a failure is only a warning.
    /// - Parameter id: The highest before the import.
    func noteArrivals(after id: Int) {
        do {
            let unknown: [KeptRecord] = try settleKnown(session.library.waitingSyncRecords())
            if !unknown.isEmpty { try settleNamed(unknown, after: id) }
        } catch {
            guard !Cancellation.isRequested else { return }
            session.operation.report(.warning(Failure(error).during("take in an e-reader's places")))
        }
    }

    /// Goes through the whole library. Returns false if that should be tried again, since it was busy.
    @discardableResult
    func search(for records: [KeptRecord]) throws -> Bool {
        let isThrough: Bool = try session.library.workOutKOReaderIDsIfFree()
        let unknown: [KeptRecord] = try settleKnown(records)
        if !unknown.isEmpty { try settleNamed(unknown, after: 0) }
        return isThrough
    }

    /// Returns the rest.
    func settleKnown(_ records: [KeptRecord]) throws -> [KeptRecord] {
        try records.filter { kept in
            guard let file = try knownFile(of: kept) else { return true }
            try settle(kept, in: file)
            return false
        }
    }

    private func settleNamed(_ records: [KeptRecord], after id: Int) throws {
        let files: [String: BookFormat] = try session.library.files(
            named: Set(records.map(\.record.document)), after: id)
        for kept in records { if let file = files[kept.record.document] { try settle(kept, in: file) } }
    }

    private func settle(_ waiting: KeptRecord, in file: BookFormat) throws {
        let library: Library = try session.library
        guard let item = try library.item(file.book) else { return }
        let isSameContent: Bool = try library.file(withKOReaderID: waiting.record.document) == file
        var kept: KeptRecord = waiting
        kept.file = file
        let book: OpenBook? = try? Failure.catching { try open(file) }.get()
        let found = try? Failure.catching { try book?.point(of: kept, isSameContent: isSameContent) }.get()
        let locator: Locator
        if let book, let found {
            locator = book.placeToSave(at: found.point.page, offset: found.point.offset).locator
            kept.countsOnlyXHTML = found.countsOnlyXHTML
        } else {
            let rough: Locator = Self.roughPlace(
                of: kept.record, in: file, pageCount: item.file(ofFormat: file.format)?.pageCount)
            locator = book?.locate(rough) ?? rough
        }
        kept.point = TextPoint(page: locator.part, offset: locator.offset)
        // What was cut short may have passed for a file that cannot be read.
        try Cancellation.check()
        try Cancellation.shielding {
            guard kept.follows(try library.syncRecord(of: kept.record.document)) else { return }
            let isStale: Bool = Self.isLater(try library.timedPlace(of: file)?.time, than: kept.record)
            try library.keep(kept, movingTo: isStale ? nil : Place(book: file.book, at: locator))
        }
    }

    /// What can be told without the file.
    private static func roughPlace(of record: SyncRecord, in file: BookFormat, pageCount: Int?) -> Locator {
        if file.format.hasFixedPages, let page = Int32(record.progress).map(Int.init), page >= 1,
            page <= pageCount ?? .max
        {
            return Locator(format: file.format, part: page)
        }
        let pages: Int = max(1, pageCount ?? 1)
        let share: Double = record.percentage.clamped(to: 0...1)
        return Locator(format: file.format, part: min(pages, Int(share * Double(pages)) + 1), fraction: share)
    }

    private static func isLater(_ time: Timestamp?, than record: SyncRecord) -> Bool {
        time?.seconds ?? .min > record.time?.seconds ?? .min
    }

    private func knownFile(of kept: KeptRecord) throws -> BookFormat? {
        try knownFile(of: kept.record.document, last: kept.file)
    }

    /// - Parameter last: What the document was found to be before, perhaps by a name that it no longer has.
    private func knownFile(of document: String, last: BookFormat?) throws -> BookFormat? {
        let library: Library = try session.library
        if let file = try library.file(withKOReaderID: document) { return file }
        if let last, try library.has(last) { return last }
        return try library.file(withEarlierKOReaderID: document)
    }

    private func open(_ file: BookFormat) throws -> OpenBook {
        try session.bookOpener.open(session.library.existingItem(file.book), format: file.format)
    }

    /// Nil if the work takes longer than a device would wait.
    @discardableResult
    private func briefly<Value>(_ work: () throws -> Value) throws -> Value? {
        let deadline: Deadline = Deadline(in: Self.patience)
        let outer: Cancellation? = Cancellation.current
        do {
            return try Cancellation(when: { deadline.hasPassed || outer?.isCancelled == true }).govern(work)
        } catch let failure as Failure where failure.kind == .cancelled {
            return nil
        }
    }
}
