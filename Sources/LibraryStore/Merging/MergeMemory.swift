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

    /// Its sources now lead to the first item, and are marked so that they only fill its blanks.
    func moveOrigins(of other: Item, to first: Item) throws {
        let paths: [Path] = (other.files.map(\.path) + other.spareFiles).filter {
            !first.files.map(\.path).contains($0)
        }
        let names: [Origin] = try origins(of: other.id).map(\.origin).filter { $0.source != Origin.mergedSource }
        // What it had kept in an earlier merge is absorbed now, and its earlier marks may name the first's own files.
        let marks: SQL = "item = \(other.id) AND source = \(Origin.mergedSource)"
        try database.run("DELETE FROM origin WHERE \(marks) AND instr(key, \(Origin.absorbedKeyStart)) = 1")
        try database.run(
            """
            UPDATE OR REPLACE origin SET key = substr(key, \(Origin.keptKeyStart.count + 1))
            WHERE \(marks) AND instr(key, \(Origin.keptKeyStart)) = 1
            """)
        try database.run("UPDATE origin SET item = \(first.id) WHERE item = \(other.id)")
        for name in names + paths.map(Origin.file) { try markAsAbsorbed(name, by: first.id) }
    }

    /// Whether a draft is of something that was merged into the item. A source that has moved gets its mark here.
    /// - Parameter isFirstMeeting: Whether the item has never been known by `origin`.
    func recognise(_ draft: Draft, named origin: Origin?, asAbsorbedBy id: Int, isFirstMeeting: Bool) throws -> Bool {
        func leadsHere(_ mark: Origin) throws -> Bool { try recall(mark)?.id == id }
        let name: Origin? = origin ?? draft.item.mainFile.map { .file($0.path) }
        if let name, try leadsHere(name.absorbed) { return true }
        // An export that was made after the merge speaks for the whole item.
        let isWhole: Bool = draft.history?.origins.contains { $0.origin.source == Origin.mergedSource } == true
        guard isFirstMeeting, !isWhole, try Origin.merged(draft.item).contains(where: leadsHere),
            try !Origin.kept(draft.item).contains(where: leadsHere)
        else { return false }
        if let name, origin != nil { try markAsAbsorbed(name, by: id) }
        return true
    }

    /// For a file that is known by its path alone, and has been found at a new one.
    func moveAbsorbedMarks(from old: Item, to item: Item) throws {
        for file in item.files {
            guard let before = old.file(ofFormat: file.format)?.path, before != file.path else { continue }
            try moveAbsorbedMark(from: .file(before), to: .file(file.path))
        }
    }

    func moveAbsorbedMark(from old: Origin, to new: Origin) throws {
        try database.run(
            """
            UPDATE OR REPLACE origin SET key = \(new.absorbed.key)
            WHERE source = \(Origin.mergedSource) AND key = \(old.absorbed.key)
            """)
    }

    private func markAsAbsorbed(_ name: Origin, by id: Int) throws {
        try remember(OriginRecord(origin: name.absorbed, digest: "", tags: []), for: id, isNew: false)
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
        for origin in Origin.merged(alone) + Origin.kept(alone) + [.file(file.path), .file(file.path).absorbed] {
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
