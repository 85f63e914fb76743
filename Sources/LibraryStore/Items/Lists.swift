import Database
import Model
import Support
import TextTools

/// Lists and their members.
extension Library {
    /// A to Z.
    package func lists() throws -> [ItemList] {
        try storedLists(where: "1").sorted {
            SortKey.of(title: $0.name).lexicographicallyPrecedes(SortKey.of(title: $1.name))
        }
    }

    package func list(named name: String) throws -> ItemList? {
        try storedLists(where: "key = \(name.singleLine.folded)").first
    }

    package func existingList(_ name: String, to action: String) throws -> ItemList {
        if let list = try list(named: name) { return list }
        throw try unknown(name, as: .list, to: action)
    }

    /// In the user's order. A list that follows a query goes by kind and title, or by series or album if it asks for one.
    package func members(of list: ItemList) throws -> [Int] {
        switch list.members {
        case .chosen(let ids): return ids
        case .matching(let text):
            let query: Query = try SavedQuery(text: text).query()
            var listing: Listing = Listing(Kind.allCases, matching: query, by: .ungrouped)
            listing.sortField = query.terms.filter { !$0.isNegated }.lazy.compactMap { $0.test.sequence }.first
            return try snapshot {
                let matches: Matches = try matches(of: query, kinds: Kind.allCases)
                return try order(of: listing, among: matches).arranged(ids(in: matches, by: "kind, sort_key, id"))
            }
        }
    }

    /// The matches in the order of the first list that the query names, and otherwise oldest first.
    package func idsInListOrder(matching query: Query, kinds: [Kind]) throws -> [Int] {
        let ids: [Int] = try ids(matching: query, kinds: kinds).sorted()
        for term in query.terms where !term.isNegated {
            guard case .list(let key) = term.test, let list = try list(named: key) else { continue }
            return try (members(of: list).filter(IDSet(ids).contains) + ids).uniqued()
        }
        return ids
    }

    /// The names of the lists that have the item, A to Z.
    package func lists(holding id: Int) throws -> [String] {
        try snapshot {
            var names: [String] = try database.rows(
                "SELECT name FROM list_item CROSS JOIN list ON list.id = list_item.list WHERE item = \(id)"
            ) { $0.text(0) }
            for (name, saved) in try savedQueries() {
                do {
                    let matches: Matches = try matches(of: saved.query(), kinds: Kind.allCases)
                    guard matches.admits(id) else { continue }
                    let isOfKind: SQL =
                        "SELECT 1 FROM item WHERE id = \(id) AND \(Self.condition(kinds: matches.kinds))"
                    if try database.int(isOfKind) != nil { names.append(name) }
                } catch let failure as Failure where failure.kind == .limit {
                    // `lists` reports a query that cannot be worked out.
                }
            }
            return names.ordered(by: SortKey.of(title:))
        }
    }

    /// Those that follow a query.
    package func savedQueries() throws -> [(name: String, query: SavedQuery)] {
        try database.rows("SELECT name, query FROM list WHERE query NOT NULL ORDER BY key") {
            ($0.text(0), SavedQuery(text: $0.text(1)))
        }
    }

    private func storedLists(where condition: SQL) throws -> [ItemList] {
        try snapshot {
            try database.rows("SELECT id, name, query FROM list WHERE \(condition)") { row -> ItemList in
                if let query = row.optionalText(2) { return ItemList(name: row.text(1), members: .matching(query)) }
                let chosen: [Int] = try database.ints(
                    "SELECT item FROM list_item WHERE list = \(row.int(0)) ORDER BY position")
                return ItemList(name: row.text(1), members: .chosen(chosen))
            }
        }
    }
}

extension Query.Test {
    /// The field that it asks about, if that has an order of its own.
    var sequence: String? {
        switch self {
        case .field(let name, _), .has(let name): ["series", "album"].contains(name) ? name : nil
        case .either(let tests): tests.first?.sequence
        default: nil
        }
    }
}

extension ItemList.Members {
    /// Nil if they follow a query.
    var ids: [Int]? { if case .chosen(let ids) = self { ids } else { nil } }

    /// Nil if they are chosen.
    var queryText: String? { if case .matching(let text) = self { text } else { nil } }
}
