import Model
import Support

/// An engine that reads its whole book when it is opened.
protocol FlowEngine: DocumentEngine {
    var book: FlowBook { get }
}

extension FlowEngine {
    var pageCount: Int { book.pageCount }
    var outline: [OutlineEntry] { book.navigation.outline }
    var printedPages: [PrintedPage] { book.navigation.printedPages }

    func page(_ number: Int, glance: Glance) throws(Failure) -> Page { book.page(number) }
    func plainLines(ofPage number: Int) -> [String] { book.lines(ofPage: number) }

    static func notice(ofLoss cause: String) -> String { "Not all of its text could be read: \(cause)." }
}
