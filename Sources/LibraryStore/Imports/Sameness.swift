import Database
import Model
import Support
import TextTools

/// Finding what the library already has.
extension Library {
    /// A bound on look-alikes, so that a file of identical entries takes no longer than any other.
    private static let mostCandidates: Int = 50

    package func book(withHash hash: String) throws -> Item? {
        try items(database.ints("SELECT item FROM file JOIN book USING (item) WHERE hash = \(hash) LIMIT 1")).first
    }

    package func items(withContentOf item: Item) throws -> [Item] {
        try items(withContentOf: item, key: item.contentKey)
    }

    /// - Parameter key: Its `contentKey`.
    func items(withContentOf item: Item, key: String?) throws -> [Item] {
        if item.book?.otherFiles.isEmpty == false {
            let hashes = item.files.compactMap(\.hash)
            return try hashes.flatMap { try candidates("SELECT item FROM file WHERE hash = \($0)") }.uniqued(by: \.id)
        }
        guard let key else { return [] }
        let matches: SQL =
            switch item.kind {
            case .book: "file WHERE hash"
            case .song: item.song?.lyrics.text.isEmpty == true ? "file WHERE fingerprint" : "lyrics WHERE fingerprint"
            case .station: "station WHERE url"
            case .video: "video WHERE url"
            }
        let found = try candidates("SELECT item FROM \(matches) = \(key)")
        guard item.kind == .song, found.count == Self.mostCandidates else { return found }
        // Many songs have the same words, such as `[Instrumental]`.
        let titled = try candidates(
            "SELECT id FROM item INDEXED BY item_by_title WHERE title_key = \(item.title.folded)")
        return titled.filter { $0.contentKey == key } + found
    }

    /// Books with the same title and authors whose files and details do not show another edition.
    /// - Parameter key: Its `workKey`.
    func copies(ofWork item: Item, key: String) throws -> [Item] {
        guard let book = item.book else { return [] }
        let file: SQL = book.file?.hash == nil ? "1" : "has_hash = 0"
        return try candidates("SELECT item FROM book WHERE work_key = \(key) AND \(file)").filter {
            try !item.isOther(than: withoutPrinted($0), isFromOneList: false)
        }
    }

    /// Books with the same title and authors that have no inspected file of this format.
    func books(ofWork item: Item, lacking format: FileFormat) throws -> [Item] {
        let key = item.workKey
        return try candidates("SELECT item FROM book WHERE work_key = \(key) AND has_hash = 0")
            + candidates(
                """
                SELECT item FROM (
                    SELECT item FROM book WHERE work_key = \(key) AND has_hash = 1 LIMIT \(Self.mostCandidates)) AS alike
                WHERE NOT EXISTS (
                    SELECT 1 FROM file WHERE item = alike.item AND format = \(format.name) AND hash IS NOT NULL)
                """)
    }

    /// Books that have a file of this name in this folder, in another format, or a copy of such a file.
    func books(beside path: Path) throws -> [Item] {
        let stem = path.bookStem
        let start = folder.stored(path.parent.appending(stem))
        let range: SQL = "path > \(start + ".") AND path < \(start + "/")"
        return try database.rows(
            "SELECT path FROM file WHERE \(range) UNION SELECT path FROM file_stamp WHERE \(range)"
        ) { folder.path(stored: $0.text(0)) }
        .filter { $0 != path && $0.bookStem == stem && $0.parent == path.parent }
        .flatMap { sibling -> [Item] in
            let hash = try sibling.status.flatMap { try knownHash(of: sibling, status: $0) }
            return try books(at: sibling) + (hash.flatMap(book(withHash:)).map { [$0] } ?? [])
        }
    }

    func booksByISBN() throws -> [String: [Int]] {
        var books: [String: [Int]] = [:]
        try database.forEach("SELECT item, value FROM field WHERE name = 'isbn'") { row in
            if let key = Item.key(ofISBN: row.text(1)) { books[key, default: []].append(row.int(0)) }
        }
        return books
    }

    /// The book that has this file, by its content or else by its path.
    func holder(of file: ItemFile) throws -> Item? {
        try file.hash.flatMap(book(withHash:)) ?? books(at: file.path).first
    }

    func books(at path: Path) throws -> [Item] {
        try candidates("SELECT item FROM file JOIN book USING (item) WHERE path = \(folder.stored(path))")
    }

    private func candidates(_ sql: SQL) throws -> [Item] {
        let ids = try database.ints("\(sql) LIMIT \(Self.mostCandidates)")
        return ids.isEmpty ? [] : try items(ids, withLyrics: true)
    }
}
