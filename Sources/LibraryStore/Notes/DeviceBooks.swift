import Database
import Model
import Support
import TextTools

/// Finds the book that a device's notes belong to. A wrong book is worse than one book too many.
final class DeviceBooks {
    enum Finding {
        case found(Item)
        /// By a title that is not proof, in a book whose text could not be asked.
        case likely(Item)
        /// With the books that it might have been.
        case none([Item])
    }

    private static let mostCandidates: Int = 300
    private static let mostTextsRead: Int = 8

    private let library: Library
    private let texts: BookTexts
    /// Each is read once, when it is first needed, since no index has it.
    private var byTitle: TitleIndex?
    private var byFileName: [UInt64: [Int]]?
    private var byISBN: [String: [Int]]?
    private var hasKOReaderIDs: Bool = false

    init(library: Library, texts: BookTexts) {
        self.library = library
        self.texts = texts
    }

    /// - Parameter taken: The books that the same file has called by other names.
    func find(_ notes: inout ImportedNotes, besides taken: Set<Int>) throws -> Finding {
        if let book = try byFile(&notes.book) ?? byIdentifier(notes.book) { return .found(book) }
        // Another file of the same program may have named the book, and had the same highlights.
        // Or it failed to, as a sidecar does that was cut short.
        if !notes.isLog, case let keys = notes.entries.filter({ $0.passage != nil }).map(\.key),
            case let ids = try library.books(rememberingNotes: keys), ids.count == 1,
            let book = try library.item(ids[0]),
            (notes.book.authors.isEmpty && notes.book.koreaderID == nil)
                || (book.creators.isEmpty && book.files.isEmpty)
        {
            return .found(book)
        }
        return try notes.book.title.isEmpty ? .none([]) : byName(notes, besides: taken)
    }

    func noteAdded(_ book: Item) { byTitle?.noteAdded(book) }

    private func byFile(_ name: inout ImportedNotes.Book) throws -> Item? {
        for path in name.paths + (name.devicePath.map { [$0] } ?? []) {
            guard let status = path.status, status.kind == .file else {
                if name.paths.contains(path), let book = try library.books(at: path).first { return book }
                continue
            }
            // A file that has been saved again has another id, but so has another book under the same name.
            if let id = name.koreaderID, (try? KOReaderID.of(file: path)) != id {
                if let book = try book(withKOReaderID: id) { return book }
                guard name.paths.contains(path) else { continue }
            }
            if let book = try library.books(at: path).first { return book }
            let hash: String? = try library.knownHash(of: path, status: status) ?? Self.hash(of: path)
            if let book = try hash.flatMap(library.book(withHash:)) { return book }
            name.hash = name.hash ?? hash
        }
        return try name.hash.flatMap(library.book(withHash:))
    }

    private func byIdentifier(_ name: ImportedNotes.Book) throws -> Item? {
        func book(knownAs origins: [Origin]) throws -> Item? {
            try origins.compactMap { try library.recall($0)?.id }.first.flatMap(library.item)
        }
        if let found = try name.koreaderID.flatMap(book(withKOReaderID:)) { return found }
        if let found = try book(knownAs: (name.origin.map { [$0] } ?? []) + name.origins) { return found }
        guard let key = name.isbn.flatMap(Item.key(ofISBN:)) else { return nil }
        if byISBN == nil { byISBN = try library.booksByISBN() }
        let said: Item = Item(title: name.title, content: .book(Book(authors: name.authors)))
        let books: [Item] = try library.items((byISBN?[key] ?? []).prefix(Self.mostCandidates)).filter {
            $0.kind == .book && !said.isUnrelated(to: $0) && !said.isOtherVolume(than: $0)
        }
        return books.count == 1 ? books[0] : nil
    }

    private func byName(_ notes: ImportedNotes, besides taken: Set<Int>) throws -> Finding {
        if byTitle == nil { byTitle = try TitleIndex(of: library) }
        var fitting: [(book: Item, fit: BookName.Fit)] = try byTitle?.books(fitting: notes.book) ?? []
        if fitting.isEmpty { fitting = try candidates(filedAs: notes.book).map { ($0, .byTitleAlone) } }
        if fitting.count == 1 && fitting[0].fit == .whole { return .found(fitting[0].book) }
        fitting.sort { ($1.fit, $0.book.id) < ($0.fit, $1.book.id) }
        let passages: [String] = notes.entries.compactMap(\.passage)
        let counts: [Int?] = try fitting.prefix(Self.mostTextsRead).map { try texts.count(of: passages, in: $0.book) }
        if let most = counts.compactMap(\.self).max(), most > 0, let best = counts.firstIndex(of: most) {
            return counts.count { $0 == most } == 1 ? .found(fitting[best].book) : .likely(fitting[best].book)
        }
        let left: [(book: Item, fit: BookName.Fit)] = try fitting.enumerated().filter { number, candidate in
            guard candidate.fit != .whole else { return true }
            return try counts[safe: number] != .some(0) && !taken.contains(candidate.book.id)
                && !isKnownByOtherID(candidate.book, than: notes.book)
        }.map(\.element)
        let best: [(book: Item, fit: BookName.Fit)] = left.filter { $0.fit == left.first?.fit }
        guard best.count == 1, left.count == 1 || best[0].fit == .whole else { return .none(fitting.map(\.book)) }
        return best[0].fit == .byTitleAlone ? .likely(best[0].book) : .found(best[0].book)
    }

    /// A device that finds no title in a file calls the book by the file's name.
    private func candidates(filedAs name: ImportedNotes.Book) throws -> [Item] {
        guard name.authors.isEmpty else { return [] }
        if byFileName == nil {
            var all: [UInt64: [Int]] = [:]
            try library.database.forEach("SELECT item, path FROM file JOIN book USING (item)") {
                all[Self.key(ofStem: Path($0.text(1)).stem), default: []].append($0.int(0))
            }
            byFileName = all
        }
        let stems: [String] = [name.title] + (name.devicePath.map { [$0.stem] } ?? [])
        let ids: [Int] = stems.map(Self.key).filter { $0 != QuickHash.empty }.flatMap { byFileName?[$0] ?? [] }
        return try library.items(ids.uniqued().prefix(Self.mostCandidates))
    }

    private func isKnownByOtherID(_ book: Item, than name: ImportedNotes.Book) throws -> Bool {
        try name.koreaderID != nil && name.authors.isEmpty
            && library.origins(of: book.id).contains { $0.origin.isKOReaderID }
    }

    private func book(withKOReaderID id: String) throws -> Item? {
        if let known = try library.book(withKOReaderID: id) { return known }
        guard !hasKOReaderIDs else { return nil }
        hasKOReaderIDs = true
        try library.workOutKOReaderIDs()
        return try library.book(withKOReaderID: id)
    }

    private static func hash(of path: Path) throws -> String? {
        try? Failure.catching { try Digest.of(file: path) }.get()
    }

    private static func key(ofStem stem: String) -> UInt64 {
        stem.utf8.reduce(QuickHash.empty) { hash, byte in
            byte.isASCIILetterOrDigit || byte >= 0x80 ? QuickHash.adding(hash, byte.lowercased) : hash
        }
    }
}
