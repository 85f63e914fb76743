import Documents
import Support
import Synchronization

/// Has books' texts stored on a thread of its own, so that the workers get their next file meanwhile. Those that
/// arrive during one transaction make up the next. Dropping it cancels what is left.
final class TextHandover {
    private struct Backlog {
        var books: [WholeText.OfFile] = []
        var size: Int = 0
        var isBeingStored: Bool = false
    }

    /// Unchecked because only one errand at a time calls the keeper.
    private final class Shared: @unchecked Sendable {
        let keep: WholeText.Keeper
        let backlog: Mutex<Backlog> = Mutex(Backlog())

        init(keep: @escaping WholeText.Keeper) { self.keep = keep }

        func storeBacklog() throws {
            while let books = takeBooks() { try keep(books) }
        }

        private func takeBooks() -> [WholeText.OfFile]? {
            backlog.withLock { backlog in
                defer { backlog = Backlog(isBeingStored: !backlog.books.isEmpty) }
                return backlog.books.nonEmpty
            }
        }
    }

    /// In bytes. With more, reading waits for the storing.
    private static let largestBacklog: Int = 4 << 20

    private let shared: Shared
    private var errand: Errand<Void>?

    init(to keep: @escaping WholeText.Keeper) { shared = Shared(keep: keep) }

    func add(_ book: WholeText.OfFile) throws(Failure) {
        if shared.backlog.withLock({ $0.size }) > Self.largestBacklog { try finish() }
        let isBeingStored: Bool = shared.backlog.withLock { backlog in
            backlog.books.append(book)
            backlog.size += book.text.size
            return exchange(&backlog.isBeingStored, with: true)
        }
        guard !isBeingStored else { return }
        try finish()
        errand = try Errand { [shared] in try shared.storeBacklog() }
    }

    /// Waits until all is stored.
    func finish() throws(Failure) { try errand?.wait().get() }
}
