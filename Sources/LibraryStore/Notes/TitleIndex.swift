import Database
import Model
import Support
import TextTools

/// Finds books by their titles, or by what one of their files calls itself, and reads each book's names only once.
final class TitleIndex {
    /// The books that a name has to be compared with.
    private struct Shelfmark: Hashable {
        let title: UInt64
        let volume: Numeral?
        /// Empty for those that name no author, and nil for all.
        let surname: String?
    }

    /// For each shelfmark.
    private static let mostCompared: Int = 300

    private let library: Library
    /// The books whose names have not been asked for yet, by title.
    private var unread: [UInt64: [Int]] = [:]
    private var names: [Int: [BookName]] = [:]
    private var books: [Shelfmark: [Int]] = [:]

    init(of library: Library) throws {
        self.library = library
        try library.forEachBookTitle { unread[BookTitle($1).key, default: []].append($0) }
        try library.database.forEach(
            """
            SELECT item.id, inner_title.title FROM inner_title CROSS JOIN file USING (hash)
            CROSS JOIN item ON item.id = file.item WHERE inner_title.title != item.title
            """
        ) { unread[BookTitle($0.text(1)).key, default: []].append($0.int(0)) }
    }

    func noteAdded(_ book: Item) { file(book.id, under: [BookName(title: book.title, authors: book.creators)]) }

    func books(fitting name: ImportedNotes.Book) throws -> [(book: Item, fit: BookName.Fit)] {
        let readings: [BookName] = BookName.readings(title: name.title, authors: name.authors)
        let key: String = Item(title: name.title, content: .book(Book(authors: name.authors))).workKey
        var ids: [Int] = try library.database.ints(
            "SELECT item FROM book WHERE work_key = \(key) LIMIT \(Self.mostCompared)")
        try read(ids + readings.flatMap { unread.removeValue(forKey: $0.title.key) ?? [] })
        for reading in readings {
            let surnames: [String?] = reading.surnames.isEmpty ? [nil] : reading.surnames + [""]
            for surname in surnames { ids += books[Self.mark(reading, surname)]?.prefix(Self.mostCompared) ?? [] }
        }
        let fits: [Int: BookName.Fit] = ids.uniqued().reduce(into: [:]) { $0[$1] = readings.fit(names[$1] ?? []) }
        guard !fits.isEmpty else { return [] }
        return try library.items(fits.keys.sorted()).compactMap { book in fits[book.id].map { (book, $0) } }
    }

    private func read(_ ids: [Int]) throws {
        try library.forEachItem(ids.uniqued().filter { names[$0] == nil }, withDetails: false) { book in
            let described: [Item] = try [book] + book.files.compactMap(library.selfDescription)
            file(book.id, under: described.map { BookName(title: $0.title, authors: $0.creators) })
        }
    }

    private func file(_ id: Int, under all: [BookName]) {
        names[id] = all
        let marks: [Shelfmark] = all.flatMap { name in
            (name.surnames.nonEmpty ?? [""]).map { Self.mark(name, $0) } + [Self.mark(name, nil)]
        }
        for mark in Set(marks) { books[mark, default: []].append(id) }
    }

    private static func mark(_ name: BookName, _ surname: String?) -> Shelfmark {
        Shelfmark(title: name.title.key, volume: name.title.volume, surname: surname)
    }
}
