import Database
import Model
import Support
import TextTools

/// Taking what an online catalogue knows of a book.
extension Library {
    /// What the record would change in a book, which need not be kept yet. Names that the user gave up are not brought back.
    package func compare(_ book: Item, with record: BookRecord) throws -> RecordComparison {
        var record: BookRecord = record
        var named: Item = book
        named.creators = record.authors
        record.authors = Renamings(try renamings()).applied(to: named).creators
        let sources: [OriginRecord] = try origins(of: book.id)
        var standing: RecordComparison.Standing = RecordComparison.Standing()
        standing.isGuessed = book.files.contains { $0.hash != nil } && !sources.contains(where: \.origin.isOfList)
        standing.hasCover = try book.picture != Picture() || book.files.contains(where: hasInnerCover)
        standing.marks = LookupMarks(origins: sources)
        standing.guesses = LookupMarks(origins: sources, from: Origin.guessSource)
        return RecordComparison(book, with: record, standing: standing)
    }

    /// Compares each book as it is stored now and makes the changes, in one undo step. One removed meanwhile is left out.
    /// - Parameter covers: Files in the library's own folder, by book.
    /// - Returns: By book, what was compared and what came of it.
    package func apply(_ records: [Int: BookRecord], covers: [Int: Path]) throws -> [Int: (RecordComparison, Item)] {
        try step { () throws -> [Int: (RecordComparison, Item)] in
            var results: [Int: (RecordComparison, Item)] = [:]
            for old in try items(records.keys.sorted()) {
                guard let record = records[old.id] else { continue }
                var comparison: RecordComparison = try compare(old, with: record)
                if covers[old.id] == nil { comparison.dropCover() }
                if !comparison.changes.isEmpty {
                    let (book, marks) = comparison.applied(cover: covers[old.id])
                    try update(old, to: book.validated())
                    try database.run("DELETE FROM origin WHERE item = \(old.id) AND source = \(Origin.lookupSource)")
                    try remember(marks.origin, for: old.id, isNew: true)
                }
                results[old.id] = (comparison, try existingItem(old.id))
            }
            return results
        } describedAs: { results in
            results.values.filter { !$0.0.changes.isEmpty }.map(\.1).nonEmpty.map { "lookup \(Self.name($0))" }
        }
    }

    /// What the user has changed is a guess no more, even if only its case or accents differ.
    func forgetGuesses(of old: Item, changedIn item: Item) throws {
        guard item.title != old.title || item.creators != old.creators else { return }
        var guesses: LookupMarks = LookupMarks(origins: try origins(of: old.id), from: Origin.guessSource)
        guard guesses != LookupMarks() else { return }
        if item.title != old.title { guesses.note(nil, as: "title") }
        if item.creators != old.creators { guesses.note(nil, as: "authors") }
        try database.run("DELETE FROM origin WHERE item = \(old.id) AND source = \(Origin.guessSource)")
        if guesses != LookupMarks() { try remember(guesses.origin(from: Origin.guessSource), for: old.id, isNew: true) }
    }

    package func book(with number: BookNumber) throws -> Item? {
        var ids: [Int] = []
        try forEachISBN { if $1 == number.key { ids.append($0) } }
        return try items(ids.uniqued().sorted()).first { $0.kind == .book }
    }

    package func book(withDOI doi: String) throws -> Item? {
        var ids: [Int] = []
        let key: String = doi.folded
        try forEachDOI { if $1 == key { ids.append($0) } }
        return try items(ids.sorted()).first { $0.kind == .book }
    }

    private func hasInnerCover(_ file: ItemFile) throws -> Bool {
        guard let hash = file.hash else { return false }
        return try file.format == .cbz || database.int("SELECT 1 FROM inner_cover WHERE hash = \(hash)") != nil
    }
}
