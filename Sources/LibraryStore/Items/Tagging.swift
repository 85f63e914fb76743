import Database
import Model
import Support
import TextTools

/// Tagging may reach every item of a library, so it writes only the links that change, and no other row of the item.
extension Library {
    /// What `Opinion.tags` does to one item, for many. A tag that is both removed and added takes the added spelling.
    package func retag(_ ids: [Int], adding added: [String], removing removed: [String]) throws -> [Item] {
        try withLargeCache {
            try step {
                // In the order of their ids, which is the only one that FTS5 takes quickly.
                var tagged = try withSmallCache { try items(ids.uniqued().sorted()) }
                try changeTags(of: &tagged, adding: added, removing: removed)
                return tagged.inOrder(of: ids)
            } describedAs: {
                "tag \(Self.name($0))"
            }
        }
    }

    private func changeTags(of items: inout [Item], adding: [String], removing: [String]) throws {
        guard let first = items.first, var sample = try item(first.id) else { return }
        sample.tags = adding
        sample = try sample.validated()
        let addedIDs = Array(try labelIDs(of: sample).suffix(sample.tags.count))
        let removedKeys = Set(removing.flatMap(Item.split(tags:)).map(\.folded))
        for tag in sample.tags where removedKeys.contains(tag.folded) { try respell(.tag, as: tag) }
        try refreshLabelCache()
        let added = try addedIDs.map { try label($0).name }
        var keys: [String: String] = [:]
        func key(_ tag: String) -> String {
            if let known = keys[tag] { return known }
            keys[tag] = tag.folded
            return tag.folded
        }
        var gaining = [[Int]](repeating: [], count: added.count)
        var edited: [Int] = []
        var retagged: [LabelChange] = []
        for index in items.indices {
            let id = items[index].id
            let old = items[index].tags
            let oldKeys = old.map(key)
            var tags = zip(old, oldKeys).filter { !removedKeys.contains($1) }.map(\.0)
            let new = added.indices.filter { removedKeys.contains(key(added[$0])) || !oldKeys.contains(key(added[$0])) }
            tags += new.map { added[$0] }
            guard tags != old else { continue }
            items[index].tags = tags
            // Only the count can be wrong by now, and this says so.
            if tags.count > Item.listLimit { _ = try items[index].validated() }
            for key in oldKeys where removedKeys.contains(key) { try unlink(tagWithKey: key, from: id) }
            for position in new { gaining[position].append(id) }
            retagged.append(LabelChange(item: items[index], oldTags: old, oldCreators: items[index].creators))
            let isOnlyReordered = tags.count == old.count && Set(tags) == Set(old)
            if !isOnlyReordered && items[index].editedFields.insert(.tags).inserted { edited.append(id) }
        }
        try replaceLabelWords(of: retagged) {
            for (label, ids) in zip(addedIDs, gaining) { try append(label, to: ids) }
            try database.run(
                """
                INSERT INTO edit_mark (item, edited) SELECT value, 'tags' FROM \(each: edited)
                WHERE true ON CONFLICT DO UPDATE SET edited = edited || ' tags'
                """)
        }
    }

    private func unlink(tagWithKey key: String, from id: Int) throws {
        try database.run(
            "DELETE FROM item_label WHERE item = \(id) AND label = (SELECT id FROM label WHERE role = 'tag' AND key = \(key))"
        )
    }

    private func append(_ label: Int, to ids: [Int]) throws {
        try database.run(
            """
            INSERT OR IGNORE INTO item_label (item, label, position)
            SELECT value, \(label), (SELECT coalesce(max(position) + 1, 0) FROM item_label WHERE item = value)
            FROM \(each: ids)
            """)
    }
}
