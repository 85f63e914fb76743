import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// Contents, bookmarks and help in the reader.
extension Reader {
    var isMarked: Bool { bookmarks.contains { $0.place.page == pageNumber } }
    var noContents: String { outlineComplaint ?? "This book has no table of contents." }

    /// The pages can be read without it.
    func loadNavigation() throws {
        do {
            navigation = try book.navigation()
            chapters = navigation.chapters(pageCount: pages.count)
        } catch let failure as Failure {
            if failure.kind == .cancelled { Cancellation.current?.ignoreControlCSoFar() }
            outlineComplaint = "Could not read the contents: \(failure.reason)."
            message = outlineComplaint
        }
    }

    func chooseChapter() throws {
        let entries = navigation.outline.filter { $0.page != nil }
        guard !entries.isEmpty else {
            message = noContents
            return
        }
        let spot = spot
        let current = entries.lastIndex { $0.start <= spot } ?? 0
        let choices = entries.map { choice($0.title, depth: $0.depth, page: $0.start.page) }
        if let chosen = try screen.pick(among: choices, startingAt: current, title: "Contents") {
            jump(to: pages.point(onPage: entries[chosen].start.page, block: entries[chosen].block))
        }
    }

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

    private func choice(_ text: String, depth: Int = 0, page: Int) -> (text: String, note: String) {
        let indent = 2 * min(depth, 6)
        let room = min(screen.size.columns, 80) - 5 - String(page).count - indent
        return (.spaces(indent) + view.flow.layout.shown(text.singleLine, within: room), String(page))
    }

    private func mark(note: String) throws {
        bookmarks = try session.bookmarks.mark(page: pageNumber, offset: view.point.offset, in: book, note: note)
        message = "Bookmarked page \(pageNumber)."
    }
}
