import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let toc: Command = Command(
        name: "toc", operands: "[ITEM]", takes: .items([.book]), summary: "List a book's contents.",
        details: "`read @3` opens an entry. On its own it means the book being read.", flags: [.fileToRead, .password],
        examples: ["toc small programs"], json: #"{"entries":[{"title","page","depth"}…]}"#
    ) { arguments, context in
        let (item, entries) = try context.answering {
            try $0.reading.contents(of: arguments.selection, format: arguments.formatToRead)
        }
        return Reply(entries.json) { console in
            if entries.isEmpty { return console.notice("\(item.title.quoted) has no table of contents.") }
            try Table.printRows(entries, [.text(atLeast: 10), .number()], on: console) { entry in
                [
                    StyledText(entry.indentedTitle, entry.depth == 0 ? .bold : []),
                    StyledText(entry.page.map(String.init) ?? "", .dim),
                ]
            }
        }
    }

    static let mark: Command = Command(
        name: "mark", operands: "[NOTE]", takes: .text, summary: "Bookmark the page being read.",
        examples: ["mark", "mark the bit about cockles"], json: marksJSON
    ) { arguments, context in
        let mark = try context.session.bookmarks.markCurrentPage(note: arguments.text)
        let page = "page \(mark.annotation.place.page) of \(mark.book.title.quoted)\(mark.formatNote)"
        return Reply([mark].json, saying: "Marked \(page).")
    }

    static let marks: Command = Command(
        name: "marks", operands: "[ITEM]", takes: .items([.book]), summary: "List bookmarks.",
        details: "`read @1` opens one.", examples: ["marks", "marks tide tables"], json: marksJSON
    ) { arguments, context in
        let marks = try context.answering { try $0.bookmarks.list(of: arguments.selection) }
        return Reply(marks.json) { console in
            let none: String = arguments.words.isEmpty ? "No bookmarks." : "That book has no bookmarks."
            if marks.isEmpty { return console.notice("\(none) `mark` sets one, as does m in the reader.") }
            try Table.printRows(marks, [.text(atLeast: 14), .fixed, .text(atLeast: 10)], on: console) { mark in
                [
                    StyledText(mark.book.title), "p. \(mark.annotation.place.page)\(mark.formatNote, .dim)",
                    StyledText(mark.annotation.note.singleLine, .dim),
                ]
            }
        }
    }

    private static let marksJSON: String = #"{"marks":[{"item","format","page","note","added"}…]}"#
}

extension PlacedBookmark {
    fileprivate var formatNote: String { otherFormat.map { " (\($0))" } ?? "" }
}

extension OutlineEntry {
    var indentedTitle: String { .spaces(2 * min(depth, 6)) + title }
}
