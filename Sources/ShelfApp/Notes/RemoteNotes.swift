import LibraryStore
import Model
import Reading
import Support
import TextTools

extension RemoteBook {
    private static let mostPagesHighlighted: Int = 100

    /// With their places in this file, in reading order.
    package func highlights() throws -> [PlacedNote] { try session.highlights.all(in: book) }

    /// - Parameter stretches: In order, and apart.
    package func highlight(_ stretches: [Range<TextPoint>], note: String, colour: Annotation.Colour?) throws
        -> PlacedNote
    {
        guard let first = stretches.first?.lowerBound.page, let last = stretches.last?.upperBound.page,
            zip(stretches, stretches.dropFirst()).allSatisfy({ $0.upperBound <= $1.lowerBound })
        else { throw Misuse("a highlight needs stretches that are in order and do not overlap") }
        try require(page: first)
        try require(page: last)
        guard last - first < Self.mostPagesHighlighted else {
            throw Failure(
                .limit, "highlight that", because: "it runs over more than \(Self.mostPagesHighlighted) pages",
                remedy: "Select less.")
        }
        return try session.highlights.highlight(stretches, in: book, note: note, colour: colour).note
    }
}

/// By ids, for a front end that has no rows.
extension NoteUseCases {
    /// In reading order.
    package func all(ofBook id: Int) throws -> [PlacedNote] { try all(of: session.library.existingBook(id)) }

    /// - Parameter seen: The note as the user saw it. If it has been changed elsewhere since, both texts are kept.
    package func change(_ id: Int, ofBook book: Int, note: String?, seen: String?, colour: Annotation.Colour?) throws
        -> [PlacedNote]
    {
        guard note != nil || colour != nil else { throw Misuse("it needs a note or a colour") }
        var annotation: Annotation = try annotation(id, ofBook: book)
        annotation.note = seen ?? annotation.note
        return try placed([change(annotation, note: note, colour: colour)])
    }

    package func remove(_ id: Int, ofBook book: Int) throws -> [PlacedNote] {
        let annotations: [Annotation] = [try annotation(id, ofBook: book)]
        let notes: [PlacedNote] = try placed(annotations)
        try remove(annotations)
        return notes
    }

    private func annotation(_ id: Int, ofBook book: Int) throws -> Annotation {
        guard let found = try session.library.annotations(withIDs: [id]).first, found.place.book == book else {
            throw Failure.annotationIsGone
        }
        return found
    }
}
