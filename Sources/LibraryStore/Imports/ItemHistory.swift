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
            bookmarks: isBook ? try bookmarks(of: item.id) : [])
    }

    /// Adds what the item does not have yet, and says whether the user would see a difference.
    func adopt(_ history: ItemHistory, for item: Item) throws -> Bool {
        for record in history.origins where try recall(record.origin) == nil {
            try remember(record, for: item.id, isNew: true)
        }
        guard item.kind == .book else { return false }
        // The pages of an export are those of a PDF.
        var changes = 0
        if let (page, turn) = history.position {
            try database.run(
                """
                INSERT OR IGNORE INTO place (item, format, part, start, turn)
                VALUES (\(item.id), \(FileFormat.pdf.name), \(page), 0, \(turn))
                """)
            changes += database.changedRowCount
        }
        for mark in history.bookmarks {
            let place = Place(book: item.id, page: mark.place.page, format: .pdf)
            try insert(Annotation(place, note: mark.note, added: mark.added))
            changes += database.changedRowCount
        }
        return changes > 0
    }
}
