import Model
import Support

/// The highlights and bookmarks in the files that the user gives a book by hand. They come in the same undo step.
package final class FileNotes {
    /// What came of them.
    package private(set) var tally: NoteTally = NoteTally()

    private let all: [(file: Path, notes: ImportedNotes)]
    private let texts: BookTexts

    package init(_ all: [(file: Path, notes: ImportedNotes)], texts: BookTexts) {
        self.all = all
        self.texts = texts
    }

    func keep(in book: Item, of library: Library) throws {
        guard !all.isEmpty else { return }
        let transaction = try ImportTransaction(library: library)
        transaction.texts = texts
        for (file, notes) in all where book.files.contains(where: { $0.path == file }) {
            try transaction.keep(notes, in: book, from: file.description)
        }
        tally = transaction.tally.notes
    }
}
