import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// Bookmarks in the reader.
extension Reader {
    var isMarked: Bool { bookmarks.contains { $0.place.page == pageNumber } }

    func toggleMark() throws {
        guard isMarked else { return try mark(note: "") }
        let marks = bookmarks.filter { $0.place.page == pageNumber }
        let notes = marks.compactMap(\.note.singleLine.nonEmpty)
        if let first = notes.first {
            let subject =
                notes.count == 1
                ? "the note \(first.truncated(to: 24).quoted)" : "all \(notes.count) notes on this page"
            let answer = try screen.ask("Remove \(subject)? y/n ", under: { visibleLines })
            guard answer?.trimmed.lowercased().first == "y" else {
                message = marks.count == 1 ? "The bookmark stays." : "The bookmarks stay."
                return
            }
        }
        bookmarks = try session.bookmarks.unmark(page: pageNumber, in: book)
        message = marks.count == 1 ? "Removed the bookmark." : "Removed \(marks.count) bookmarks."
    }

    func markWithNote() throws {
        if let note = try screen.ask("Note: ", under: { visibleLines }) { try mark(note: note) }
    }

    func chooseBookmark() throws {
        guard !bookmarks.isEmpty else {
            message = "There are no bookmarks yet. m sets one."
            return
        }
        let choices = bookmarks.map { choice($0.note.nonEmpty ?? "Page \($0.place.page)", page: $0.place.page) }
        if let chosen = try screen.pick(among: choices, startingAt: 0, title: "Bookmarks") {
            let place = bookmarks[chosen].place
            jump(to: TextPoint(page: place.page, offset: place.locator.offset))
        }
    }

    private func mark(note: String) throws {
        bookmarks = try session.bookmarks.mark(page: pageNumber, offset: view.point.offset, in: book, note: note)
        message = "Bookmarked page \(pageNumber)."
    }
}
