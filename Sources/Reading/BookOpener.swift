import Documents
import LibraryStore
import Model
import Support
import TextStore
import TextTools

/// Opens books and keeps the place in them.
package final class BookOpener {
    private let library: Library
    private let text: TextAccess
    private let findPages: OpenBook.PageFinder
    private let reader: DocumentReader = DocumentReader()
    /// Passwords that worked, held in memory only, so that turning a page does not ask again.
    private var passwords: [Path: String] = [:]

    package init(library: Library, text: TextAccess, findPages: @escaping OpenBook.PageFinder) {
        self.library = library
        self.text = text
        self.findPages = findPages
    }

    package func open(_ item: Item, password: String? = nil) throws -> OpenBook {
        let file = try Self.file(of: item)
        guard DocumentFormats.canRead(file.format) else {
            throw Failure(
                .invalid, "read \(item.title.quoted)",
                because: "its file is \(file.format), and Shelf reads only PDFs",
                remedy: "`open \(item.id)` opens it in another program.")
        }
        let source = DocumentSource(file.path, format: file.format, password: password ?? passwords[file.path])
        let isIntact = try library.isIntact(file)
        let pageCount = try (isIntact ? file.pageCount : nil) ?? reader.pageCount(of: source)
        passwords[file.path] = source.password
        return OpenBook(
            item: item, source: source, pageCount: pageCount, reader: reader,
            stored: isIntact ? try? text.existing() : nil, findPages: findPages)
    }

    /// Where the book was left, or its first page.
    package func savedPage(of book: OpenBook) throws -> Int {
        min(try library.savedPage(of: book.item.id) ?? 1, max(1, book.pageCount))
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
        throw Failure(
            .invalid, "turn the page",
            because:
                "page \(count < 0 ? 1 : book.pageCount) is the \(count < 0 ? "first" : "last") of \(book.item.title.quoted)",
            remedy: count < 0
                ? "Go on with `next`." : "Go back with `prev`, or start again with `read \(book.item.id) 1`.")
    }

    /// - Parameter isVisit: Leave the book's saved place alone.
    package func leave(_ book: OpenBook, at page: Int, offset: Int = 0, isVisit: Bool = false) throws {
        // A library on a read-only disk can still be read.
        guard library.folder.isWritable else { return }
        let place = book.place(at: page, offset: offset)
        if isVisit { try library.visit(place) } else { try library.save(place) }
    }

    /// The book's file, or why it cannot be opened.
    package static func file(of item: Item, to verb: String = "read") throws(Failure) -> ItemFile {
        let action = "\(verb) \(item.title.quoted)"
        guard let file = item.book?.file else {
            throw Failure(
                .notFound, action, because: "it has no PDF", remedy: "Give it one with `edit \(item.id) --file PATH`.")
        }
        guard file.path.exists else {
            throw Failure(
                .notFound, action, because: "its file is missing: \(file.path)",
                remedy: "Mount its drive, or import the file from where it is now. The book keeps its tags and place.")
        }
        return file
    }
}
