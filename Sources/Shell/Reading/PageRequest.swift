import Importing
import Model
import Reading
import Support
import TextTools

extension Flag {
    static let pages: Flag = Flag("--pages", "PAGES", .text, "The pages: 12, 12-15 or 12-.")
    static let password: Flag = Flag("--password", "P", .text, "For a locked PDF. It is never stored.", isSecret: true)
}

/// `ITEM [PAGES]`, where a trailing number is a page unless it completes a title.
struct PageRequest {
    let item: Item
    let pages: PageRange?
    /// What to mark on the page, if it is a search hit.
    private(set) var hitTerms: [Query.Text]?

    init(_ arguments: Arguments, _ context: Context, kinds: [Kind] = [.book]) throws {
        var operands = arguments.operands
        let pages: PageRange?
        if let text = arguments.value(.pages) {
            guard let range = PageRange(text) else {
                throw arguments.misuse("--pages cannot be \(text.quoted)", "Write 12, 12-15 or 12-.")
            }
            pages = range
        } else if operands.count > 1, let range = operands.last.flatMap({ PageRange($0.text) }),
            try !context.library.hasTitle(endingIn: Query(operands), kinds: kinds)
        {
            pages = range
            operands.removeLast()
        } else {
            pages = nil
        }
        let selection = Selection(arguments, context, kinds: kinds, operands: operands)
        item = try selection.item()
        let row = pages == nil ? try selection.row() : nil
        self.pages = pages ?? row?.place.map { PageRange(page: $0.page) }
        if case .hit(_, let page, let terms) = row, page != nil || item.kind == .song {
            hitTerms = terms.map { Query.Text($0) }
        }
    }

    /// The pages that were asked for, or else the one where the book was left.
    func pages(in book: OpenBook, _ context: Context) throws -> ClosedRange<Int> {
        try book.pages(pages ?? PageRange(page: context.desk.savedPage(of: book)))
    }
}

extension Context {
    /// Opens a book, downloading its PDF if that is missing, and asking for its password if it needs one and there is someone to ask.
    func open(_ item: Item, _ arguments: Arguments) throws -> OpenBook {
        let item = Fetcher.lacksPDF(item) ? try fetchPDF(of: item) : item
        do {
            return try desk.open(item, password: arguments.value(.password))
        } catch let failure as Failure where failure.kind == .locked && canAsk && !arguments.has(.password) {
            return try desk.open(item, password: console.askForSecret("\(item.title.quoted) is locked. Password:"))
        }
    }

    private func fetchPDF(of item: Item) throws -> Item {
        let report = try withProgress { try Fetcher(library: library, progress: $0).fetch([item], withPictures: false) }
        if report.wasInterrupted { throw Failure.cancelled }
        if let failure = report.failure {
            let missing = item.book?.file.map { " Its own file is missing: \($0.path)." } ?? ""
            throw Failure(failure.kind, failure.action, because: failure.reason, remedy: failure.remedy + missing)
        }
        let fetched = try library.existingItem(item.id)
        indexPages(of: fetched)
        return fetched
    }
}
