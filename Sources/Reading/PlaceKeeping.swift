import LibraryStore
import Model
import Support
import TextTools

/// Each of a book's files has its own place.
extension BookOpener {
    /// Where this file was left. Nil if it has not been started.
    package func savedPlace(in book: OpenBook) throws -> Locator? {
        try library.savedPlace(of: book.item.id, in: book.format).map { book.locate($0.locator) }
    }

    /// The page that `next` and `prev` turn from.
    /// - Parameter saved: Prefer the place that was saved last to a search hit that was opened since.
    package func currentPlace(saved: Bool = false) throws -> Place {
        guard let place = try (saved ? library.lastPlace() : nil) ?? library.currentPlace() else {
            throw Failure(
                .notFound, "find your place", because: "you have not read a book yet",
                remedy: "Start one with `read TITLE`. `books` lists them.")
        }
        return place
    }

    /// The page `count` pages on from `page`.
    package func turn(_ count: Int, from page: Int, in book: OpenBook) throws(Failure) -> Int {
        let target = min(page, book.pageCount) + count
        guard target < 1 || target > book.pageCount else { return target }
        let offer: String = book.item.status == .finished ? "" : "`finish \(book.item.id)` marks it as finished. "
        throw Failure(
            .invalid, "turn the page",
            because:
                "page \(count < 0 ? 1 : book.pageCount) is the \(count < 0 ? "first" : "last") of \(book.item.title.quoted)",
            remedy: count < 0
                ? "Go on with `next`."
                : offer + "Go back with `prev`, or start again with `read \(book.operands(page: 1))`.")
    }

    /// - Parameter isVisit: Leave the book's saved place alone, as is always done for a peek.
    package func leave(_ book: OpenBook, at page: Int, offset: Int = 0, isVisit: Bool = false) throws {
        // A library on a read-only disk can still be read.
        guard library.folder.isWritable else { return }
        let place = book.placeToSave(at: page, offset: offset)
        if isVisit || book.isPeek { try library.visit(place) } else { try library.save(place) }
        try library.setPeeking(book.isPeek)
    }
}
