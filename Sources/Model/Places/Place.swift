/// Somewhere in a book of the library.
package struct Place: Equatable, Sendable {
    package let book: Int
    package let locator: Locator

    package init(book: Int, at locator: Locator) {
        self.book = book
        self.locator = locator
    }

    /// The top of a page.
    package init(book: Int, page: Int, format: FileFormat = .pdf) {
        self.init(book: book, at: Locator(format: format, part: page))
    }

    package var page: Int { locator.part }
}
