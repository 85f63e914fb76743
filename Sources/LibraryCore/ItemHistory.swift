import Database
import Support

/// What a library knows about an item besides the item itself. An export carries it to the next library.
package final class ItemHistory: Equatable, Sendable {
    package let origins: [OriginRecord]
    /// The page at which it was left, and its rank among the books read: highest for the last.
    package let position: (page: Int, turn: Int)?
    package let bookmarks: [Bookmark]

    package init(origins: [OriginRecord], position: (page: Int, turn: Int)?, bookmarks: [Bookmark]) {
        (self.origins, self.position, self.bookmarks) = (origins, position, bookmarks)
    }

    package static func == (left: ItemHistory, right: ItemHistory) -> Bool {
        left.origins == right.origins && left.bookmarks == right.bookmarks
            && left.position?.page == right.position?.page
    }
}

extension Origin {
    /// An item of an export. It is not exported in turn, so that exports stay the same from library to library.
    package static func archive(of item: Item) -> Origin {
        Origin(source: archiveSource, key: "\(item.id) \(item.added?.seconds ?? 0) \(item.workKey)")
    }

    fileprivate static let archiveSource: String = "archive"
}

extension Library {
    package func history(of item: Item) throws -> ItemHistory {
        let isBook = item.kind == .book
        return ItemHistory(
            origins: try origins(of: item.id).filter { $0.origin.source != Origin.archiveSource },
            position: isBook
                ? try database.row("SELECT page, turn FROM place WHERE item = \(item.id)") { ($0.int(0), $0.int(1)) }
                : nil,
            bookmarks: isBook ? try bookmarks(of: item.id) : [])
    }

    /// Adds what the item does not have yet, and says whether the user would see a difference.
    func adopt(_ history: ItemHistory, for item: Item) throws -> Bool {
        for record in history.origins where try recall(record.origin) == nil {
            try remember(record, for: item.id, isNew: true)
        }
        guard item.kind == .book else { return false }
        var changes = 0
        if let (page, turn) = history.position {
            try database.run("INSERT OR IGNORE INTO place VALUES (\(item.id), \(page), \(turn))")
            changes += database.changedRowCount
        }
        for mark in history.bookmarks {
            try insert(Bookmark(Place(book: item.id, page: mark.place.page), note: mark.note, added: mark.added))
            changes += database.changedRowCount
        }
        return changes > 0
    }
}
