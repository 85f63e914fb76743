import Database
import Model
import Support
import TextTools

extension Library {
    /// Of one book or of all, by title and in reading order.
    package func annotations(_ kind: Annotation.Kind, of book: Int? = nil) throws -> [Annotation] {
        try database.rows(
            """
            SELECT annotation.id, item, format, part, start, fraction, text_before, passage, text_after, note, colour,
                annotation.added
            FROM annotation CROSS JOIN item ON item.id = annotation.item
            WHERE \(book == nil ? "1" : "item = \(book)" as SQL) AND (passage IS NULL) = \(kind == .bookmark)
            ORDER BY sort_key, item, format, part, start, annotation.added, note
            """
        ) { row in
            let quote = row.optionalText(7).map { Locator.Quote(before: row.text(6), passage: $0, after: row.text(8)) }
            let locator = Locator(
                format: FileFormat(row.text(2)), part: row.int(3), offset: row.int(4), fraction: row.optionalDouble(5),
                quote: quote)
            return Annotation(
                id: row.int(0), Place(book: row.int(1), at: locator), note: row.text(9),
                colour: Annotation.Colour(rawValue: row.text(10)), added: Timestamp(seconds: row.int(11)))
        }
    }

    package func bookmarks(of book: Int? = nil) throws -> [Annotation] { try annotations(.bookmark, of: book) }

    /// A place may have several, with different notes.
    package func add(_ annotation: Annotation) throws {
        guard annotation.note.count <= Item.nameLimit else {
            throw Failure(
                .limit, "keep the \(annotation.kind)",
                because: "its note is longer than \(Item.nameLimit.grouped) characters, the limit",
                remedy: "Shorten it.")
        }
        _ = try step {
            let book = try existingItem(annotation.place.book)
            try insert(annotation)
            return book
        } describedAs: {
            "mark page \(annotation.place.page) of \($0.title.quoted)"
        }
    }

    package func remove(_ annotations: [Annotation]) throws {
        try step {
            try database.run("DELETE FROM annotation WHERE id IN (SELECT value FROM \(each: annotations.map(\.id)))")
        } describedAs: {
            "remove \(annotations.count.counted(annotations.allSatisfy { $0.kind == .bookmark } ? "bookmark" : "note"))"
        }
    }

    /// Does nothing if the same note is there already.
    func insert(_ annotation: Annotation) throws {
        let locator = annotation.place.locator
        let identity: SQL = """
            \(annotation.place.book), \(locator.format.name), \(locator.part), \(locator.offset),
            \(locator.quote?.passage), \(annotation.note)
            """
        try database.run(
            """
            INSERT INTO annotation (item, format, part, start, passage, note, fraction, text_before, text_after, colour, added)
            SELECT \(identity), \(locator.fraction), \(locator.quote?.before), \(locator.quote?.after),
                \(annotation.colour?.rawValue), \(annotation.added.seconds)
            WHERE NOT EXISTS (SELECT 1 FROM annotation WHERE (item, format, part, start, passage, note) IS (\(identity)))
            """)
    }
}
