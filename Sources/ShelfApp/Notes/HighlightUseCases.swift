import LibraryStore
import Model
import Reading
import Support
import TextTools

/// A passage to highlight, as the user typed it.
package struct HighlightRequest {
    package let book: Selection
    package let text: String
    /// Of the file, if that is not the main one.
    package var format: FileFormat?
    package var page: Int?
    package var note: String = ""
    package var colour: Annotation.Colour?

    package init(_ text: String, in book: Selection) {
        self.text = text
        self.book = book
    }
}

/// Making highlights, and finding those of an open book.
package struct HighlightUseCases {
    private static let mostPlacesListed: Int = 10

    let session: Session

    /// It becomes the only row.
    package func highlight(_ request: HighlightRequest) throws -> (note: PlacedNote, isNew: Bool) {
        guard Letters(request.text).count > 0 else { throw Misuse("--text needs some words of the book") }
        let item: Item = try ItemPicker(request.book, among: [.book], in: session).item(
            toChange: Selection.number(request.book.text) != nil)
        let book: OpenBook = try session.reading.open(item, format: request.format)
        if let page = request.page { _ = try book.pages(PageRange(page: page)) }
        let finder: PassageFinder = try book.passageFinder()
        let places: [Anchor] = finder.places(of: request.text, onPage: request.page)
        guard places.count == 1 else {
            throw places.isEmpty
                ? absence(of: request, from: book, finder: finder)
                : ambiguity(of: request, among: places, in: book, text: finder.text)
        }
        let made = try highlight(places[0].stretches, in: book, note: request.note, colour: request.colour)
        session.rows.replace(with: [ResultRow(note: made.note)])
        return made
    }

    /// A passage that is highlighted already takes the colour, and gains the note below its own.
    /// - Parameter isKnownNew: The caller has the book's highlights, and none is there. They need not be read again.
    package func highlight(
        _ stretches: [Range<TextPoint>], in book: OpenBook, note: String, colour: Annotation.Colour?,
        isKnownNew: Bool = false
    )
        throws -> (note: PlacedNote, isNew: Bool)
    {
        let library: Library = try session.library
        guard var made = try book.highlight(stretches) else {
            throw Failure(.invalid, "highlight that", because: "it has no text", remedy: "Select some words.")
        }
        made.annotation.note = note
        if !isKnownNew, var same = try all(in: book).first(where: { $0.anchor?.stretches == made.anchor.stretches }) {
            let both: String = same.annotation.note(adding: note)
            let new: String? = both == same.annotation.note ? nil : both
            if new != nil || colour != nil {
                same.annotation = try library.change(annotation: same.annotation.id, note: new, colour: colour)
            }
            return (same, false)
        }
        made.annotation.colour = colour ?? made.annotation.colour
        let kept: Annotation = try library.add(made.annotation)
        try session.bookOpener.keep(made.anchor, of: kept.id, in: book)
        return (PlacedNote(book: book.item, annotation: kept, anchor: made.anchor), true)
    }

    /// The book's highlights, in whatever file they were made, with their places in this one. In reading order.
    package func all(in book: OpenBook) throws -> [PlacedNote] { try session.bookOpener.highlights(in: book) }

    private func absence(of request: HighlightRequest, from book: OpenBook, finder: PassageFinder) -> Failure {
        let action: String = "highlight \(request.text.quoted)"
        let elsewhere: [Int] = request.page == nil ? [] : finder.places(of: request.text).map(\.start.page).uniqued()
        if let page = request.page, !elsewhere.isEmpty {
            let pages: String = elsewhere.prefix(Self.mostPlacesListed).map { String($0) }.listed()
            return Failure(
                .notFound, action, because: "it is not on page \(page) of \(book.item.title.quoted)",
                remedy: "It is on page\(elsewhere.count == 1 ? "" : "s") \(pages)"
                    + (elsewhere.count > Self.mostPlacesListed ? ", and on others." : "."))
        }
        let nearest: String? = finder.nearestPlace(to: request.text).map {
            "Page \($0.start.page) has: \(finder.text.text(in: $0.stretches).singleLine.truncated(to: 300))"
        }
        return Failure(
            .notFound, action, because: "\(book.item.title.quoted) has no such passage",
            remedy: nearest ?? "Check the words, or select them with v in `read \(book.operands())`.")
    }

    private func ambiguity(of request: HighlightRequest, among places: [Anchor], in book: OpenBook, text: BookText)
        -> Failure
    {
        let listed = Array(places.firstNamed(Self.mostPlacesListed))
        let width: Int = String(listed.last?.start.page ?? 0).count
        let lines: [String] = listed.map { place in
            let (before, after) = text.excerpt(around: place.stretches, reach: 28)
            let passage: String = text.text(in: place.stretches).singleLine.truncated(to: 40)
            return "  p. \(String(place.start.page).padded(to: width))  " + (before + passage + after).singleLine
        }
        let more: [String] = places.count > lines.count ? ["  …and \((places.count - lines.count).grouped) more"] : []
        let isOnePage: Bool = request.page != nil || places.allSatisfy { $0.start.page == places[0].start.page }
        return Failure(
            .ambiguous, "highlight \(request.text.quoted)",
            because: "it stands in \(places.count.grouped) places in \(book.item.title.quoted)",
            remedy: ([isOnePage ? "Give more of its words:" : "Give more of its words, or --page:"] + lines + more)
                .joined(separator: "\n"))
    }
}
