import Database
import Model
import Support

extension Library {
    package func history(of item: Item) throws -> ItemHistory {
        let isBook = item.kind == .book
        return ItemHistory(
            origins: try origins(of: item.id).filter {
                ![Origin.archiveSource, Origin.oneFeedSource, Origin.guessSource].contains($0.origin.source)
            },
            position: isBook ? try savedPosition(of: item.id) : nil,
            places: isBook ? try placesOfEveryFile(of: item.id) : [],
            annotations: isBook ? try annotations(of: item.id) : [],
            noteRecords: isBook ? try noteRecords(of: item.id).filter { $0.kind != Self.exportedNoteKind } : [])
    }

    private func placesOfEveryFile(of book: Int) throws -> [ItemHistory.SavedPlace] {
        try database.rows(
            "SELECT format, part, start, fraction, turn, time FROM place WHERE item = \(book) ORDER BY format"
        ) {
            ItemHistory.SavedPlace(
                $0.locator(0), turn: $0.int(4), time: $0.optionalInt(5).map(Timestamp.init(seconds:)))
        }
    }

    /// Adds what the item does not have yet, and says whether the user would see a difference.
    /// - Parameter files: Those that the item had when it was exported.
    func adopt(_ history: ItemHistory, of files: [ItemFile], for item: Item, noting tally: inout NoteTally) throws
        -> Bool
    {
        for record in history.origins where try recall(record.origin) == nil {
            try remember(record, for: item.id, isNew: true)
        }
        guard item.kind == .book else { return false }
        var changes = 0
        let inPDF = history.position.map {
            [ItemHistory.SavedPlace(Locator(format: .pdf, part: $0.page), turn: $0.turn)]
        }
        for place in history.places.nonEmpty ?? inPDF ?? [] {
            let locator = place.locator
            guard let book = try heir(to: locator.format, of: files, for: item) else { continue }
            try database.run(
                """
                INSERT OR IGNORE INTO place (item, format, part, start, fraction, turn, time)
                VALUES (\(book), \(locator.format.name), \(locator.part), \(locator.offset), \(locator.fraction),
                    \(place.turn), \(place.time?.seconds))
                """)
            changes += database.changedRowCount
        }
        var notes: [Int: [Annotation]] = [item.id: []]
        for mark in history.annotations {
            guard let book = try heir(to: mark.place.locator.format, of: files, for: item) else { continue }
            notes[book, default: []].append(mark)
        }
        for (book, notes) in notes.sorted(by: { $0.key < $1.key })
        where try adopt(notes, history.noteRecords, in: book, noting: &tally) {
            changes += 1
        }
        return changes > 0
    }

    /// Places follow their file to the book that has it now. Nil if it was split off and that book is gone.
    private func heir(to format: FileFormat, of files: [ItemFile], for item: Item) throws -> Int? {
        guard item.file(ofFormat: format) == nil, let file = files.first(where: { $0.format == format }) else {
            return item.id
        }
        if let holder = try holder(of: file) { return holder.id }
        let wasSplitOff: Bool = try origins(of: item.id).contains {
            $0.origin.source == Origin.splitFileSource && $0.digest == format.name
        }
        return wasSplitOff ? nil : item.id
    }
}
