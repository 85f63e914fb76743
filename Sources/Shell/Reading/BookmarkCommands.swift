import Model
import Support
import Terminal
import TextTools

extension Command {
    static let toc: Command = Command(
        name: "toc", group: .reading, operands: "[ITEM]", takes: .items([.book]), summary: "List a book's contents.",
        details: "`read @3` opens an entry. On its own it means the book being read.", flags: [.password],
        examples: ["toc small programs"], json: #"{"entries":[{"title","page","depth"}…]}"#
    ) { arguments, context in
        let item =
            arguments.operands.isEmpty
            ? try context.library.existingItem(context.desk.currentPlace().book)
            : try Selection(arguments, context, kinds: [.book]).item()
        let entries = try context.open(item, arguments).outline()
        // An entry that leads nowhere, such as the name of a part, opens at the next one that does.
        let pages = entries.reversed().reduce(into: [Int]()) { $0.append($1.page ?? $0.last ?? 1) }.reversed()
        context.rows.replace(with: pages.map { .chapter(Place(book: item.id, page: $0)) })
        let json: [JSON] = entries.map { ["title": JSON($0.title), "page": JSON($0.page), "depth": JSON($0.depth)] }
        return Reply(["entries": .array(json)]) { console in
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
        name: "mark", group: .reading, operands: "[NOTE]", takes: .text, summary: "Annotation the page being read.",
        examples: ["mark", "mark the bit about cockles"], json: marksJSON
    ) { arguments, context in
        let mark = Annotation(try context.desk.currentPlace(), note: arguments.text)
        try context.library.add(mark)
        let book = try context.library.existingItem(mark.place.book)
        return Reply(try json([mark], context), saying: "Marked page \(mark.place.page) of \(book.title.quoted).")
    }

    static let marks: Command = Command(
        name: "marks", group: .reading, operands: "[ITEM]", takes: .items([.book]), summary: "List bookmarks.",
        details: "`read @1` opens one.", examples: ["marks", "marks tide tables"], json: marksJSON
    ) { arguments, context in
        let library = try context.library
        let marks = try library.bookmarks(
            of: arguments.operands.isEmpty ? nil : Selection(arguments, context, kinds: [.book]).item().id)
        context.rows.replace(with: marks.map(ResultRow.bookmark))
        return Reply(try json(marks, context)) { console in
            if marks.isEmpty { return console.notice("No bookmarks. `mark` sets one, as does m in the reader.") }
            try Table.printRows(marks, [.text(atLeast: 14), .fixed, .text(atLeast: 10)], on: console) { mark in
                [
                    StyledText(try library.existingItem(mark.place.book).title), "p. \(mark.place.page)",
                    StyledText(mark.note, .dim),
                ]
            }
        }
    }

    static let unmark: Command = Command(
        name: "unmark", group: .reading, operands: "@N…", takes: .text,
        summary: "Remove bookmarks that `marks` listed.",
        examples: ["unmark @2"], json: marksJSON
    ) { arguments, context in
        let marks: [Annotation] = try arguments.words.uniqued().map { word in
            guard let number = ResultRows.number(word) else { throw arguments.misuse("\(word.quoted) is not a row") }
            guard case .bookmark(let listed) = try context.rows.row(number),
                let mark = try context.library.bookmarks(of: listed.place.book).first(where: {
                    $0.place == listed.place && $0.note == listed.note
                })
            else {
                throw Failure(
                    .notFound, "unmark \(word)", because: "it is not a bookmark", remedy: "`marks` lists them.")
            }
            return mark
        }
        try context.library.remove(marks)
        return Reply(try json(marks, context), saying: "Removed \(marks.count.counted("bookmark")).")
    }

    private static let marksJSON: String = #"{"marks":[{"item","page","note","added"}…]}"#

    private static func json(_ marks: [Annotation], _ context: Context) throws -> JSON {
        [
            "marks": .array(
                try marks.map {
                    (["item": try context.library.existingItem($0.place.book).json()] as JSON).adding($0.json)
                })
        ]
    }
}

extension OutlineEntry {
    var indentedTitle: String { .spaces(2 * min(depth, 6)) + title }
}
