import Documents
import Model
import Search
import Support
import TextTools

/// A book whose PDF is there and can be read. Its pages come from the index where that has them.
package final class OpenBook {
    package let item: Item
    package let pageCount: Int
    let source: DocumentSource
    let pdf: DocumentReader
    /// Nil if the file has changed since it was indexed.
    private let index: PageIndex?

    init(item: Item, source: DocumentSource, pageCount: Int, pdf: DocumentReader, index: PageIndex?) {
        self.item = item
        self.source = source
        self.pageCount = pageCount
        self.pdf = pdf
        self.index = index
    }

    private var hash: String { item.book?.file?.hash ?? "" }

    package func pages(_ range: PageRange) throws(Failure) -> ClosedRange<Int> {
        try range.resolved(pageCount: pageCount, title: item.title)
    }

    /// A damaged index only makes this slower.
    package func page(_ number: Int) throws -> Page {
        try (try? index?.page(number, of: hash)) ?? pdf.page(number, of: source)
    }

    package func outline() throws -> [OutlineEntry] { try pdf.outline(of: source) }

    /// The nearest page after or before `start` that holds the text, going round the book's ends.
    package func page(holding text: Query.Text, from start: Int, forwards: Bool) throws -> Int? {
        let order = (0..<pageCount).lazy.map { [pageCount] distance in
            (start - 1 + (forwards ? distance + 1 : pageCount - distance - 1)) % pageCount + 1
        }
        if let pages = try? index?.pages(holding: text, in: hash) { return order.first(where: Set(pages).contains) }
        let highlighter = Highlighter([text])
        return try order.first { try !highlighter.matches(in: page($0).text.plain).isEmpty }
    }
}
