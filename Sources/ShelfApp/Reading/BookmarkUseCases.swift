import LibraryStore
import Model
import Reading
import Support
import TextTools

/// A bookmark, with the book that it is in.
package struct PlacedBookmark {
    package let book: Item
    package let annotation: Annotation

    /// Of the file that it is in, unless that is the main one.
    package var otherFormat: FileFormat? {
        let format = annotation.place.locator.format
        return format == book.mainFormat ? nil : format
    }
}

package struct BookmarkUseCases {
    let session: Session

    /// On the page that was shown last.
    package func markCurrentPage(note: String) throws -> PlacedBookmark {
        let mark = Annotation(try session.bookOpener.currentPlace(), note: note.singleLine)
        try session.library.add(mark)
        return PlacedBookmark(book: try session.library.existingItem(mark.place.book), annotation: mark)
    }

    /// As rows. An empty selection means those of every book.
    package func list(of selection: Selection) throws -> [PlacedBookmark] {
        let book = selection.operands.isEmpty ? nil : try ItemPicker(selection, among: [.book], in: session).item()
        let marks = try bookmarks(of: book?.id)
        let unplaced: Int = try session.library.annotationCount(.bookmark, of: book?.id) - marks.count
        if unplaced > 0 {
            let count: String = unplaced.counted("bookmark from a device has", "bookmarks from devices have")
            session.operation.report(.notice("\(count) no page here. `notes` lists every one."))
        }
        session.rows.replace(with: marks.map(ResultRow.bookmark))
        return try withBooks(marks)
    }

    /// Those that have a page, each where it is in its file now.
    func bookmarks(of book: Int?) throws -> [Annotation] {
        let marks: [Annotation] = try session.library.bookmarks(of: book)
        var moved: [Int: Locator] = [:]
        for note in try session.notes.placed(marks.filter { $0.place.locator.fraction != nil }) {
            let made: Locator = note.annotation.place.locator
            guard let anchor = note.anchor, anchor.format == made.format, anchor.start.page != made.part else {
                continue
            }
            moved[note.annotation.id] = Locator(
                format: made.format, part: anchor.start.page, offset: anchor.start.offset, fraction: made.fraction)
        }
        return marks.map { mark in
            var mark: Annotation = mark
            if let locator = moved[mark.id] { mark.place = Place(book: mark.place.book, at: locator) }
            return mark
        }
    }

    /// Those in the file that is open, where they are in it now.
    package func all(in book: OpenBook) throws -> [Annotation] {
        try session.library.bookmarks(of: book.item.id).filter { $0.place.locator.format == book.format }.map {
            let place = Place(book: book.item.id, at: book.locate($0.place.locator))
            return Annotation(id: $0.id, place, note: $0.note, colour: $0.colour, added: $0.added)
        }
    }

    /// Returns all that the book has then.
    package func mark(page: Int, offset: Int = 0, in book: OpenBook, note: String) throws -> [Annotation] {
        try session.library.add(Annotation(book.place(at: page, offset: offset), note: note.singleLine))
        return try all(in: book)
    }

    /// Removes every bookmark on the page, and returns those that the book still has.
    package func unmark(page: Int, in book: OpenBook) throws -> [Annotation] {
        try session.library.remove(all(in: book).filter { $0.place.page == page })
        return try all(in: book)
    }

    private func withBooks(_ marks: [Annotation]) throws -> [PlacedBookmark] {
        let books: [Int: Item] = try session.library.itemsByID(marks.map(\.place.book))
        return marks.compactMap { mark in books[mark.place.book].map { PlacedBookmark(book: $0, annotation: mark) } }
    }
}
