import Database
import Model
import Support
import TextTools

/// What exports said of lists and renamings, so that importing one again applies only what has changed in it.
extension Library {
    /// A digest, since an address may hold a password.
    static func key(ofExport source: String) -> String { String(Digest.of(source).prefix(24)) }

    /// By export. Members have the ids of this library, and a query is as the export had it.
    func importedLists(named name: String) throws -> [String: ItemList.Members] {
        let key: String = name.folded
        var lists: [String: ItemList.Members] = [:]
        let rows: [(export: String, query: String?)] = try database.rows(
            "SELECT export, query FROM imported_list WHERE key = \(key)"
        ) { ($0.text(0), $0.optionalText(1)) }
        for (export, query) in rows {
            let chosen: [Int] = try database.ints(
                "SELECT item FROM imported_list_item WHERE key = \(key) AND export = \(export) ORDER BY position")
            lists[export] = query.map { .matching($0) } ?? .chosen(chosen)
        }
        return lists
    }

    func rememberAsImported(_ list: ItemList, from export: String) throws {
        let key: String = list.name.folded
        try database.run(
            """
            INSERT INTO imported_list (export, key, query) VALUES (\(export), \(key), \(list.members.queryText))
            ON CONFLICT (key, export) DO UPDATE SET query = excluded.query
            """)
        try database.run("DELETE FROM imported_list_item WHERE key = \(key) AND export = \(export)")
        guard case .chosen(let ids) = list.members else { return }
        try database.run(
            """
            INSERT INTO imported_list_item (export, key, item, position) SELECT \(export), \(key), item.id, wanted.key
            FROM \(each: ids.uniqued()) AS wanted CROSS JOIN item ON item.id = wanted.value
            """)
    }

    func moveImportedMemberships(of other: Int, to id: Int) throws {
        try database.run(
            """
            INSERT OR IGNORE INTO imported_list_item (export, key, item, position)
            SELECT export, key, \(id), position FROM imported_list_item WHERE item = \(other)
            """)
    }

    /// The new names that exports gave for its old one, by export.
    func importedSuccessors(like renaming: Renaming) throws -> [String: String] {
        let rows: [(String, String)] = try database.rows(
            """
            SELECT export, new_name FROM imported_renaming
            WHERE field = \(renaming.subject.rawValue) AND old_name = \(renaming.old)
            """
        ) { ($0.text(0), $0.text(1)) }
        return Dictionary(rows) { first, _ in first }
    }

    func rememberAsImported(_ renaming: Renaming, from export: String) throws {
        try database.run(
            """
            INSERT OR REPLACE INTO imported_renaming (export, field, old_name, new_name)
            VALUES (\(export), \(renaming.subject.rawValue), \(renaming.old), \(renaming.new))
            """)
    }
}
