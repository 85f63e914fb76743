import Model
import Support
import TextTools

/// The PDFs that `export` has made. As a book of its own, one would double each of its highlights.
extension ImportTransaction {
    /// If the draft is such a copy of a book that the library has, gives that book what another viewer has added to the
    /// copy, and returns its id.
    func keepNotes(ofCopy draft: Draft, from list: String) throws -> Int? {
        guard let copy = draft.clues?.annotatedCopy, let file = draft.item.mainFile,
            try file.hash.flatMap(library.book(withHash:)) == nil, try library.books(at: file.path).isEmpty,
            let book = try original(of: copy, pageCount: file.pageCount)
        else { return nil }
        for var notes in draft.notes {
            notes.entries.removeAll { copy.untouchedKeys.contains($0.key) }
            try keep(notes, in: book, from: list)
        }
        remark([
            "\(list.singleLine) is a copy that Shelf made of book \(book.id), \(book.title.quoted), so only the notes "
                + "that were made in it since are taken."
        ])
        onKeeping?(list, book.id)
        return book.id
    }

    /// The book's own file may have been saved again since. Then its id counts, if this is the library that knew it.
    private func original(of copy: AnnotatedCopyClues, pageCount: Int?) throws -> Item? {
        if let book = try library.book(withHash: copy.originalHash) { return book }
        guard try library.hasRead(fileWithHash: copy.originalHash), let book = try library.item(copy.book) else {
            return nil
        }
        return pageCount != nil && book.file(ofFormat: .pdf)?.pageCount == pageCount ? book : nil
    }
}

/// The notes that stand in a PDF.
extension Library {
    /// Whether that file of the book may have some that no import has taken: an earlier Shelf read it, or `fetch` did.
    package func mayLackNotes(inFileWithHash hash: String, of book: Int) throws -> Bool {
        guard let hasNotes = try database.int("SELECT has_notes FROM inner_title WHERE hash = \(hash)") else {
            return true
        }
        return try hasNotes == 1 && importedPDFKeys(of: book).isEmpty
    }

    /// Those that imports have taken, whether or not the user has removed them since.
    package func importedPDFKeys(of book: Int) throws -> Set<String> {
        Set(try database.rows("SELECT key FROM imported_note WHERE item = \(book) AND key LIKE 'pdf:%'") { $0.text(0) })
    }

    fileprivate func hasRead(fileWithHash hash: String) throws -> Bool {
        try database.int("SELECT 1 FROM inner_title WHERE hash = \(hash)") != nil
    }
}
