import Importing
import LibraryStore
import Model
import Reading
import Search
import Support
import TextTools

/// Where the highlights that an import added turned out to be.
package struct NotePlacement {
    package var found: Int = 0
    /// Their book has a file, and the passage is not in it, or stands in several places.
    package var notFound: Int = 0
    /// Their book has no file to look in.
    package var waiting: Int = 0
}

/// What importing highlights needs of the books' texts.
extension ImportingUseCases {
    private static let mostWordsSought: Int = 10
    private static let mostHitsRead: Int = 50

    func bookTexts() -> BookTexts {
        func reading<Value>(_ read: () throws -> Value) throws -> Value? { try? Failure.catching(read).get() }
        return BookTexts(
            finder: { [session] book in try reading { try session.bookOpener.open(book).passageFinder() } },
            spine: { [session] book in try reading { try session.bookOpener.spine(of: book) } },
            page: { [session] point, book in try reading { try session.bookOpener.page(at: point, in: book) } ?? nil },
            locator: { [session] pointer, book in
                try reading { try session.bookOpener.locator(at: pointer, in: book) } ?? nil
            })
    }

    /// Lets an import read and search books where it is in doubt.
    func lendTexts(to options: inout Importer.Options) {
        options.texts = bookTexts
        options.booksHolding = { [session] passage in
            // A passage may begin within a word.
            let phrase: String = Words.of(passage).dropFirst().dropLast().prefix(Self.mostWordsSought).joined(
                separator: " ")
            let searcher: Searcher = Searcher(library: try session.library, index: session.index.existing)
            return try searcher.search(Query(phrase), positions: 0..<Self.mostHitsRead, isExact: true).hits
                .filter { $0.page != nil && $0.note == nil }.map(\.item.id)
        }
    }

    /// Looks for each new highlight in its book, which also spares `notes` the wait. Nil if that was stopped.
    func placement(of tally: NoteTally) throws -> NotePlacement? {
        guard !tally.highlights.isEmpty else { return nil }
        // The notes are kept by now, whatever becomes of this.
        guard let notes = try? session.notes.placed(session.library.annotations(withIDs: tally.highlights)) else {
            return nil
        }
        return notes.reduce(into: NotePlacement()) { placement, note in
            if note.anchor != nil {
                placement.found += 1
            } else if note.book.files.contains(where: { $0.hash != nil }) {
                placement.notFound += 1
            } else {
                placement.waiting += 1
            }
        }
    }
}
