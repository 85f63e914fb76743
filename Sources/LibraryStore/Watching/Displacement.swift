import Model
import Support
import TextTools

/// What becomes of a book when another is saved over its file in a watched folder.
///
/// It keeps the file's hash, under a name that no file has. So it is missing, and follows the file if that turns up.
struct Displacement {
    /// Two books seldom have the same number of pages, if it is at least this.
    private static let tellingPageCount: Int = 20

    private let library: Library
    private let folders: [WatchedFolder]

    init(library: Library) throws {
        self.library = library
        folders = try library.watchedFolders()
    }

    /// The books that have the path of this new file, and are not the book in it.
    func strangers(to incoming: Item) throws -> [Item] {
        guard let file = incoming.book?.file, let hash = file.hash, folders.contains(where: { $0.holds(file.path) }),
            let former = try books(at: file.path, without: hash).nonEmpty, try library.book(withHash: hash) == nil
        else { return [] }
        return try former.filter { try isStranger($0, to: incoming, in: file) }
    }

    /// Those that have other content at this path.
    func books(at path: Path, without hash: String) throws -> [Item] {
        try library.books(at: path).filter { $0.files.contains { $0.path == path && $0.hash ?? hash != hash } }
    }

    /// Returns what to tell the user.
    func displace(_ old: Item, from path: Path) throws -> String {
        var book: Item = old
        for var file in old.files where file.path == path {
            let ending: String = String(path.name.dropFirst(path.bookStem.count))
            var stem: String = path.bookStem
            repeat {
                stem += " (replaced)"
                file.path = path.parent.appending(stem + ending)
            } while file.path.exists
            book.put(file)
        }
        try library.update(old, to: book)
        return "\(path.abbreviated.singleLine) now holds another book. Book \(old.id), \(old.title.quoted), is kept, "
            + "with that file missing. If the two are one, `merge` joins them."
    }

    /// The old file's own word counts too, since an edit, a list or a look-up may have renamed its book.
    private func isStranger(_ old: Item, to incoming: Item, in file: ItemFile) throws -> Bool {
        guard let before = old.files.first(where: { $0.path == file.path }) else { return false }
        let said: Item? = try library.selfDescription(of: before)
        let names: [Item] = [old] + (said.map { [$0] } ?? [])
        if names.contains(where: { Self.areTitledAlike(incoming, $0) }) { return false }
        if let isbn = incoming.isbnKey, isbn == old.isbnKey { return false }
        let hasOtherAuthors: Bool =
            names.contains { !$0.creators.isEmpty }
            && names.allSatisfy { $0.creators.isEmpty || incoming.isUnrelated(to: $0) }
        // A text that is being written changes its first line and its length.
        guard file.pageCount == before.pageCount else { return hasOtherAuthors || !file.format.isDocument }
        let isNamedByFile: Bool =
            try said != nil || (!old.editedFields.contains(.title) && library.isKnownOnlyFromFiles(old.id))
        return hasOtherAuthors && isNamedByFile && file.pageCount ?? 0 < Self.tellingPageCount
    }

    private static func areTitledAlike(_ one: Item, _ other: Item) -> Bool {
        let mine: Set<String> = Set(Words.of(one.title).filter { $0.utf8.count > 2 })
        let theirs: Set<String> = Set(Words.of(other.title).filter { $0.utf8.count > 2 })
        return one.isTitled(like: other) || mine.intersection(theirs).count * 2 > min(mine.count, theirs.count)
    }
}
