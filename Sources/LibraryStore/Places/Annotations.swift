import Database
import Model
import Support
import TextTools

extension Library {
    /// Every column of `annotation` but its id and its item.
    static let annotationColumns: SQL = """
        format, part, start, fraction, text_before, passage, text_after, rival, note, colour, added,
        device_location, device_label, device_section, sources
        """

    /// Bookmarks and highlights, in the order of the places where they were made.
    package func annotations(of book: Int) throws -> [Annotation] { try annotations(where: "item = \(book)") }

    package func annotations(withIDs ids: [Int]) throws -> [Annotation] {
        try annotations(where: "id IN (SELECT value FROM \(each: ids))")
    }

    /// Those that have a page, of one book or of all, by title and in reading order.
    package func bookmarks(of book: Int? = nil) throws -> [Annotation] {
        try annotations(
            where: "\(book == nil ? "1" : "item = \(book)" as SQL) AND passage IS NULL AND part > 0",
            firstBy: "(SELECT sort_key FROM item WHERE id = annotation.item), item")
    }

    package func annotationCount(_ kind: Annotation.Kind, of book: Int? = nil) throws -> Int {
        let books: SQL = book == nil ? "1" : "item = \(book)"
        return try database.int(
            "SELECT count(*) FROM annotation WHERE \(books) AND (passage IS NULL) = \(kind == .bookmark)") ?? 0
    }

    /// The books that have any, by title.
    package func annotatedBooks() throws -> [Int] {
        try database.ints("SELECT id FROM item WHERE id IN (SELECT item FROM annotation) ORDER BY sort_key, id")
    }

    /// Returns it as it is kept. A place may have several, with different notes.
    @discardableResult
    package func add(_ annotation: Annotation) throws -> Annotation {
        try annotation.checkLength()
        var kept: Annotation = annotation
        _ = try step {
            let book = try existingItem(annotation.place.book)
            kept.id = try twin(of: annotation) ?? insert(new: annotation)
            return book
        } describedAs: {
            "\(annotation.kind == .bookmark ? "mark" : "highlight a passage on") page \(annotation.place.page) of "
                + $0.title.quoted
        }
        return kept
    }

    /// Sets its note, its colour or both, and returns it.
    package func change(annotation id: Int, note: String?, colour: Annotation.Colour?) throws -> Annotation {
        try step {
            guard var changed = try annotations(withIDs: [id]).first else { throw Failure.annotationIsGone }
            changed.note = note ?? changed.note
            changed.colour = colour ?? changed.colour
            try changed.checkLength()
            try database.run(
                "UPDATE annotation SET note = \(changed.note), colour = \(changed.colour?.rawValue) WHERE id = \(id)")
            return (annotation: changed, book: try existingItem(changed.place.book))
        } describedAs: {
            "change the \(note == nil ? "colour" : "note") of a \($0.annotation.kind) in \($0.book.title.quoted)"
        }.annotation
    }

    package func remove(_ annotations: [Annotation]) throws {
        let kinds: [Annotation.Kind] = annotations.map(\.kind).uniqued()
        try step {
            try database.run("DELETE FROM annotation WHERE id IN (SELECT value FROM \(each: annotations.map(\.id)))")
        } describedAs: {
            "remove \(annotations.count.counted(kinds.count == 1 ? kinds[0].rawValue : "note"))"
        }
    }

    /// Does nothing if the same note is there already. Returns whether it was new.
    @discardableResult
    func insert(_ annotation: Annotation) throws -> Bool {
        guard try twin(of: annotation) == nil else { return false }
        try insert(new: annotation)
        return true
    }

    /// Returns its id.
    @discardableResult
    func insert(new annotation: Annotation) throws -> Int {
        try database.run(
            "INSERT INTO annotation (item, \(Self.annotationColumns)) VALUES (\(annotation.place.book), \(annotation.values))"
        )
        return database.lastInsertedID
    }

    /// Everything but its book.
    func update(_ annotation: Annotation) throws {
        try database.run(
            "UPDATE annotation SET (\(Self.annotationColumns)) = (\(annotation.values)) WHERE id = \(annotation.id)")
    }

    private func twin(of annotation: Annotation) throws -> Int? {
        let locator: Locator = annotation.place.locator
        return try database.int(
            """
            SELECT id FROM annotation WHERE (item, part, start, device_location, format, passage, note)
                IS (\(annotation.place.book), \(locator.part), \(locator.offset), \(annotation.devicePlace.location),
                    \(locator.format.name), \(locator.quote?.passage), \(annotation.note))
                AND (part > 0 OR (fraction, device_label) IS (\(locator.fraction), \(annotation.devicePlace.label)))
            """)
    }

    private func annotations(where condition: SQL, firstBy first: SQL = "item") throws -> [Annotation] {
        try database.rows(
            """
            SELECT id, item, \(Self.annotationColumns) FROM annotation WHERE \(condition)
            ORDER BY \(first), format, part, start, device_location, added, note, passage, fraction
            """, Annotation.init)
    }
}

extension Annotation {
    /// For `Library.annotationColumns`.
    fileprivate var values: SQL {
        let locator: Locator = place.locator
        return """
            \(locator.format.name), \(locator.part), \(locator.offset), \(locator.fraction), \(quote?.before),
            \(quote?.passage), \(quote?.after), \(quote?.rivalAgreement), \(note), \(colour?.rawValue),
            \(added.seconds), \(devicePlace.location), \(devicePlace.label), \(devicePlace.section),
            \(sources.joined(separator: " "))
            """
    }

    fileprivate init(_ row: DatabaseRow) {
        let quote: Locator.Quote? = row.optionalText(7).map {
            Locator.Quote(before: row.text(6), passage: $0, after: row.text(8), rivalAgreement: row.optionalInt(9))
        }
        let locator = Locator(
            format: FileFormat(row.text(2)), part: row.int(3), offset: row.int(4), fraction: row.optionalDouble(5),
            quote: quote)
        self.init(
            id: row.int(0), Place(book: row.int(1), at: locator), note: row.text(10),
            colour: Colour(rawValue: row.text(11)), added: Timestamp(seconds: row.int(12)))
        devicePlace = DevicePlace(
            location: row.optionalInt(13), label: row.optionalText(14), section: row.optionalText(15))
        sources = row.text(16).split(separator: " ").map(String.init)
    }
}

extension Failure {
    package static var annotationIsGone: Failure {
        Failure(
            .notFound, "find that note", because: "it has been removed since it was listed",
            remedy: "`notes` lists those that there are, and `undo` may bring it back.")
    }
}
