import Database
import Model
import Support
import TextTools

/// What is remembered of a merge, for imports and for tidying.
extension Library {
    func rememberAsMerged(_ members: [Item], into item: Item) throws {
        var origins: [Origin] = members.dropFirst().flatMap(Origin.merged)
        origins += (item.station?.mirrors ?? []).map(Origin.merged(address:))
        if let first = members.first {
            origins += Origin.kept(first)
            // Its file may have given way to a better one, or may yet change places with a spare.
            if !item.spareFiles.isEmpty || first.files.contains(where: { !item.files.contains($0) }) {
                origins += Origin.merged(first)
            }
        }
        for origin in origins {
            try remember(OriginRecord(origin: origin, digest: "", tags: []), for: item.id, isNew: false)
        }
        // Two halves of a split book that are one again have nothing to keep apart.
        for file in item.files {
            try database.run(
                """
                DELETE FROM origin
                WHERE item = \(item.id) AND source = \(Origin.splitFileSource) AND digest = \(file.format.name)
                """)
        }
    }

    func hasMergedItems() throws -> Bool {
        try database.int("SELECT 1 FROM origin WHERE source = \(Origin.mergedSource) LIMIT 1") != nil
    }

    func isMerged(_ id: Int) throws -> Bool {
        try database.int("SELECT 1 FROM origin WHERE item = \(id) AND +source = \(Origin.mergedSource) LIMIT 1") != nil
    }

    /// For a file that is a book of its own again.
    func forgetAsMerged(_ file: ItemFile, from id: Int) throws {
        let alone: Item = Item(title: "", content: .book(Book(file: file)))
        for origin in Origin.merged(alone) + Origin.kept(alone) + [.file(file.path)] {
            try database.run(
                "DELETE FROM origin WHERE item = \(id) AND source = \(origin.source) AND key = \(origin.key)")
        }
    }

    /// The item that has taken in one like this.
    func item(thatAbsorbed draft: Item, isExported: Bool) throws -> Item? {
        for origin in Origin.merged(draft) + (isExported ? Origin.kept(draft) : []) {
            if let found = try recall(origin).flatMap({ try item($0.id) }), found.kind == draft.kind { return found }
        }
        return nil
    }

    /// Those that a merge gave it, and that no single source can therefore take away.
    func mergedMirrors(of item: Item) throws -> [String] {
        try (item.station?.mirrors ?? []).filter { try recall(.merged(address: $0))?.id == item.id }
    }

    /// The files and covers for which a merge had no room.
    package func filesSetAside() throws -> [Path] {
        try database.rows(
            "SELECT value FROM field WHERE name IN (\(Combination.filesDetail), \(Combination.coversDetail))"
        ) { $0.text(0) }
        .flatMap { $0.split(separator: "\n") }.map { Path(String($0)) }
    }
}
