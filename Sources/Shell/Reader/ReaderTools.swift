import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// Finding, contents, bookmarks and help in the reader.
extension Reader {
    var isMarked: Bool { bookmarks.contains { $0.place.page == page.number } }

    /// Where an outline has only a title or two at its top, the chapters are the level below.
    var chapter: String? {
        let depth = outline.count { $0.depth == 0 } < 3 ? 1 : 0
        return outline.last { $0.depth <= depth && $0.page ?? .max <= page.number }?.title
    }

    func find() throws {
        guard let typed = try screen.ask("/", under: { visibleLines }) else { return }
        // As in less, the start of a word is enough, and an empty pattern repeats the last.
        if !typed.trimmed.isEmpty {
            sought = [Query.Text(typed.trimmed + "*")]
            matchLine = nil
        }
        try findAgain(forwards: true)
    }

    func findAgain(forwards: Bool) throws {
        guard !sought.isEmpty else {
            message = "Type / and the words to find."
            return
        }
        let line =
            forwards
            ? layout.markedLines.first { $0 > matchLine ?? top - 1 } : layout.markedLines.last { $0 < matchLine ?? top }
        if let line { return reveal(line) }
        try screen.draw(visibleLines, left: "Looking… Ctrl-C stops.")
        let origin = page.number
        guard let number = try book.page(holdingAnyOf: sought, from: origin, forwards: forwards) else {
            message = "That is not in this book."
            return
        }
        try jump(to: number)
        if let line = forwards ? layout.markedLines.first : layout.markedLines.last { reveal(line) }
        if forwards ? number <= origin : number >= origin {
            message = "Went round from the \(forwards ? "start" : "end"), to page \(number)."
        }
    }

    /// The pages can be read without it.
    func loadOutline() throws {
        do {
            outline = try book.navigation().outline
        } catch let failure as Failure {
            if failure.kind == .cancelled { Cancellation.current?.ignoreControlCSoFar() }
            outlineComplaint = "Could not read the contents: \(failure.reason)."
            message = outlineComplaint
        }
    }

    func chooseChapter() throws {
        let entries = outline.filter { $0.page != nil }
        guard !entries.isEmpty else {
            message = outlineComplaint ?? "This book has no table of contents."
            return
        }
        let current = entries.lastIndex { $0.page ?? 0 <= page.number } ?? 0
        let choices = entries.map { ($0.indentedTitle, String($0.page ?? 0)) }
        if let chosen = try screen.pick(among: choices, startingAt: current, title: "Contents") {
            try jump(to: entries[chosen].page ?? 1)
        }
    }

    func toggleMark() throws {
        guard isMarked else { return try mark(note: "") }
        if let note = bookmarks.first(where: { $0.place.page == page.number && !$0.note.isEmpty })?.note {
            let answer = try screen.ask(
                "Remove the note \(note.truncated(to: 24).quoted)? y/n ", under: { visibleLines })
            guard answer?.trimmed.lowercased().first == "y" else {
                message = "The bookmark stays."
                return
            }
        }
        bookmarks = try session.bookmarks.unmark(page: page.number, in: book)
        message = "Removed the bookmark."
    }

    func markWithNote() throws {
        if let note = try screen.ask("Note: ", under: { visibleLines }) { try mark(note: note) }
    }

    func chooseBookmark() throws {
        guard !bookmarks.isEmpty else {
            message = "There are no bookmarks yet. m sets one."
            return
        }
        let choices = bookmarks.map { ($0.note.nonEmpty ?? "Page \($0.place.page)", String($0.place.page)) }
        if let chosen = try screen.pick(among: choices, startingAt: 0, title: "Bookmarks") {
            try jump(to: bookmarks[chosen].place.page)
        }
    }

    func showKeys() throws {
        for part in ReaderAction.helpLines.chunks(of: screen.height) {
            repeat {
                try screen.draw(part, left: "Keys", right: "any key goes on")
            } while try !screen.nextEvent().isKey
        }
    }

    private func mark(note: String) throws {
        bookmarks = try session.bookmarks.mark(page: page.number, in: book, note: note)
        message = "Bookmarked page \(page.number)."
    }
}
