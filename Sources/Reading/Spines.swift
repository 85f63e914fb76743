import Documents
import Model

extension BookOpener {
    /// The pages of each chapter file of the book's EPUB.
    package func spine(of item: Item) throws -> Spine { try reader.spine(of: open(item, format: .epub).source) }

    /// The page of a point in one of those files.
    package func page(at point: Spine.Reference, in item: Item) throws -> Int? {
        try reader.page(at: point, of: open(item, format: .epub).source)
    }
}
