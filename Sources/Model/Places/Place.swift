/// A page of a book.
package struct Place: Equatable, Sendable {
    package let book: Int
    package let page: Int

    package init(book: Int, page: Int) {
        self.book = book
        self.page = page
    }
}
