import LibraryStore
import Model
import Reading
import Support

extension HighlightUseCases {
    /// As `all`, on another thread: finding them may mean reading the whole book. Nil if the book has none.
    package func lookForAll(in book: OpenBook) throws -> Errand<[PlacedNote]>? {
        guard try session.library.annotationCount(.highlight, of: book.item.id) > 0 else { return nil }
        return try Errand {
            [folder = session.folder, item = book.item, format = book.format, password = book.password] in
            let own: Session = Session(folder: folder, sharesRows: false)
            return try own.highlights.all(in: own.bookOpener.open(item, format: format, password: password))
        }
    }
}
