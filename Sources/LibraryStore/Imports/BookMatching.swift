import Model
import Support

/// Finds the book that a draft belongs to when neither its content nor its path is known.
final class BookMatching {
    private static let mostCompared: Int = 50

    private let library: Library
    /// Read when it is first needed, since no index has it.
    private var booksByISBN: [String: [Int]]?

    init(library: Library) { self.library = library }

    /// The likeliest first: by the file's name, by ISBN, and then by title, authors and language.
    func first(for item: Item, _ draft: Draft, where isFree: (Item) throws -> Bool) throws -> Item? {
        guard let file = item.book?.file, file.hash != nil else {
            // A list's entry is about the file that gives its ISBN, however it words the title.
            let described: [Item] = try withISBN(of: item, draft).filter {
                try $0.mainFile?.hash != nil || library.isUnlisted($0)
            }
            return try Self.meant(by: item, among: described).first { try library.isUnlisted($0) && isFree($0) }
        }
        let formats = item.files.map(\.format)
        if let path = draft.clues?.path,
            let named = try library.books(beside: path).first(where: { try hasRoom($0, for: formats) && isFree($0) })
        {
            return named
        }
        // The files that share its name will follow it.
        let isOpen: (Item) throws -> Bool = { [self] other in
            try hasRoom(other, for: formats)
                && draft.clues?.siblings.allSatisfy { other.file(ofFormat: $0)?.hash == nil } != false
        }
        let numbered: [Item] = try Self.meant(by: item, among: withISBN(of: item, draft))
        if let found = try numbered.first(where: { try isOpen($0) && isFree($0) }) { return found }
        let stated: Item = item.without(details: draft.clues?.printedDetails ?? [])
        let alike = try library.books(ofWork: item, lacking: file.format).filter { book in
            let other: Item = try library.withoutPrinted(book)
            return try isOpen(book) && isFree(book) && isSameWork(stated, draft, as: other)
                && !Self.awaitsItsISBN(stated, or: other, draft.clues)
        }
        guard let language = draft.language else {
            let languages = Set(alike.compactMap(\.language))
            let isUnsure = languages.count > 1 || draft.clues?.hasTranslations == true
            return alike.first { !isUnsure || $0.language == nil }
        }
        return alike.first { $0.language == language }
            ?? alike.first { $0.language == nil && draft.clues?.hasTranslations != true }
    }

    func noteKept(_ item: Item) {
        guard booksByISBN != nil, let key = item.isbnKey, let known = booksByISBN?[key, default: []],
            known.count < Self.mostCompared, !known.contains(item.id)
        else { return }
        booksByISBN?[key] = known + [item.id]
    }

    private func withISBN(of item: Item, _ draft: Draft) throws -> [Item] {
        guard let key = item.isbnKey else { return [] }
        if booksByISBN == nil { booksByISBN = try library.booksByISBN() }
        guard let ids = booksByISBN?[key] else { return [] }
        let isPrinted: Bool = draft.clues?.printedDetails.contains("isbn") == true
        return try library.items(ids.prefix(Self.mostCompared)).filter { other in
            guard other.kind == .book, other.isbnKey == key else { return false }
            if try !isPrinted && library.withoutPrinted(other).isbnKey != nil { return true }
            // A file that says nothing else of itself cannot contradict the book that waits for it.
            let isNameless: Bool = other.files.isEmpty && Self.hasOnlyItsFileName(item, draft)
            // A translation may print the number of its original, and a sequel advertise the first book's.
            return (isNameless || item.hasMainTitle(of: other))
                && Set([draft.language, other.language].compactMap(\.self)).count < 2
        }
    }

    /// Of the books with its ISBN, those with its title and authors, or else the only one that it can be.
    private static func meant(by item: Item, among books: [Item]) -> [Item] {
        guard !books.isEmpty else { return [] }
        let key: String = item.workKey
        if let same = books.filter({ $0.workKey == key }).nonEmpty { return same }
        let possible: [Item] = books.filter { other in
            // Two files can be split again, but an entry would overwrite what the file says.
            let areFiles: Bool = item.mainFile?.hash != nil && other.mainFile?.hash != nil
            return !item.isOtherVolume(than: other) && (areFiles || !item.isUnrelated(to: other))
        }
        return possible.count == 1 ? possible : []
    }

    /// Whether joining the two would take the place of a file of this import that has the ISBN of one of them.
    private static func awaitsItsISBN(_ item: Item, or other: Item, _ clues: FileClues?) -> Bool {
        guard let clues, item.isbnKey != other.isbnKey else { return false }
        return [(item, other), (other, item)].contains { waiting, rival in
            let coming: Set<FileFormat> = waiting.isbnKey.flatMap { clues.formatsByISBN[$0] } ?? []
            return rival.files.contains { $0.hash != nil && coming.contains($0.format) }
        }
    }

    /// Two files of one format are two editions. One that is only a path in a list gives way.
    private func hasRoom(_ book: Item, for formats: [FileFormat]) throws -> Bool {
        let isEdited = book.editedFields.contains(.file)
        let isTaken = formats.compactMap(book.file(ofFormat:)).contains {
            $0.hash != nil || isEdited || ($0.format != .pdf && $0.path.exists)
        }
        return try !isTaken && (!isEdited || library.barredFormats(of: book.id).isDisjoint(with: formats))
    }

    private static func hasOnlyItsFileName(_ item: Item, _ draft: Draft) -> Bool {
        guard let clues = draft.clues else { return false }
        return (item.creators.isEmpty && clues.isTitleFromName)
            || item.seemsTitled(after: clues.path.map { [$0] } ?? [])
    }

    private func isSameWork(_ item: Item, _ draft: Draft, as other: Item) -> Bool {
        let bothHaveFiles = other.mainFile?.hash != nil
        guard draft.isGuessed || bothHaveFiles else { return !item.isOther(than: other, isFromOneList: false) }
        if item.isOtherEdition(than: other) { return false }
        // Many a folder has a `notes.pdf` or a `book.epub`.
        let isOnlyName = Self.hasOnlyItsFileName(item, draft) || item.seemsTitled(after: other.files.map(\.path))
        return !(bothHaveFiles && draft.isGuessed && isOnlyName)
    }
}
