import Database
import Model
import Support
import TextTools

/// Tagging may reach every item of a library, so it writes only the links that change, and no other row of the item.
extension Library {
    /// A tag that is both removed and added takes the added spelling.
    package func retag(_ ids: [Int], adding added: [String], removing removed: [String]) throws -> [Item] {
        try withLargeCache {
            try step {
                let tagged = try changeTags(of: ids, adding: added, removing: removed)
                return ids.compactMap { tagged[$0] }
            } describedAs: {
                "tag \(Self.name($0))"
            }
        }
    }

    /// Returns the items as they are then, by their ids.
    private func changeTags(of ids: [Int], adding: [String], removing: [String]) throws -> [Int: Item] {
        guard var sample = try items(ids.prefix(1), withLyrics: true).first else { return [:] }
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
        var changed: [Int] = []
        var tagged: [Int: Item] = Dictionary(minimumCapacity: ids.count)
        // In the order of their ids, which is the only one that FTS5 takes quickly.
        try forEachItem(ids.uniqued().sorted()) { old in
            let kept = old.tags.filter { !removedKeys.contains(key($0)) }
            let keptKeys = Set(kept.map(key))
            let new = added.indices.filter { !keptKeys.contains(key(added[$0])) }
            var item = old
            item.tags = kept + new.map { added[$0] }
            defer { tagged[item.id] = item }
            guard item.tags != old.tags else { return }
            // Only the count can be wrong by now, and this says so.
            if item.tags.count > Item.listLimit { _ = try item.validated() }
            for tag in old.tags where removedKeys.contains(key(tag)) { try unlink(tagWithKey: key(tag), from: old.id) }
            try append(new.map { addedIDs[$0] }, to: old.id)
            try replaceWords(of: old, withThoseOf: item)
            let isOnlyReordered = item.tags.count == old.tags.count && Set(item.tags) == Set(old.tags)
            if !isOnlyReordered && item.editedFields.insert(.tags).inserted { changed.append(old.id) }
        }
        try database.run(
            """
            UPDATE item SET edited = ltrim(coalesce(edited, '') || ' tags')
            WHERE id IN (SELECT value FROM \(each: changed))
            """)
        return tagged
    }

    private func unlink(tagWithKey key: String, from id: Int) throws {
        try database.run(
            "DELETE FROM item_label WHERE item = \(id) AND label = (SELECT id FROM label WHERE role = 'tag' AND key = \(key))"
        )
    }

    private func append(_ labels: [Int], to id: Int) throws {
        guard !labels.isEmpty else { return }
        let first = try database.int("SELECT max(position) + 1 FROM item_label WHERE item = \(id)") ?? 0
        try link(labels, to: id, from: first)
    }
}
