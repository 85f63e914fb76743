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
        guard let key = item.contentKey else { return [] }
        let matches: SQL =
            switch item.kind {
            case .book: "file WHERE hash"
            case .song: item.song?.lyrics.text.isEmpty == true ? "file WHERE hash" : "lyrics WHERE fingerprint"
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
    func copies(ofWork item: Item) throws -> [Item] {
        guard let book = item.book else { return [] }
        let file: SQL = book.file?.hash == nil ? "1" : "has_hash = 0"
        return try candidates("SELECT item FROM book WHERE work_key = \(item.workKey) AND \(file)").filter {
            !item.isOther(than: $0, isFromOneList: false)
        }
    }

    func books(at path: Path) throws -> [Item] {
        try candidates("SELECT item FROM file JOIN book USING (item) WHERE path = \(folder.stored(path))")
    }

    private func candidates(_ sql: SQL) throws -> [Item] {
        let ids = try database.ints("\(sql) LIMIT \(Self.mostCandidates)")
        return ids.isEmpty ? [] : try items(ids, withLyrics: true)
    }
}
