import LibraryStore
import Model
import Support
import TextTools

package struct FinishedBook {
    package let item: Item
    /// The day on which it had been finished before, which today has replaced.
    package let earlierDay: String?
    /// A reading site's shelves, such as `to-read`, which it is on no more.
    package let droppedTags: [String]
    /// The next book of its series that is not finished.
    package let next: Item?
}

/// What turning past the last page of a book that is not finished throws, for a front end that can offer to finish it.
package struct EndOfBook: Error {
    package let item: Item
}

/// Coming to the end of a book.
package struct FinishingUseCases {
    private static let mostNamed: Int = 5

    let session: Session

    /// An empty selection means the book being read.
    /// - Parameter rating: As it was typed.
    package func finish(_ selection: Selection, rating: String? = nil) throws -> FinishedBook {
        // A wrong rating is refused before any question about the book.
        _ = try rating.map { try DetailEdit("rating", $0) }
        let id: Int =
            try selection.operands.isEmpty
            ? bookBeingRead() : ItemPicker(selection, among: [.book], in: session).item(toChange: true).id
        return try finish(book: id, rating: rating)
    }

    /// One undo step.
    package func finish(book id: Int, rating: String? = nil) throws -> FinishedBook {
        let rating: DetailEdit? = try rating.map { try DetailEdit("rating", $0) }
        let library: Library = try session.library
        let today: String = Timestamp.now.day
        var earlier: String?
        var dropped: [String] = []
        let item: Item = try library.edit(id, as: "finish") { book in
            earlier = book.details["finished"]
            dropped = book.finish(on: today)
            try rating?.apply(to: &book)
        }
        return FinishedBook(
            item: item, earlierDay: earlier == today ? nil : earlier, droppedTags: dropped,
            next: try library.nextInSeries(after: id))
    }

    /// The one that was opened last. If that is done with, any other must be beyond doubt.
    private func bookBeingRead() throws -> Int {
        let library: Library = try session.library
        let last: Item? = try library.lastPlace().flatMap { try library.item($0.book) }
        if let last, last.status == .reading || last.details["finished"] == Timestamp.now.day { return last.id }
        let readAgain: [Int] = last.map { $0.status == .finished ? [$0.id] : [] } ?? []
        let candidates: [Int] = try readAgain + library.ids(with: .reading)
        guard let only = candidates.first else {
            throw Misuse("no book is being read, so it needs ITEM")
        }
        guard candidates.count == 1 else {
            let named: [String] = try library.items(Array(candidates.prefix(Self.mostNamed))).map { book in
                "\(book.title.quoted) (\(book.id)\(readAgain.contains(book.id) ? ", opened again" : ""))"
            }
            let choices: String = named.listed(outOf: candidates.count, with: "or")
            throw Failure(
                .ambiguous, "finish the book being read", because: "it could be \(choices)",
                remedy: "Give its id or title, as in `finish \(only)`."
                    + (candidates.count > named.count ? " `books is:reading` lists the rest." : ""))
        }
        return only
    }
}
