import Model
import Support

extension Library {
    package func history(of item: Item) throws -> ItemHistory {
        let isBook = item.kind == .book
        return ItemHistory(
            origins: try origins(of: item.id).filter {
                ![Origin.archiveSource, Origin.oneFeedSource].contains($0.origin.source)
            },
            position: isBook ? try savedPosition(of: item.id) : nil,
            places: isBook ? try placesOfEveryFile(of: item.id) : [],
            bookmarks: isBook ? try bookmarks(of: item.id) : [])
    }

    private func placesOfEveryFile(of book: Int) throws -> [ItemHistory.SavedPlace] {
        try database.rows("SELECT format, part, start, fraction, turn FROM place WHERE item = \(book) ORDER BY format")
        {
            let locator = Locator(
                format: FileFormat($0.text(0)), part: $0.int(1), offset: $0.int(2), fraction: $0.optionalDouble(3))
            return ItemHistory.SavedPlace(locator, turn: $0.int(4))
        }
    }

    /// Adds what the item does not have yet, and says whether the user would see a difference.
    func adopt(_ history: ItemHistory, for item: Item) throws -> Bool {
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
            try database.run(
                """
                INSERT OR IGNORE INTO place (item, format, part, start, fraction, turn)
                VALUES (\(item.id), \(locator.format.name), \(locator.part), \(locator.offset), \(locator.fraction),
                    \(place.turn))
                """)
            changes += database.changedRowCount
        }
        for mark in history.bookmarks {
            try insert(Annotation(Place(book: item.id, at: mark.place.locator), note: mark.note, added: mark.added))
            changes += database.changedRowCount
        }
        return changes > 0
    }
}
