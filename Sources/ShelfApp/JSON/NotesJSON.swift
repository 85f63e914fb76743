import Model
import Support

extension PlacedNote {
    /// Without its book.
    var json: JSON {
        [
            "id": JSON(annotation.id), "page": JSON(page), "label": JSON(label), "section": JSON(section),
            "text": JSON(passage), "note": JSON(annotation.note), "colour": JSON(annotation.colour?.rawValue),
            "added": JSON(annotation.added.iso8601), "format": JSON(anchor?.format.name),
        ]
    }
}

extension [PlacedNote] {
    package var json: JSON {
        var books: [Int: JSON] = [:]
        let notes: [JSON] = map { note in
            let book: JSON = books[note.book.id] ?? note.book.json()
            books[note.book.id] = book
            return note.json.adding(["item": book])
        }
        return ["notes": .array(notes)]
    }

    /// What `unmark` gives: the bookmarks among them as `marks` lists them, and all as `notes` does.
    package var removalJSON: JSON {
        filter { $0.annotation.kind == .bookmark && $0.annotation.place.page > 0 }
            .map { PlacedBookmark(book: $0.book, annotation: $0.annotation) }.json.adding(json)
    }
}

extension Citations {
    package var json: JSON {
        ["citations": .array(all.map { ["item": $0.book.json(), "key": JSON($0.key), "text": JSON($0.text)] })]
    }
}
