import Database
import Model
import TextTools

/// Saves looking the same labels up for every item of a long listing or import.
struct LabelCache {
    /// The database's `revision` at which `names` were read.
    var revision: [Int] = []
    var names: [Int: (isTag: Bool, name: String)] = [:]
    /// Valid only inside one import's transaction, and nil outside.
    var ids: [LabelRole: [String: Int]]?
}

/// Tags, authors, artists and channels are all labels: one row for each name, whatever its case and accents.
extension Library {
    /// Each label of the matching items once, A to Z.
    package func labels(_ role: LabelRole, matching query: Query = Query()) throws -> [LabelCount] {
        let sql: SQL =
            query.isEmpty
            ? """
            SELECT name, (SELECT count(*) FROM item_label WHERE item_label.label = label.id) FROM label
            WHERE role = \(role.rawValue) ORDER BY sort_key
            """
            : """
            SELECT name, count(*) FROM item CROSS JOIN item_label ON item_label.item = item.id
            CROSS JOIN label ON label.id = item_label.label
            WHERE role = \(role.rawValue) AND \(query.condition) GROUP BY label.id ORDER BY label.sort_key
            """
        return try database.rows(sql) { LabelCount(name: $0.text(0), count: $0.int(1)) }
    }

    package func labelNames(_ role: LabelRole, startingWith prefix: String, limit: Int) throws -> [String] {
        let key = prefix.folded
        return try database.rows(
            """
            SELECT name FROM label WHERE role = \(role.rawValue) AND key >= \(key) AND key < \(key + "\u{10FFFF}")
            ORDER BY key LIMIT \(limit)
            """
        ) { $0.text(0) }
    }

    /// Call `refreshLabelCache` first, inside the same transaction.
    func label(_ id: Int) throws -> (isTag: Bool, name: String) {
        if let known = labelCache.names[id] { return known }
        let label =
            try database.row("SELECT role = 'tag', name FROM label WHERE id = \(id)") { ($0.bool(0), $0.text(1)) } ?? (
                true, ""
            )
        labelCache.names[id] = label
        return label
    }

    func refreshLabelCache() throws {
        let revision = try database.revision
        if revision != labelCache.revision {
            labelCache.revision = revision
            labelCache.names = [:]
        }
    }

    /// Gives an item that has no labels those of `item`. A name that the library knows keeps its spelling.
    func link(labelsOf item: Item) throws {
        let role = LabelRole(creatorOf: item.kind)
        let labels = item.creators.map { (role, $0) } + item.tags.map { (LabelRole.tag, $0) }
        for (position, (role, name)) in labels.enumerated() {
            let label = try labelID(role, name)
            try database.run("INSERT OR IGNORE INTO item_label VALUES (\(item.id), \(label), \(position))")
        }
    }

    /// Runs `change`, and then drops those of the items' labels that no item has any more.
    func droppingUnusedLabels(of ids: [Int], _ change: () throws -> Void) throws {
        let labels = try database.ints(
            "SELECT DISTINCT label FROM item_label WHERE item IN (SELECT value FROM \(each: ids))")
        try change()
        try database.run(
            """
            DELETE FROM label WHERE id IN (SELECT value FROM \(each: labels))
            AND NOT EXISTS (SELECT 1 FROM item_label WHERE item_label.label = label.id)
            """)
        if database.changedRowCount > 0 { labelCache.ids?.removeAll() }
    }

    /// Makes `name` the spelling of its label, for every item that has it.
    func respell(_ role: LabelRole, as name: String) throws {
        try database.run(
            """
            UPDATE label SET name = \(name), sort_key = \(SortKey.of(name: name))
            WHERE role = \(role.rawValue) AND key = \(name.folded)
            """)
    }

    private func labelID(_ role: LabelRole, _ name: String) throws -> Int {
        if let id = labelCache.ids?[role]?[name] { return id }
        let id = try storedLabelID(role, name)
        labelCache.ids?[role, default: [:]][name] = id
        return id
    }

    private func storedLabelID(_ role: LabelRole, _ name: String) throws -> Int {
        let key = name.folded
        if let id = try database.int("SELECT id FROM label WHERE role = \(role.rawValue) AND key = \(key)") {
            return id
        }
        try database.run(
            "INSERT INTO label VALUES (NULL, \(role.rawValue), \(name), \(key), \(SortKey.of(name: name)))")
        return database.lastInsertedID
    }
}
