import Database
import Model
import Support
import TextTools

extension Library {
    /// A to Z.
    package func lists() throws -> [ItemList] {
        try snapshot {
            let rows = try database.rows("SELECT id, name, query FROM list") {
                (id: $0.int(0), name: $0.text(1), query: $0.optionalText(2))
            }
            return try rows.map { id, name, query in
                let chosen = try database.ints("SELECT item FROM list_item WHERE list = \(id) ORDER BY position")
                return ItemList(name: name, members: query.map { .matching($0) } ?? .chosen(chosen))
            }.sorted { SortKey.of(title: $0.name).lexicographicallyPrecedes(SortKey.of(title: $1.name)) }
        }
    }

    /// Makes the list, or replaces the one of that name. An item stands in a list once.
    package func save(_ list: ItemList) throws {
        try step {
            try put(list)
        } describedAs: {
            "change the list \(list.name.quoted)"
        }
    }

    /// As `save`, inside a step.
    func put(_ list: ItemList) throws {
        let name = list.name.singleLine
        if let fault = Renaming.Subject.list.fault(inName: name) {
            throw Failure(.invalid, "keep the list", because: fault, remedy: "Give it another.")
        }
        let query: String? = if case .matching(let text) = list.members { text } else { nil }
        try database.run(
            """
            INSERT INTO list (name, key, query) VALUES (\(name), \(name.folded), \(query))
            ON CONFLICT (key) DO UPDATE SET query = excluded.query
            """)
        let id = try database.int("SELECT id FROM list WHERE key = \(name.folded)")
        try database.run("DELETE FROM list_item WHERE list = \(id)")
        guard case .chosen(let ids) = list.members else { return }
        try database.run(
            """
            INSERT INTO list_item (list, item, position) SELECT \(id), item.id, wanted.key
            FROM \(each: ids.uniqued()) AS wanted CROSS JOIN item ON item.id = wanted.value
            """)
    }

    /// Its items stay in the library.
    package func deleteList(named name: String) throws {
        try step {
            try database.run("DELETE FROM list WHERE key = \(name.singleLine.folded)")
        } describedAs: {
            "delete the list \(name.quoted)"
        }
    }
}
