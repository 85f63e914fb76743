import Database
import Model
import Support
import TextTools

extension Library {
    /// Of one book or of all, by title and page.
    package func bookmarks(of book: Int? = nil) throws -> [Bookmark] {
        try database.rows(
            """
            SELECT item, page, note, bookmark.added FROM bookmark CROSS JOIN item ON item.id = bookmark.item
            WHERE \(book == nil ? "1" : "item = \(book)" as SQL) ORDER BY sort_key, item, page, bookmark.added, note
            """
        ) { Bookmark(Place(book: $0.int(0), page: $0.int(1)), note: $0.text(2), added: Timestamp(seconds: $0.int(3))) }
    }

    /// A page may have several, with different notes.
    package func add(_ bookmark: Bookmark) throws {
        guard bookmark.note.count <= Item.nameLimit else {
            throw Failure(
                .limit, "keep the bookmark",
                because: "its note is longer than \(Item.nameLimit.grouped) characters, the limit",
                remedy: "Shorten it.")
        }
        _ = try step {
            let book = try existingItem(bookmark.place.book)
            try insert(bookmark)
            return book
        } describedAs: {
            "mark page \(bookmark.place.page) of \($0.title.quoted)"
        }
    }

    package func remove(_ bookmarks: [Bookmark]) throws {
        try step {
            for mark in bookmarks {
                try database.run(
                    "DELETE FROM bookmark WHERE (item, page, note) = (\(mark.place.book), \(mark.place.page), \(mark.note))"
                )
            }
        } describedAs: {
            "remove \(bookmarks.count.counted("bookmark"))"
        }
    }

    func insert(_ mark: Bookmark) throws {
        try database.run(
            "INSERT OR IGNORE INTO bookmark VALUES (\(mark.place.book), \(mark.place.page), \(mark.note), \(mark.added.seconds))"
        )
    }
}
