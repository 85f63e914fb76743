import LibraryStore
import Model
import Support
import TextTools

/// What finishing a book has replaced. With it, a tap can be taken back though it has no undo step yet, or no longer the last.
package struct BeforeFinishing {
    /// The details of those names.
    let status: String?
    let finished: String?
    let droppedTags: [String]

    package init(status: String?, finished: String?, droppedTags: [String]) {
        self.status = status
        self.finished = finished
        self.droppedTags = droppedTags
    }
}

extension FinishingUseCases {
    private static let longestWait: Double = 600

    /// Nil unless the opinion would finish the book.
    package func loss(by opinion: Opinion, of id: Int) throws -> BeforeFinishing? {
        let library: Library = try session.library
        guard case .status(.finished, let day) = opinion, let stored = try library.item(id), stored.kind == .book
        else { return nil }
        let book: Item = try library.withWaitingOpinions(stored)
        guard book.status != .finished else { return nil }
        var finished: Item = book
        return BeforeFinishing(
            status: book.details["status"], finished: book.details["finished"], droppedTags: finished.finish(on: day))
    }

    /// One undo step. What else was changed since stays.
    package func unfinish(book id: Int, to before: BeforeFinishing) throws -> Item {
        let library: Library = try session.library
        try library.checkIsWritable()
        _ = try library.existingBook(id)
        // A finishing that still waits for an import would otherwise come after this.
        let deadline: Deadline = Deadline(in: Self.longestWait)
        while try !library.catchUp() {
            guard !deadline.hasPassed else {
                throw Failure(
                    .limit, "take back the finishing", because: "the library has been busy for ten minutes",
                    remedy: "Try again when the import has ended.")
            }
            try Cancellation.sleep(seconds: 0.1)
        }
        return try library.edit(id) { book in
            book.details["status"] = before.status?.singleLine.nonEmpty
            book.details["finished"] = before.finished?.singleLine.nonEmpty
            book.tags += before.droppedTags
        }
    }
}
