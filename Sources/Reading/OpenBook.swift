import Documents
import Model
import Support
import TextStore
import TextTools

/// A book whose file is there and can be read. Its pages come from the text store where that has them.
package final class OpenBook {
    /// Gives the pages that hold some text in the file with some hash, or nil if it does not know.
    package typealias PageFinder = (Query.Text, String) throws -> [Int]?

    /// Each unreadable page may cost the whole time limit.
    private static let mostPagesPassedOver: Int = 4

    package let item: Item
    package let pageCount: Int
    let source: DocumentSource
    let reader: DocumentReader
    /// Nil if the file has changed since its text was stored.
    private let stored: TextStore?
    private let findPages: PageFinder

    init(
        item: Item, source: DocumentSource, pageCount: Int, reader: DocumentReader, stored: TextStore?,
        findPages: @escaping PageFinder
    ) {
        self.item = item
        self.source = source
        self.pageCount = pageCount
        self.reader = reader
        self.stored = stored
        self.findPages = findPages
    }

    private var hash: String { item.book?.file?.hash ?? "" }

    package func pages(_ range: PageRange) throws(Failure) -> ClosedRange<Int> {
        try range.resolved(pageCount: pageCount, title: item.title)
    }

    /// - Parameter offset: As a `Locator` counts.
    package func place(at page: Int, offset: Int = 0) -> Place {
        Place(book: item.id, at: Locator(format: format, part: page, offset: offset))
    }

    /// Where the page with this printed number begins.
    package func start(ofPrinted label: String) throws -> PrintedPage? {
        guard format.hasFixedPages else {
            return try navigation().printedPages.first { $0.label.folded == label.folded }
        }
        let number = try (1...pageCount).first { try page($0).label.folded == label.folded }
        return number.map { PrintedPage(label: label, page: $0, block: 0) }
    }

    /// A damaged text store only makes this slower.
    package func page(_ number: Int) throws -> Page {
        try (try? stored?.page(number, of: hash)) ?? reader.page(number, of: source)
    }

    package var format: FileFormat { source.format }

    package func navigation() throws -> Navigation { try reader.navigation(of: source) }

    /// The nearest page after or before `start` that holds any of the texts, going round the book's ends.
    package func page(holdingAnyOf texts: [Query.Text], from start: Int, forwards: Bool) throws -> Int? {
        func distance(to page: Int) -> Int { ((forwards ? page - start : start - page) + pageCount - 1) % pageCount }
        return try texts.compactMap { try page(holding: $0, from: start, forwards: forwards) }.min {
            distance(to: $0) < distance(to: $1)
        }
    }

    private func page(holding text: Query.Text, from start: Int, forwards: Bool) throws -> Int? {
        let order = (0..<pageCount).lazy.map { [pageCount] distance in
            (start - 1 + (forwards ? distance + 1 : pageCount - distance - 1)) % pageCount + 1
        }
        if stored != nil, let pages = try? findPages(text, hash) { return order.first(where: Set(pages).contains) }
        let highlighter = Highlighter([text])
        var losses: [Failure] = []
        for number in order where losses.count < Self.mostPagesPassedOver {
            do {
                if try !highlighter.matches(in: page(number).text.plain).isEmpty { return number }
            } catch let failure as Failure where failure.kind == .damaged {
                losses.append(failure)
            }
        }
        // The text may be on a page that could not be read.
        if let first = losses.first { throw first }
        return nil
    }
}
