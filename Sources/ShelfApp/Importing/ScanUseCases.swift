import LibraryStore
import Model
import Search
import Support

/// Books whose pages are pictures of text.
package struct ScanUseCases {
    let session: Session

    /// It is no undo step, and changes no item.
    /// - Parameter languages: Codes or names. With any, pages that were recognised in others are read again.
    package func recognise(_ selection: Selection, languages: [String], pages: PageRange?) throws -> RecognitionReport {
        let library = try session.library
        let operation = session.operation
        let books = try library.items(ItemPicker(selection, among: [.book], in: session).ids())
        let request = Recogniser.Request(books: books, languages: languages, pages: pages)
        return try session.index.repairing { index in
            let recogniser = Recogniser(library: library, index: index) { operation.report(.notice($0)) }
            return try operation.withProgress { try recogniser.run(request, progress: $0) }
        }
    }

    /// The scans with pages yet to be recognised, among the books added after `id` and those with one of the files.
    func waiting(addedAfter id: Int, orWith hashes: Set<String>) throws -> [Item] {
        try Cancellation.shielding {
            let library = try session.library
            let scans = try library.scans()
            return try library.items(scans.filter { $0.id > id || hashes.contains($0.hash) }.map(\.id))
        }
    }

    /// After a restore, so that a search finds the recognised text that the library has now, and no other.
    func updateIndex() {
        do {
            guard let index = try session.index.existing(), try !index.pagesBehind(session.library).isEmpty else {
                return
            }
            try index.catchUp(withRecognisedTextIn: session.library)
        } catch {
            session.operation.report(.warning(Failure(error)))
        }
    }
}

extension RecognitionReport {
    package var pageCount: Int { outcomes.reduce(0) { $0 + $1.pageCount } }
    package var blankCount: Int { outcomes.reduce(0) { $0 + $1.blankCount } }
    package var leftCount: Int { outcomes.reduce(0) { $0 + $1.leftCount } }
}
