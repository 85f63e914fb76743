import LibraryStore
import Model
import Reading
import Support
import TextTools

/// Listing, changing and removing highlights and bookmarks.
package struct NoteUseCases {
    let session: Session

    /// As rows, by book and in reading order. Each word matches the book, the passage or the note, and a lone id or
    /// row means that book's.
    package func list(_ selection: Selection, colour: Annotation.Colour? = nil, needsNote: Bool = false) throws
        -> [PlacedNote]
    {
        let notes: [PlacedNote] = try matching(selection).filter {
            (colour == nil || $0.annotation.colour == colour) && !(needsNote && $0.annotation.note.isEmpty)
        }
        session.rows.replace(with: notes.map { ResultRow(note: $0) })
        return notes
    }

    /// Sets the note, the colour or both.
    package func change(_ listed: PlacedNote, note: String?, colour: Annotation.Colour?) throws -> PlacedNote {
        try placed(change(listed.annotation, note: note, colour: colour))
    }

    /// - Parameter annotation: As the user saw it. If its note has been changed elsewhere since, both texts are kept.
    package func change(_ annotation: Annotation, note: String?, colour: Annotation.Colour?) throws -> Annotation {
        guard colour == nil || annotation.kind == .highlight else {
            throw Failure(
                .invalid, "colour that row", because: "it is a bookmark, and only highlights have colours",
                remedy: "Leave out --colour.")
        }
        var note: String? = note
        if let typed = note, let now = try session.library.annotations(withIDs: [annotation.id]).first,
            now.note != annotation.note
        {
            note = now.note(adding: typed)
        }
        return try session.library.change(annotation: annotation.id, note: note, colour: colour)
    }

    /// - Parameter words: Rows such as `@3`.
    package func remove(rows words: [String]) throws -> [PlacedNote] {
        let annotations: [Annotation] = try words.map { try annotation(inRow: $0, to: "unmark") }.uniqued(by: \.id)
        let notes: [PlacedNote] = try placed(annotations)
        try remove(annotations)
        return notes
    }

    package func remove(_ annotations: [Annotation]) throws { try session.library.remove(annotations) }

    /// The highlight or bookmark that a row such as `@3` stands for, as it is now.
    package func note(inRow word: String, to verb: String) throws -> PlacedNote {
        try placed(annotation(inRow: word, to: verb))
    }

    /// All of a book's, in reading order.
    func all(of book: Item) throws -> [PlacedNote] {
        try session.bookOpener.placed(session.library.annotations(of: book.id), in: book).inReadingOrder()
    }

    /// Book by book, by title, and in reading order.
    func placed(_ annotations: [Annotation]) throws -> [PlacedNote] {
        let library: Library = try session.library
        let byBook: [Int: [Annotation]] = Dictionary(grouping: annotations, by: \.place.book)
        let books: [Int] =
            try byBook.count > 1 ? library.annotatedBooks().filter { byBook[$0] != nil } : Array(byBook.keys)
        return try session.operation.withProgress { progress in
            try library.items(books).enumerated().flatMap { number, book in
                if books.count > 1 { progress(Progress("Finding passages", done: number, of: books.count)) }
                return try session.bookOpener.placed(byBook[book.id] ?? [], in: book).inReadingOrder()
            }
        }
    }

    private func placed(_ annotation: Annotation) throws -> PlacedNote {
        guard let note = try placed([annotation]).first else { throw Failure.annotationIsGone }
        return note
    }

    private func matching(_ selection: Selection) throws -> [PlacedNote] {
        let library: Library = try session.library
        let picker = try ItemPicker(selection, among: [.book], in: session)
        if try selection.ids != nil || picker.row() != nil { return try all(of: picker.item()) }
        if let id = Selection.number(selection.text), let book = try library.item(id), book.kind == .book {
            return try all(of: book)
        }
        let query = try Query(selection.operands)
        for reading in try library.readings(of: query) {
            let ids: [Int] = try library.annotations(matching: reading, needsOwnWord: false).map(\.id)
            guard !ids.isEmpty else { continue }
            try session.remark(on: query, foundBy: reading)
            return try placed(library.annotations(withIDs: ids))
        }
        try session.remark(on: query, foundBy: nil)
        return []
    }

    private func annotation(inRow word: String, to verb: String) throws -> Annotation {
        let library: Library = try session.library
        let found: Annotation?
        switch try session.rows.row(named: word) {
        case .note(let id, _, _, _):
            found = try library.annotations(withIDs: [id]).first
        case .bookmark(let listed):
            // An earlier Shelf listed them without ids.
            found = try library.bookmarks(of: listed.place.book).first {
                listed.id == 0 ? $0.place.page == listed.place.page && $0.note == listed.note : $0.id == listed.id
            }
        default:
            throw Failure(
                .notFound, "\(verb) \(word)", because: "it is not a highlight or a bookmark",
                remedy: "`notes` lists them, and `marks` the bookmarks alone.")
        }
        guard let found else { throw Failure.annotationIsGone.during("\(verb) \(word)") }
        return found
    }
}
