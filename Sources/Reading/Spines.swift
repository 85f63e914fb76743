import Documents
import Model

extension BookOpener {
    /// The pages of each chapter file of the book's EPUB.
    package func spine(of item: Item) throws -> Spine { try reader.spine(of: open(item, format: .epub).source) }
}
