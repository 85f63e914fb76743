import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let highlight: Command = Command(
        name: "highlight", operands: "ITEM", takes: .items([.book]), summary: "Highlight a passage of a book.",
        details: "Case, spacing and hyphens do not count. If the words stand in several places, it lists them. "
            + "In the reader, v selects a passage.",
        flags: [passage, pageOfPassage, noteOfPassage, colour, .fileToRead, .password],
        examples: [
            #"highlight tide tables --text "fifty minutes later every day""#,
            #"highlight 6 --text "the moon" --page 3 --note "see the chart" --colour green"#,
        ], json: notesJSON
    ) { arguments, context in
        guard let text = arguments.value(passage) else { throw arguments.misuse("it needs --text") }
        var request = HighlightRequest(text, in: arguments.selection)
        request.format = arguments.formatToRead
        request.page = try arguments.number(pageOfPassage, in: 1...Int(Int32.max))
        request.note = arguments.value(noteOfPassage) ?? ""
        request.colour = arguments.value(colour).flatMap(Annotation.Colour.init)
        let made = try context.answering { try $0.highlights.highlight(request) }
        return Reply([made.note].json) { console in
            if !made.isNew { console.notice("That passage was highlighted already.") }
            try NotesView(notes: [made.note]).show(on: console)
        }
    }

    static let notes: Command = Command(
        name: "notes", aliases: ["highlights"], operands: "[QUERY]", takes: .items([.book]),
        summary: "List highlights and bookmarks.",
        details: "Words match the book, the passage or the note, and an id means that book. "
            + "`read @1` opens a row, `note @1` annotates it and `unmark @1` removes it.",
        flags: [colourFlag("Only highlights of this colour."), noted],
        examples: ["notes", "notes tide tables", "notes moon tag:sea", "notes --colour green --noted"], json: notesJSON
    ) { arguments, context in
        let notes: [PlacedNote] = try context.answering {
            try $0.notes.list(
                arguments.selection, colour: arguments.value(colour).flatMap(Annotation.Colour.init),
                needsNote: arguments.has(noted))
        }
        let advice: String? = notes.isEmpty ? try? context.session.catalogue.advice(on: arguments.query()) : nil
        return Reply(notes.json) { console in
            guard notes.isEmpty else {
                return try NotesView(notes: notes, marking: (try? arguments.query().wantedTexts) ?? []).show(
                    on: console)
            }
            console.notice(
                arguments.has(colour) || arguments.has(noted)
                    ? "No highlight or bookmark fits. Try it without --colour and --noted."
                    : arguments.operands.isEmpty
                        ? "No highlights or bookmarks yet. In the reader, v selects a passage. `import` takes an e-reader's."
                        : "No highlight or bookmark matches \(arguments.text.quoted).\(advice.map { "\n" + $0 } ?? "")")
        }.advising { advice }
    }

    static let note: Command = Command(
        name: "note", operands: "@N [TEXT]", takes: .text, summary: "Set the note or colour of a highlight.",
        details: "It takes a row of `notes`, `marks` or `search`. With nothing to set, it clears the note. "
            + "Quotation marks and backslashes are read as in any command, so put such a text in single quotes, or use --edit.",
        flags: [colourFlag("The new colour."), inEditor],
        examples: ["note @2 compare with the almanac", "note @2 --colour blue", "note @2 --edit"],
        json: notesJSON
    ) { arguments, context in
        guard let row = arguments.words.first else { throw arguments.misuse("it needs a row, such as @1") }
        let chosen: Annotation.Colour? = arguments.value(colour).flatMap(Annotation.Colour.init)
        let words: [String] = Array(arguments.words.dropFirst())
        let notes: NoteUseCases = context.session.notes
        let listed: PlacedNote = try notes.note(inRow: row, to: "change")
        let old: String = listed.annotation.note
        guard words.isEmpty || !arguments.has(inEditor) else {
            throw arguments.misuse("it was given both a text and --edit", "Give one of them.")
        }
        func save(_ text: String?) throws -> PlacedNote { try notes.change(listed, note: text, colour: chosen) }
        let note: PlacedNote =
            try arguments.has(inEditor)
            ? TextEditor.edit(note: old, in: context.session.folder, saving: save)
            : save(words.isEmpty && chosen != nil ? nil : words.joined(separator: " "))
        return Reply([note].json) { console in
            try NotesView(notes: [note], firstRow: Int(row.dropFirst()) ?? 1).show(on: console)
            guard !old.isEmpty, !note.annotation.note.contains(old) else { return }
            console.hint("The note was \(old.quoted). `undo` brings it back.")
        }
    }

    static let unmark: Command = Command(
        name: "unmark", operands: "@N…", takes: .text, summary: "Remove highlights or bookmarks.",
        details: "It takes rows of `notes`, `marks` or `search`.", examples: ["unmark @2"],
        json: #"{"marks":[…],"notes":[…]}, as `marks` and `notes` list them"#
    ) { arguments, context in
        let notes: [PlacedNote] = try context.session.notes.remove(rows: arguments.words)
        let highlights: Int = notes.count { $0.annotation.kind == .highlight }
        let sum: String? = NoteTally.sum(highlights: highlights, bookmarks: notes.count - highlights)
        return Reply(notes.removalJSON, saying: "Removed \(sum ?? "0 bookmarks").")
    }

    private static let notesJSON: String =
        #"{"notes":[{"id","item","page","label","section","text","note","colour","added","format"}…]}"#
    private static let passage: Flag = Flag("--text", "T", .text, "The words to highlight.")
    private static let pageOfPassage: Flag = Flag("--page", "N", .text, "The page that they are on.")
    private static let noteOfPassage: Flag = Flag("--note", "N", .text, "A note on the passage.")
    private static let inEditor: Flag = Flag("--edit", "Write the note in your editor.")
    private static let noted: Flag = Flag("--noted", "Only those that have a note.")
    private static let colour: Flag = colourFlag("A new highlight is yellow.")

    private static func colourFlag(_ summary: String) -> Flag {
        var flag = Flag("--colour", oneOf: Annotation.Colour.allCases.map(\.rawValue), summary)
        flag.alias = "--color"
        return flag
    }
}
