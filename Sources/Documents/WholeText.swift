import Model

/// All of a book that has no fixed pages. Counting its pages is most of the work of extracting them, so an import
/// takes them along with the facts instead of reading the file twice.
package struct WholeText: Equatable, Sendable {
    package typealias OfFile = (text: WholeText, file: ItemFile)
    /// Stores some. It may be called on any thread, but on only one at a time.
    package typealias Keeper = ([OfFile]) throws -> Void

    /// In bytes. It must fit one message, and a longer book is extracted a few pages at a time.
    private static let largest: Int = 16 << 20

    package let pages: [Page]
    package let navigation: Navigation

    package init(pages: [Page], navigation: Navigation) {
        self.pages = pages
        self.navigation = navigation
    }

    /// In bytes.
    package var size: Int { pages.reduce(0) { $0 + $1.text.stored.utf8.count } }
}

extension WholeText {
    init?(of engine: any DocumentEngine) {
        guard let book = (engine as? any FlowEngine)?.book, !engine.hasDRM else { return nil }
        var pages: [Page] = []
        var size = 0
        for number in 1...book.pageCount {
            let page = book.page(number)
            size += page.text.stored.utf8.count
            if size > Self.largest { return nil }
            pages.append(page)
        }
        self.init(pages: pages, navigation: book.navigation)
    }
}

extension WholeText: WorkerReply {
    init(from message: inout Message) {
        self.init(pages: message.takeList { Page(from: &$0) }, navigation: Navigation(from: &message))
    }

    func write(to message: inout Message) {
        message.add(list: pages) { $1.write(to: &$0) }
        navigation.write(to: &message)
    }
}
