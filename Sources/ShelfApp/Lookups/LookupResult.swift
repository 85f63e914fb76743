import Model
import Support

/// What came of asking about one book.
package struct BookLookup {
    package enum State: String {
        case found
        /// There are candidates, and nobody has said which it is.
        case doubtful
        case unknown
        case failed
        /// The look-up was stopped first, or had given up on the service.
        case notAsked = "not-asked"
    }

    package enum Clue: String {
        case doi, isbn, title
    }

    /// As it is after any change.
    package internal(set) var book: Item
    package internal(set) var state: State = .notAsked
    /// What was asked last.
    package internal(set) var clue: Clue?
    package internal(set) var candidates: [BookRecord] = []
    /// The number of the candidate that was taken, from 1.
    package internal(set) var pick: Int?
    package internal(set) var comparison: RecordComparison?
    /// Whole sentences, such as that its ISBN is unknown.
    package internal(set) var remarks: [String] = []
    var isbn: BookNumber?
    var doi: String?
    var cover: Path?

    init(_ book: Item) {
        self.book = book
        isbn = book.details["isbn"].flatMap { BookNumber($0) }
        doi = book.details["doi"].flatMap(DetailRule.doi.tidied)
        if let text = book.details["isbn"], isbn == nil { remarks.append("\(text.quoted) is no valid ISBN.") }
    }

    package var source: BookRecord.Source? { clue.map { $0 == .doi ? .crossref : .openLibrary } }
}

package struct LookupResult {
    package let lookups: [BookLookup]
    package let wasApplied: Bool
    /// Whether it was of many books, or of all that a query matches.
    package let isBulk: Bool
    package let problems: [Problem]
    package let wasInterrupted: Bool

    /// False also if the one book that was to be changed awaits a choice.
    package var isComplete: Bool {
        problems.isEmpty && !wasInterrupted && (isBulk || !wasApplied || lookups.first?.state != .doubtful)
    }
}

/// Works that may be a book, the likeliest first.
package struct RecordChoice: Sendable {
    package let book: Item
    package let candidates: [BookRecord]
    /// Whether the first has the book's title and author, and no other has.
    package let isFirstSure: Bool
}

extension Operation {
    /// - Parameter position: Among the candidates, from 0. Nil leaves the book in doubt.
    package func answer(_ choice: RecordChoice, with position: Int?) { answers.record?.position = position }
}

/// A look-up that waits for its answer, so that no service is asked twice.
struct PendingLookup {
    let lookup: BookLookup
    var position: Int?
}
