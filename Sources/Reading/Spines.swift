import Documents
import Model

extension BookOpener {
    /// The pages of each chapter file of the book's EPUB.
    package func spine(of item: Item) throws -> Spine { try reader.spine(of: open(item, format: .epub).source) }

    /// The place that KOReader means in the book's EPUB.
    package func locator(at pointer: XPointer, in item: Item) throws -> Locator? {
        let book: OpenBook = try open(item, format: .epub)
        return try reader.point(at: pointer, of: book.source).map { book.place(at: $0.page, offset: $0.offset).locator }
    }

    /// The page of a point in one of its chapter files.
    package func page(at point: Spine.Reference, in item: Item) throws -> Int? {
        try reader.page(at: point, of: open(item, format: .epub).source)
    }
}
