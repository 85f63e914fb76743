import Documents
import Model
import Support
import TextStore
import TextTools

/// One file of a book. Its pages and contents come from the text store where that has them.
package final class OpenBook {
    /// Gives the pages that hold some text in the file with some hash, or nil if it does not know.
    package typealias PageFinder = (Query.Text, String) throws -> [Int]?

    /// Each unreadable page may cost the whole time limit.
    static let mostPagesPassedOver: Int = 4

    package let item: Item
    package let pageCount: Int
    /// Whether reading it leaves the saved place alone, wherever the reader goes.
    package var isPeek: Bool = false
    let source: DocumentSource
    let hash: String
    let reader: DocumentReader
    /// Whether the file still has that hash.
    let isIntact: Bool
    /// Nil if the file has changed since its text was stored.
    let stored: TextStore?
    /// Of the first pages, where they are fixed and not stored.
    var labelsRead: [PrintedPage] = []
    /// Over every page, once it has been made.
    var knownFinder: PassageFinder?
    /// Whether that lacks a page which could not be read.
    var hasLostPages: Bool = false
    private let findPages: PageFinder
    private var knownNavigation: Navigation?
    /// Saving a place needs the page that is on the screen.
    private var lastPage: Page?
    /// What `ocr` has read from a page. It is asked of the library, which has it even when the text store does not.
    package internal(set) var recognisedPage: (Int) -> RecognisedPage? = { _ in nil }
    /// Its highlights as they are now, with their places in this file.
    var highlights: (OpenBook) throws -> [PlacedNote] = { _ in [] }
    /// With the time that reading a picture may take.
    lazy var recogniser: DocumentReader = DocumentReader(timeLimit: Double(Recognition.usualTimeLimit + 20))

    init(
        item: Item, source: DocumentSource, hash: String, isIntact: Bool, pageCount: Int, reader: DocumentReader,
        stored: TextStore?, findPages: @escaping PageFinder
    ) {
        self.item = item
        self.source = source
        self.hash = hash
        self.isIntact = isIntact
        self.pageCount = pageCount
        self.reader = reader
        self.stored = stored
        self.findPages = findPages
    }

    package var format: FileFormat { source.format }
    /// The one that unlocked it.
    package var password: String? { source.password }

    /// What names this file, and a page of it, in a command that a message suggests.
    package func operands(page: Int? = nil) -> String {
        "\(item.id)" + (page.map { " \($0)" } ?? "") + (format == item.mainFormat ? "" : " --format \(format.name)")
    }

    package func pages(_ range: PageRange) throws(Failure) -> ClosedRange<Int> {
        try range.resolved(pageCount: pageCount, title: item.title)
    }

    /// A damaged text store only makes this slower.
    package func page(_ number: Int) throws -> Page {
        if let lastPage, lastPage.number == number { return lastPage }
        var page = try (try? stored?.page(number, of: hash)) ?? reader.page(number, of: source)
        if let recognised = recognisedPage(number), !recognised.text.isEmpty {
            page = Page(number: number, label: page.label, text: recognised.text)
        }
        lastPage = page
        return page
    }

    /// If the file has to be asked, its answer is kept with its stored text.
    package func navigation() throws -> Navigation {
        if knownNavigation == nil { knownNavigation = try? stored?.navigation(of: hash) }
        if let knownNavigation { return knownNavigation }
        let navigation = try reader.navigation(of: source)
        try? stored?.storeIfFree(navigation, of: hash)
        knownNavigation = navigation
        return navigation
    }

    /// For showing: with its links and stresses, which are not stored for a PDF. If they cannot be had, it lacks them.
    package func pageWithSpans(_ number: Int) throws -> Page {
        let page = try page(number)
        guard format == .pdf else { return page }
        do {
            let marked = try reader.pageWithSpans(number, of: source)
            // Stored text may be recognised, or an older extractor's, and places count in that.
            return marked.text.searchable == page.text.searchable ? marked : page
        } catch {
            try Cancellation.check()
            return page
        }
    }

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
