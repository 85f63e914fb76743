import Database
import Model
import Support
import TextTools

/// What the user has removed, so that a watched folder does not bring it back.
///
/// It is asked only about a draft that matches no item, so an undo or an import need not clear it.
extension Library {
    func rememberAsRemoved(_ ids: [Int]) throws {
        try database.run(
            """
            INSERT OR IGNORE INTO removed_origin (source, key)
            SELECT source, key FROM origin WHERE item IN (SELECT value FROM \(each: ids))
            """)
        let listed: Set<Int> = Set(
            try database.ints(
                "SELECT item FROM origin WHERE +source = 'list' AND item IN (SELECT value FROM \(each: ids))"))
        try forEachItem(ids, withLyrics: true) { item in
            let entry: Origin? = listed.contains(item.id) ? .entryOfAnyList(item) : nil
            for origin in Origin.traces(leftBy: item) + (entry.map { [$0] } ?? []) { try rememberAsRemoved(origin) }
            if let track = Self.trace(ofRemovedTrack: item) { try rememberAsRemoved(track) }
            for file in item.files where item.kind == .book && file.hash != nil {
                try rememberAsRemoved(.place(of: file, holding: selfDescription(of: file) ?? item))
            }
        }
    }

    /// Whether the book's file is that of a removed book, saved again. It then stays out under any name.
    func keepsOut(resaved book: Item) throws -> Bool {
        guard let file = book.book?.file, let hash = file.hash, try wasRemoved(.place(of: file, holding: book)) else {
            return false
        }
        try rememberAsRemoved(.content(hash: hash))
        return true
    }

    private func rememberAsRemoved(_ origin: Origin) throws {
        try database.run("INSERT OR IGNORE INTO removed_origin (source, key) VALUES (\(origin.source), \(origin.key))")
    }

    func hasRemovedOrigins() throws -> Bool { try database.int("SELECT 1 FROM removed_origin LIMIT 1") != nil }

    func wasRemoved(_ origin: Origin) throws -> Bool {
        try database.int("SELECT 1 FROM removed_origin WHERE source = \(origin.source) AND key = \(origin.key)") != nil
    }
}

extension Origin {
    /// A file by its path, title and authors, which a viewer's save leaves as they are.
    fileprivate static func place(of file: ItemFile, holding book: Item) -> Origin {
        // One `scan.pdf` after another has the same title, and no author.
        let credits: [String] = book.creators.isEmpty ? ["\(file.pageCount ?? 0)"] : book.creators.flatMap(Words.of)
        let words: String = (Words.of(book.title) + credits).joined(separator: " ")
        return Origin(source: "place", key: String(Digest.of("\(file.path.text)\n\(words)").prefix(24)))
    }
}
