import Database
import Model
import Support
import TextTools

/// Keeps the keys of labels in step with the rules that make them.
extension Library {
    /// Labels whose keys have become equal are made one: the items of one go to the other, and it stays behind unused.
    /// - Returns: Each name that was given up, with the one that stands for it.
    @discardableResult
    func refreshLabelKeys(where condition: SQL) throws -> [(old: String, new: String)] {
        let labels = try database.rows("SELECT id, role, name, key FROM label WHERE \(condition) ORDER BY id") {
            (id: $0.int(0), role: LabelRole(rawValue: $0.text(1)) ?? .tag, name: $0.text(2), key: $0.text(3))
        }
        var merged: [(old: String, new: String)] = []
        for (id, role, name, oldKey) in labels {
            let key = role.key(of: name)
            let holder =
                try key == oldKey
                ? nil
                : database.row(
                    "SELECT id, name, \(Self.isLabelUsed) FROM label WHERE role = \(role.rawValue) AND key = \(key)"
                ) { (id: $0.int(0), name: $0.text(1), isUsed: $0.bool(2)) }
            guard let holder, role.key(of: holder.name) == key else {
                try database.run(
                    "UPDATE OR IGNORE label SET key = \(key), sort_key = \(SortKey.of(name: name)) WHERE id = \(id)")
                continue
            }
            guard try database.int("SELECT 1 FROM item_label WHERE label = \(id) LIMIT 1") != nil else { continue }
            try moveItems(from: id, to: holder.id)
            if holder.isUsed { merged.append((name, holder.name)) } else { try respell(role, as: name) }
        }
        return merged
    }

    private func moveItems(from old: Int, to new: Int) throws {
        // Only the words of an item that has both change.
        try unindex(
            database.ints(
                """
                SELECT item FROM item_label AS one WHERE label = \(old)
                AND EXISTS (SELECT 1 FROM item_label WHERE item = one.item AND label = \(new))
                """))
        try database.run("UPDATE OR IGNORE item_label SET label = \(new) WHERE label = \(old)")
        try database.run("DELETE FROM item_label WHERE label = \(old)")
    }
}
