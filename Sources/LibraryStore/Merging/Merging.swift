import Database
import Model
import Support
import TextTools

/// What a merge made, and what it had to put elsewhere.
package struct MergedItems: Sendable {
    package let item: Item
    /// As they were. They are gone now.
    package let absorbed: [Item]
    package let leftovers: [Combination.Leftover]
    /// The bookmarks that were made of places, because a file has only one.
    package let markedPlaceCount: Int
    /// Whether a place or a note may have been made in another file than the one that it is in now.
    package let mayHaveShiftedPages: Bool
    /// The lists whose queries gave the id of an absorbed item, and now give that of `item`.
    package let lists: [String]
}

/// Making several items one, in a way that no import takes back.
extension Library {
    package func merge(_ others: [Int], into id: Int) throws -> MergedItems {
        try catchUp()
        return try step {
            let first: Item = try existingItem(id)
            let absorbed: [Item] = try others.uniqued().filter { $0 != id }.map(existingItem)
            var combination: Combination = Combination(first)
            var markedPlaceCount: Int = 0
            var contested: Set<FileFormat> = []
            var mayHaveShiftedPages: Bool = false
            for other in absorbed {
                try Self.check(other, canJoin: first)
                contested.formUnion(combination.take(other))
            }
            let item: Item = try combination.item.validated()
            for member in [first] + absorbed {
                let lost: [FileFormat] = contested.filter { member.file(ofFormat: $0) != item.file(ofFormat: $0) }
                if try lost.contains(where: { try hasReading(in: $0, of: member.id) }) { mayHaveShiftedPages = true }
            }
            let readings: [FileReading] = try ([first] + absorbed).flatMap { member in
                try member.files.filter { contested.contains($0.format) }.map { try reading(in: $0, of: member.id) }
            }
            try demotePlaces(of: [first] + absorbed, pastTheEndOf: item, in: contested)
            try update(first, to: item)
            for other in absorbed {
                markedPlaceCount += try movePlaces(of: other, to: item)
                try moveNotesAndLists(of: other.id, to: id)
                try moveOrigins(of: other, to: first)
                try moveCitationKeys(of: other, to: id)
            }
            try delete(absorbed.map(\.id))
            try rememberAsMerged([first] + absorbed, into: item)
            for reading in readings { try remember(reading, for: id) }
            let lists: [String] = try rewriteQueries { query in
                query.replacingIDs { old in absorbed.contains { $0.id == old } ? id : old }
            }
            return MergedItems(
                item: try existingItem(id), absorbed: absorbed, leftovers: combination.leftovers,
                markedPlaceCount: markedPlaceCount, mayHaveShiftedPages: mayHaveShiftedPages, lists: lists)
        } describedAs: {
            "merge \(Self.name($0.absorbed)) into \($0.item.title.quoted)"
        }
    }

    private static func check(_ other: Item, canJoin first: Item) throws(Failure) {
        guard other.kind != first.kind else { return }
        throw Failure(
            .invalid, "merge \(other.title.quoted) into \(first.title.quoted)",
            because: "item \(other.id) is a \(other.kind), and item \(first.id) is a \(first.kind)",
            remedy: "Name items of one kind. `duplicates` lists those that look alike.")
    }

    private func hasReading(in format: FileFormat, of id: Int) throws -> Bool {
        let rows: SQL = "item = \(id) AND format = \(format.name)"
        return try database.int("SELECT 1 FROM place WHERE \(rows) UNION ALL SELECT 1 FROM annotation WHERE \(rows)")
            != nil
    }

    /// A place on a page that the remaining file lacks counts as the earliest.
    private func demotePlaces(of members: [Item], pastTheEndOf item: Item, in formats: Set<FileFormat>) throws {
        for file in item.files where formats.contains(file.format) {
            try database.run(
                """
                UPDATE place SET turn = 0 WHERE item IN (SELECT value FROM \(each: members.map(\.id)))
                AND format = \(file.format.name) AND part > \(file.pageCount)
                """)
        }
    }

    /// Of two places in one format the later stays. Returns how many of the earlier became bookmarks.
    private func movePlaces(of other: Item, to item: Item) throws -> Int {
        let earlier: [Locator] = try database.rows(
            """
            SELECT place.format, place.part, place.start, place.fraction FROM place JOIN place AS rival USING (format)
            WHERE place.item IN (\(item.id), \(other.id)) AND rival.item IN (\(item.id), \(other.id))
                AND (place.turn, rival.item = \(other.id)) < (rival.turn, place.item = \(other.id))
                AND (place.part, place.start) != (rival.part, rival.start)
            """
        ) { $0.locator(0) }
        for locator in earlier {
            try insert(Annotation(Place(book: item.id, at: locator), note: FileReading.noteOfPlace))
        }
        try database.run(
            """
            INSERT OR REPLACE INTO place (item, format, part, start, fraction, turn, time)
            SELECT \(item.id), format, part, start, fraction, turn, time FROM place AS moved WHERE item = \(other.id)
                AND NOT EXISTS (
                    SELECT 1 FROM place WHERE item = \(item.id) AND format = moved.format AND turn > moved.turn)
            """)
        return earlier.count
    }

    /// A note that both have stays once. In a list that has both, the first keeps its position.
    private func moveNotesAndLists(of other: Int, to id: Int) throws {
        try foldImportedNotes(of: other, into: id)
        try database.run(
            """
            UPDATE annotation AS moved SET item = \(id) WHERE item = \(other) AND NOT EXISTS (
                SELECT 1 FROM annotation WHERE item = \(id)
                    AND (part, start, device_location, format, passage, note, colour) IS (moved.part, moved.start,
                        moved.device_location, moved.format, moved.passage, moved.note, moved.colour)
                    AND (part > 0 OR (fraction, device_label) IS (moved.fraction, moved.device_label)))
            """)
        try database.run(
            """
            INSERT OR IGNORE INTO list_item (list, item, position)
            SELECT list, \(id), position FROM list_item WHERE item = \(other)
            """)
        try moveImportedMemberships(of: other, to: id)
    }
}
