import Database
import Model
import Support
import TextTools

/// Saves looking the same labels up for every item of a long listing or import.
struct LabelCache {
    /// The database's `revision` at which `names` were read.
    var revision: [Int] = []
    var names: [Int: (isTag: Bool, name: String)] = [:]
    /// Valid only inside one import's transaction, and nil outside.
    var ids: [LabelRole: [String: Int]]?
}

/// Tags, authors, artists and channels are all labels: one row for each name, whatever its case and accents
/// and however its initials are typed.
///
/// A label is never deleted, and adding one is no part of a step. Steps are undone out of turn when a watched folder
/// has worked in between, and each must still find the labels that it names.
extension Library {
    /// Each label of the matching items once, A to Z.
    package func labels(_ role: LabelRole, matching query: Query = Query()) throws -> [LabelCount] {
        let ids: [Int] = query.isEmpty ? [] : try ids(in: matches(of: query, kinds: Kind.allCases), by: "id")
        let sql: SQL =
            query.isEmpty
            ? """
            SELECT name, (SELECT count(*) FROM item_label WHERE item_label.label = label.id) FROM label
            WHERE role = \(role.rawValue) ORDER BY sort_key
            """
            : """
            SELECT name, count(*) FROM \(each: ids) AS wanted CROSS JOIN item_label ON item_label.item = wanted.value
            CROSS JOIN label ON label.id = item_label.label
            WHERE role = \(role.rawValue) GROUP BY label.id ORDER BY label.sort_key
            """
        return try database.rows(sql) { LabelCount(name: $0.text(0), count: $0.int(1)) }.filter { $0.count > 0 }
    }

    package func labelNames(_ role: LabelRole, startingWith prefix: String, limit: Int) throws -> [String] {
        var starts: [SQL] = [prefix.folded, role.key(of: prefix)].uniqued().map {
            "key >= \($0) AND key < \($0 + "\u{10FFFF}")"
        }
        // People think of an author by the surname.
        if role == .author { starts.append("instr(key, \(" " + prefix.folded))") }
        return try database.rows(
            """
            SELECT name FROM label WHERE role = \(role.rawValue) AND \(SQL.any(starts))
            AND \(Self.isLabelUsed) ORDER BY key LIMIT \(limit)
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

    /// Reads those that are not known yet in one go.
    func cacheLabels(_ ids: some Sequence<Int>) throws {
        var lacking: IDSet = IDSet()
        for id in ids where labelCache.names.index(forKey: id) == nil { lacking.insert(id) }
        guard !lacking.isEmpty else { return }
        try database.forEach(
            """
            SELECT label.id, role = 'tag', name FROM \(each: lacking.sorted()) AS wanted
            CROSS JOIN label ON label.id = wanted.value
            """
        ) { labelCache.names[$0.int(0)] = ($0.bool(1), $0.text(2)) }
    }

    func refreshLabelCache() throws {
        let revision = try database.revision
        if revision != labelCache.revision {
            labelCache.revision = revision
            labelCache.names = [:]
        }
    }

    /// The item's creators and tags, in order. A name that another item has keeps its spelling.
    func labelIDs(of item: Item) throws -> [Int] {
        let role = LabelRole(creatorOf: item.kind)
        return try item.creators.map { try labelID(role, $0) } + item.tags.map { try labelID(.tag, $0) }
    }

    func link(_ labels: [Int], to id: Int) throws {
        for (position, label) in labels.enumerated() {
            try database.run(
                "INSERT OR IGNORE INTO item_label (item, label, position) VALUES (\(id), \(label), \(position))")
            labelUses?[label, default: 0] += database.changedRowCount
        }
    }

    func unlinkLabels(from id: Int) throws {
        let counted: [Int] =
            labelUses == nil ? [] : try database.ints("SELECT label FROM item_label WHERE item = \(id)")
        for label in counted { labelUses?[label, default: 0] -= 1 }
        try database.run("DELETE FROM item_label WHERE item = \(id)")
    }

    /// Makes `name` the spelling of its label, for every item that has it.
    func respell(_ role: LabelRole, as name: String) throws {
        try database.run(
            """
            UPDATE label SET name = \(name), sort_key = \(SortKey.of(name: name))
            WHERE role = \(role.rawValue) AND key = \(role.key(of: name))
            """)
    }

    func labelID(_ role: LabelRole, _ name: String) throws -> Int {
        if let id = labelCache.ids?[role]?[name] { return id }
        let id = try storedLabelID(role, name)
        labelCache.ids?[role, default: [:]][name] = id
        return id
    }

    private func storedLabelID(_ role: LabelRole, _ name: String) throws -> Int {
        let key = role.key(of: name)
        let known = try database.row(
            "SELECT id, name != \(name) FROM label WHERE role = \(role.rawValue) AND key = \(key)"
        ) { (id: $0.int(0), isSpeltOtherwise: $0.bool(1)) }
        if let known {
            if known.isSpeltOtherwise, try !isUsed(label: known.id) { try respell(role, as: name) }
            return known.id
        }
        try unrecorded {
            try database.run(
                """
                INSERT INTO label (role, name, key, sort_key)
                VALUES (\(role.rawValue), \(name), \(key), \(SortKey.of(name: name)))
                """)
        }
        return database.lastInsertedID
    }

    private func isUsed(label id: Int) throws -> Bool {
        if let labelUses { return labelUses[id, default: 0] > 0 }
        return try database.int("SELECT 1 FROM item_label WHERE label = \(id) LIMIT 1") != nil
    }

    /// For the row `label`.
    static let isLabelUsed: SQL = "EXISTS (SELECT 1 FROM item_label WHERE item_label.label = label.id)"
}
