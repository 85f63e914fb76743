import Database
import Model
import Support
import TextTools

/// Finds the book that an entry of a bibliography is about.
///
/// Such entries are often parts of one volume, which share its file, its DOI and even a title such as `Introduction`.
struct EntryMatching {
    private static let mostCompared: Int = 50

    let library: Library
    /// The entry's book, validated.
    let item: Item
    let entry: BibliographyEntry
    let key: String?

    /// - Parameters:
    ///   - known: The book that the same file had under this key before.
    ///   - isFree: Whether no other entry of the file has named a book. What it has under two keys stays two.
    func book(known: Item?, where isFree: (Item) -> Bool) throws -> Item? {
        if let keyed = try byKey(where: isFree) { return keyed }
        // The key may have been given to another work since.
        if let known, mayBeCorrected(known) { return known }
        if let twin = try entry.twin.flatMap(library.recall).flatMap({ try library.item($0.id) }), isFree(twin) {
            return twin
        }
        for search in [byFile, byDOI, byISBN, byTitle] {
            if let found = try search().first(where: { $0.kind == .book && isFree($0) }) { return found }
        }
        return nil
    }

    /// Two bibliographies may well have one key for two works.
    private func byKey(where isFree: (Item) -> Bool) throws -> Item? {
        for row in try key.map(library.rows(ofKey:)) ?? [] {
            guard let book = try row.holder.flatMap(library.item) else { continue }
            let wasCalledSo: Bool = row.works.contains(item.workKey)
            if wasCalledSo && row.item != book.id { return book }
            if let work = entry.editedWork, row.works.contains(work), isFree(book) { return book }
            let stated: Item = try library.withoutPrinted(book).withoutEditedDetails
            let isAlike: Bool = wasCalledSo || (hasTitle(of: book) && !hasOtherAuthors(than: book))
            // Another file may give a reprint's year, but one file that has two years means two editions.
            let telling: [String] = Self.placeDetails + ["doi"] + (isFree(book) ? [] : ["year"])
            if isAlike && !differs(from: stated, in: telling) && !item.isOtherEdition(than: stated) { return book }
        }
        return nil
    }

    private func mayBeCorrected(_ book: Item) -> Bool {
        if differs(from: book.withoutEditedDetails, in: ["doi"]) { return item.isTitled(like: book) }
        if book.editedFields.contains(.title) || item.isTitled(like: book) || shares("doi", with: book) { return true }
        let words: Set<String> = Set(Words.of(item.title))
        let theirs: Set<String> = Set(Words.of(book.title))
        let common: Int = words.intersection(theirs).count
        // A mended word leaves most of a title as it was, or else most of its letters.
        return 3 * common >= 2 * max(words.count, theirs.count) || item.files.contains(where: book.files.contains)
            || Spelling.nearest(to: item.title.folded, among: [book.title.folded]) != nil
    }

    private func byFile() throws -> [Item] {
        try (library.items(withContentOf: item) + item.files.flatMap { try library.books(at: $0.path) }).filter {
            book in
            if item.isTitled(like: book) { return !isOtherPart(than: book) }
            // A title that was guessed from the file says nothing, unless it is that of the whole volume.
            return try library.isUnlisted(book) ? !isPart(of: book) : !item.isPart && !book.isPart
        }
    }

    private func byDOI() throws -> [Item] {
        try books(withDetail: "doi").filter { book in
            if item.isTitled(like: book) { return !isOtherPart(than: book) }
            if try library.withoutPrinted(book).details["doi"] == nil {
                return book.seemsTitled(after: book.files.map(\.path))
            }
            return !item.isPart && !book.isPart
        }
    }

    private func byISBN() throws -> [Item] {
        guard !item.isPart, item.isbnKey != nil else { return [] }
        return try books(withDetail: "isbn").filter { book in
            guard !book.isPart, !item.isOtherVolume(than: book), !item.isOtherEdition(than: book) else { return false }
            return try library.withoutPrinted(book).isbnKey == nil
                ? item.hasMainTitle(of: book) : !item.isUnrelated(to: book)
        }
    }

    private func byTitle() throws -> [Item] {
        let titled: [Item] = try [item.title, item.titleWithSubtitle].uniqued().flatMap {
            try books("SELECT id FROM item INDEXED BY item_by_title WHERE title_key = \($0.folded) AND kind = 'book'")
        }
        return try (books("SELECT item FROM book WHERE work_key = \(item.workKey)") + titled).filter { book in
            guard item.creators.isEmpty == book.creators.isEmpty, !hasOtherAuthors(than: book),
                !differs(from: book, in: Self.placeDetails),
                try !item.isOther(than: library.withoutPrinted(book), isFromOneList: false)
            else { return false }
            // The year of a file or a catalogue may be that of a reprint. A bibliography gives the edition's.
            let isCited: Bool = try library.origins(of: book.id).contains {
                $0.origin.source == BibliographyEntry.source
            }
            if isCited && (item.isPart != book.isPart || differs(from: book, in: ["type"])) { return false }
            return !(isCited || item.details["type"] != nil) || !differs(from: book, in: ["year"])
        }
    }

    /// What says where an article or a chapter stands. A journal's name is too often cut short.
    private static let placeDetails: [String] = ["volume", "issue", "page_range", "chapter", "published_in"]

    private func books(withDetail name: String) throws -> [Item] {
        guard let value = item.details[name] else { return [] }
        return try books("SELECT item FROM field WHERE name = \(name) AND key = \(Library.key(ofField: name, value))")
    }

    private func books(_ sql: SQL) throws -> [Item] {
        let ids: [Int] = try library.database.ints("\(sql) LIMIT \(Self.mostCompared)")
        return ids.isEmpty ? [] : try library.items(ids)
    }

    private func hasTitle(of book: Item) -> Bool {
        item.hasMainTitle(of: book) || Words.of(item.titleWithSubtitle) == Words.of(book.titleWithSubtitle)
    }

    /// Programs cut given names to initials, and long lists to their first names.
    private func hasOtherAuthors(than book: Item) -> Bool {
        guard let mine = item.creators.first.map(Words.of), let theirs = book.creators.first.map(Words.of),
            item.workKey != book.workKey
        else { return false }
        let (shorter, longer) = mine.count <= theirs.count ? (mine, theirs) : (theirs, mine)
        let isSame: Bool = shorter.allSatisfy { word in
            longer.contains { $0 == word || (min($0.count, word.count) == 1 && $0.first == word.first) }
        }
        return !isSame || !shorter.contains { longer.contains($0) && $0.utf8.count > 1 }
    }

    private func isOtherPart(than book: Item) -> Bool {
        differs(from: book.withoutEditedDetails, in: ["page_range", "chapter"])
    }

    private func isPart(of book: Item) -> Bool {
        item.details["published_in"].map { Item(title: $0, content: .blank(.book)).isTitled(like: book) } == true
    }

    private func differs(from book: Item, in names: [String]) -> Bool {
        names.contains { item.details[$0] != nil && book.details[$0] != nil && !shares($0, with: book) }
    }

    private func shares(_ name: String, with book: Item) -> Bool {
        guard let mine = item.details[name], let theirs = book.details[name] else { return false }
        if name == "doi" {
            return FieldType.storedKey(ofDetail: name, mine) == FieldType.storedKey(ofDetail: name, theirs)
        }
        let (one, other) = (Set(Words.of(mine)), Set(Words.of(theirs)))
        return one.isSubset(of: other) || other.isSubset(of: one)
    }
}

extension Item {
    /// Whether it is a chapter or a paper in a volume.
    fileprivate var isPart: Bool { ["chapter", "paper"].contains(details["type"]) }

    fileprivate var titleWithSubtitle: String { title + (details["subtitle"].map { ": " + $0 } ?? "") }
}
