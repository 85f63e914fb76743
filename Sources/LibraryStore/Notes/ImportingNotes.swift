import Model
import Support
import TextTools

/// Highlights, bookmarks and places from other reading programs.
extension ImportTransaction {
    private static let mostRivalsNamed: Int = 4

    /// So far. The summary has them too.
    package var noteProblems: [Problem] { tally.notes.problems }

    /// Keeps the notes of one file, each in the book that it names. This comes after every draft.
    /// - Parameters:
    ///   - tags: For the books that have to be added.
    ///   - chosen: The book that the user has named for them.
    package func keep(_ all: [ImportedNotes], from list: String, adding tags: [String] = [], in chosen: Int? = nil)
        throws
    {
        try finishList()
        var taken: Set<Int> = []
        for var notes in all {
            try Cancellation.check()
            notes.book.authors = notes.book.authors.map { renamings.name($0, as: .author) }
            guard let book = try chosen.map(library.existingItem) ?? book(for: &notes, in: list, tags, besides: taken)
            else { continue }
            taken.insert(book.id)
            for origin in notes.book.origins where try chosen != nil || library.recall(origin) == nil {
                try library.remember(OriginRecord(origin: origin, digest: "", tags: []), for: book.id, isNew: false)
            }
            try keep(notes, in: book, from: list)
            onKeeping?(list, book.id)
        }
    }

    /// Adds what is new to the book, and what the source has changed since it was last read.
    func keep(_ notes: ImportedNotes, in book: Item, from list: String) throws {
        guard book.kind == .book else { return }
        let entries: [ImportedNotes.Entry] = notes.entries.filter { entry in
            do throws(Failure) { try entry.annotation(in: book.id).checkLength() } catch {
                tally.notes.problems.append(Problem(source: list, line: entry.line, error))
                return false
            }
            return true
        }
        if !entries.isEmpty || !notes.removedKeys.isEmpty {
            let ledger = try NoteLedger(of: book, for: notes, in: library, texts: texts)
            let elsewhere: Set<String> = try keep(splitOff: entries.filter(ledger.hasLost), of: notes, from: book)
            try ledger.take(entries.filter { !elsewhere.contains($0.key) })
            try ledger.save(noting: &tally.notes)
        }
        guard let reading = notes.reading else { return }
        try DeviceReading(library: library, texts: texts, reading: reading, book: book, source: list).take(
            noting: &tally.notes)
    }

    /// Gives the other half of a split book the entries whose notes it has, and returns their keys.
    private func keep(splitOff entries: [ImportedNotes.Entry], of notes: ImportedNotes, from book: Item) throws
        -> Set<String>
    {
        var kept: Set<String> = []
        for half in try library.items(library.books(sharingRecords: entries.map(\.key), with: book.id)) {
            let ledger = try NoteLedger(of: half, for: notes, in: library, texts: texts)
            let held: [ImportedNotes.Entry] = entries.filter { ledger.holders[$0.key] != nil && !kept.contains($0.key) }
            guard !held.isEmpty else { continue }
            try ledger.take(held)
            try ledger.save(noting: &tally.notes)
            for record in held.compactMap({ ledger.records[$0.key] }) { try library.remember(record, for: book.id) }
            kept.formUnion(held.map(\.key))
        }
        return kept
    }

    /// Tells the user that a file has joined the book which a device's notes had made.
    func noteFirstFile(of book: Item, from list: String) throws {
        guard let file = book.mainFile, case let count = try waitingBooks.noteArrival(of: file, in: book.id), count > 0
        else { return }
        remark([
            "\(list.singleLine) has the file that book \(book.id), \(book.title.quoted), lacked. "
                + "`notes \(book.id)` shows its \(count.counted("note")) with \(count == 1 ? "its page" : "their pages")."
        ])
    }

    private func book(for notes: inout ImportedNotes, in list: String, _ tags: [String], besides taken: Set<Int>) throws
        -> Item?
    {
        let name: String = notes.book.title.quoted
        switch try deviceBooks.find(&notes, besides: taken) {
        case .found(let book):
            return book
        case .likely(let book):
            remark(["\(list.singleLine): \(name) is taken for book \(book.id), \(book.title.quoted)."])
            return book
        // A book that was only opened on a device is not worth an entry.
        case .none where notes.entries.isEmpty:
            return nil
        case .none where notes.book.title.isEmpty:
            let message: String =
                "Could not tell which book its \(notes.entries.count.counted("note belongs", "notes belong")) to: "
                + "it names none. Import the book, and then this file with --book ITEM."
            tally.notes.problems.append(Problem(source: list, message: message))
            return nil
        case .none(let rivals):
            guard let book = try add(notes, from: list, tags) else { return nil }
            guard let first = rivals.first else { return book }
            let ids: String = rivals.prefix(Self.mostRivalsNamed).map { String($0.id) }.listed(with: "or")
            remark([
                "\(list.singleLine): \(name) may be book \(ids), but nothing shows it, so it is added as book "
                    + "\(book.id). If it is book \(first.id), `merge \(first.id) \(book.id)` joins them."
            ])
            return book
        }
    }

    private func add(_ notes: ImportedNotes, from list: String, _ tags: [String]) throws -> Item? {
        let name: ImportedNotes.Book = notes.book
        let traces: [Origin] = name.origins + [name.origin, name.hash.map(Origin.content)].compactMap(\.self)
        if try traces.contains(where: library.wasRemoved) {
            if skipsRemoved { tally.leftRemoved += 1 } else { tally.removedBefore += 1 }
            if skipsRemoved { return nil }
        }
        var book: Item = Item(title: name.title, content: .book(Book(authors: name.authors)), tags: tags)
        book.details["isbn"] = name.isbn
        do throws(Failure) { book = try book.validated() } catch {
            tally.notes.problems.append(Problem(source: list, line: notes.entries.first?.line, error))
            return nil
        }
        book.id = try library.insert(book)
        noteAdded(book)
        deviceBooks.noteAdded(book)
        return book
    }
}
