import Database
import Model
import Support
import TextTools

/// An edit may reach every item of a library, so what many items share is worked out and written once.
extension Library {
    /// As `edit` for each item, in one undo step. If any is refused, none changes.
    /// - Returns: The items as they are now, in the order given, and the ids of those that changed.
    package func edit(all ids: [Int], _ change: (inout Item) throws -> Void) throws -> (
        items: [Item], changed: Set<Int>
    ) {
        try withLargeCache {
            try step { () throws -> (items: [Item], changed: Set<Int>) in
                // In the order of their ids, which is the only one that FTS5 takes quickly.
                var edited: [Item] = try withSmallCache { try items(ids.uniqued().sorted(), withLyrics: true) }
                let changed: Set<Int> = try apply(change, to: &edited)
                return (edited.inOrder(of: ids), changed)
            } describedAs: { result in
                "edit \(Self.name(result.items.filter { result.changed.contains($0.id) }))"
            }
        }
    }

    /// The kinds that are among the items.
    package func kinds(of ids: [Int]) throws -> [Kind] {
        try database.rows("SELECT DISTINCT kind FROM item WHERE id IN (SELECT value FROM \(each: ids))") {
            Kind(rawValue: $0.text(0))
        }.compactMap(\.self)
    }

    /// Whether every id is that of an item of these kinds.
    package func has(_ ids: [Int], asKinds kinds: [Kind]) throws -> Bool {
        try database.int(
            """
            SELECT count(*) FROM \(each: ids.sorted()) AS wanted CROSS JOIN item ON item.id = wanted.value
            WHERE \(Self.condition(kinds: kinds))
            """) == ids.count
    }

    private func apply(_ change: (inout Item) throws -> Void, to edited: inout [Item]) throws -> Set<Int> {
        var details: DetailChanges = DetailChanges()
        let labels: LabelChanges = LabelChanges(in: self)
        var marks: [String?: [Int]] = [:]
        var others: [(old: Item, new: Item)] = []
        var changed: Set<Int> = []
        for index in edited.indices {
            try Cancellation.check()
            let old: Item = edited[index]
            var given: Item = old
            try change(&given)
            guard given.differsOnlyInDetailsAndLabels(from: old), try labels.take(from: given, into: &edited[index])
            else {
                others.append((old, try given.asEdit(of: old)))
                continue
            }
            details.take(from: given, into: &edited[index])
            let item: Item = edited[index]
            guard item != old else { continue }
            changed.insert(old.id)
            if item.editedFields != old.editedFields || item.editedDetails != old.editedDetails {
                marks[item.editMarks, default: []].append(old.id)
            }
        }
        try write(details)
        for (marks, ids) in marks { try setEditMarks(marks, of: ids) }
        try labels.write()
        guard !others.isEmpty else { return changed }
        try rewrite(others)
        // A name takes the spelling that the library has for it, so only the stored item tells whether it changed.
        let stored: [Item] = try items(edited.map(\.id), withLyrics: true)
        for (before, after) in zip(edited, stored) where before != after { changed.insert(after.id) }
        edited = stored
        return changed
    }

    private func rewrite(_ pairs: [(old: Item, new: Item)]) throws {
        try unindex(loaded: pairs.map(\.old))
        labelCache.ids = [:]
        defer { labelCache.ids = nil }
        var respelt: Set<[String]> = []
        for (old, new) in pairs {
            try Cancellation.check()
            try store(edit: new, of: old)
            for (role, name) in new.labels(sharedWith: old) where respelt.insert([role.rawValue, name]).inserted {
                try respell(role, as: name)
            }
        }
    }

    private func write(_ changes: DetailChanges) throws {
        for (detail, ids) in changes.values {
            if detail.name == "language" { haveFilesChanged = true }
            guard let value = detail.value else {
                try database.run(
                    "DELETE FROM field WHERE name = \(detail.name) AND item IN (SELECT value FROM \(each: ids))")
                continue
            }
            try database.run(
                """
                INSERT INTO field (item, name, value, key)
                SELECT value, \(detail.name), \(value), \(Self.key(ofField: detail.name, value)) FROM \(each: ids)
                WHERE true ON CONFLICT DO UPDATE SET value = excluded.value, key = excluded.key
                """)
        }
    }
}

/// Changes to details alone, with the ids of the items that share each.
private struct DetailChanges {
    struct Detail: Hashable {
        let name: String
        let value: String?
    }

    private(set) var values: [Detail: [Int]] = [:]

    /// Tidies the details that differ and marks them as edited.
    mutating func take(from given: Item, into item: inout Item) {
        for typed in given.details(differingFrom: item) {
            guard let name = typed.singleLine.nonEmpty else { continue }
            let value: String? = given.details[typed]?.tidyLines.nonEmpty
            guard value != item.details[name] else { continue }
            item.details[name] = value
            item.editedDetails.insert(name)
            values[Detail(name: name, value: value), default: []].append(item.id)
        }
    }
}
