import Documents
import LibraryCore
import Support
import TextTools

/// A book whose PDF is there and can be read.
package final class OpenBook {
    package let item: Item
    package let pageCount: Int
    let source: PDFSource
    let pdf: PDFReader

    init(item: Item, source: PDFSource, pageCount: Int, pdf: PDFReader) {
        (self.item, self.source, self.pageCount, self.pdf) = (item, source, pageCount, pdf)
    }

    package func pages(_ range: PageRange) throws(Failure) -> ClosedRange<Int> {
        try range.resolved(pageCount: pageCount, title: item.title)
    }

    package func page(_ number: Int) throws -> Page { try pdf.page(number, of: source) }
}
