import Database
import Model
import Support

/// The books that have a device's notes and no file, so that the file can join its book however it words the title.
final class WaitingBooks {
    private let library: Library
    private let texts: BookTexts
    private var byTitle: [UInt64: [Int]]?

    init(library: Library, texts: BookTexts) {
        self.library = library
        self.texts = texts
    }

    func book(for item: Item, _ draft: Draft, where isFree: (Item) throws -> Bool) throws -> Item? {
        let waiting: [UInt64: [Int]] = try byTitle ?? load()
        guard !waiting.isEmpty else { return nil }
        func open(_ ids: [Int]) throws -> [Item] {
            try library.items(ids.uniqued().prefix(ExtentIndex.mostCompared)).filter {
                try $0.mainFile?.hash == nil && !$0.editedFields.contains(.file) && isFree($0)
            }
        }
        let names: [Origin?] =
            [draft.origin?.onDevice]
            + item.files.filter { $0.hash != nil }.flatMap { file in
                [
                    file.hash.map { Origin.content(hash: $0).onDevice },
                    (try? KOReaderID.of(file: draft.clues?.path ?? file.path)).map(Origin.device(koreaderID:)),
                ]
            }
        if let known = try open(names.compactMap { try $0.flatMap(library.recall)?.id }).first { return known }
        let stems: [String] = draft.clues?.path.map { [$0.bookStem] } ?? []
        let own: [BookName] = BookName.readings(title: item.title, authors: item.creators)
        let filed: [BookName] = stems.flatMap { BookName.readings(title: $0, authors: []) }
        let fitting: [(book: Item, fit: BookName.Fit)] = try open((own + filed).flatMap { waiting[$0.title.key] ?? [] })
            .filter { !item.isOtherEdition(than: $0) }
            .compactMap { book in
                let theirs: [BookName] = BookName.readings(title: book.title, authors: book.creators)
                let byName: BookName.Fit? = book.creators.isEmpty && filed.fit(theirs) != nil ? .byTitleAlone : nil
                return (own.fit(theirs) ?? byName).map { (book, $0) }
            }
            .sorted { ($1.fit, $0.book.id) < ($0.fit, $1.book.id) }
        if fitting.count == 1 && fitting[0].fit == .whole { return fitting[0].book }
        let counts: [Int?] = try fitting.map { book, _ in
            try texts.count(of: library.annotations(of: book.id).compactMap(\.quote?.passage), in: item)
        }
        if let proven = counts.firstIndex(where: { $0 ?? 0 > 0 }) { return fitting[proven].book }
        guard fitting.count == 1, counts[0] == nil else { return fitting.first { $0.fit == .whole }?.book }
        return fitting[0].fit > .byTitleAlone || item.mainFile?.hash != nil ? fitting[0].book : nil
    }

    /// A place that came before its file has only a fraction. Returns how many notes had waited.
    func noteArrival(of file: ItemFile, in book: Int) throws -> Int {
        guard try library.origins(of: book).contains(where: { $0.origin.source == Origin.deviceSource }) else {
            return 0
        }
        if let pages = file.pageCount, !file.format.hasFixedPages {
            try library.database.run(
                """
                UPDATE place SET part = min(\(pages), CAST(fraction * \(pages) AS INTEGER) + 1)
                WHERE item = \(book) AND format = \(file.format.name) AND part = 1 AND fraction NOT NULL
                """)
        }
        return try library.database.int("SELECT count(*) FROM annotation WHERE item = \(book)") ?? 0
    }

    private func load() throws -> [UInt64: [Int]] {
        var all: [UInt64: [Int]] = [:]
        let ids: [Int] = try library.database.ints(
            """
            SELECT DISTINCT item FROM origin CROSS JOIN book USING (item)
            WHERE source = \(Origin.deviceSource) AND NOT has_hash
            """)
        try library.forEachItem(ids) { book in
            for key in Set(BookName.readings(title: book.title, authors: book.creators).map(\.title.key)) {
                all[key, default: []].append(book.id)
            }
        }
        byTitle = all
        return all
    }
}
