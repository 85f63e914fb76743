import Database
import Model
import Support
import TextTools

/// What a command did to a list.
package struct ListChange {
    /// Nil if the list is new.
    package let before: ItemList?
    package let after: ItemList
    /// The items that were added, removed or moved.
    package let changed: [Int]
}

/// The rules of lists. Each change is one undo step.
extension Library {
    /// Puts those that it lacks at the end, and makes the list if there is none.
    package func add(_ ids: [Int], toList name: String) throws -> ListChange {
        try step {
            let before: ItemList? = try list(named: name)
            let members: [Int] = try before?.chosenIDs(to: "add to") ?? []
            let all: [Int] = (members + ids).uniqued()
            return try change(before, named: name, to: .chosen(all), changed: Array(all.dropFirst(members.count)))
        } describedAs: {
            "add \(mention($0.changed)) to the list \($0.after.name.quoted)"
        }
    }

    /// The list stays, even if it is left empty.
    package func remove(_ ids: [Int], fromList name: String) throws -> ListChange {
        try step {
            let before: ItemList = try existingList(name, to: "remove from the list \(name.quoted)")
            let members: [Int] = try before.chosenIDs(to: "remove from")
            let leaving: Set<Int> = Set(ids)
            if leaving.isDisjoint(with: members) { throw absent(ids, from: before, to: "remove") }
            return try change(
                before, named: name, to: .chosen(members.filter { !leaving.contains($0) }),
                changed: members.filter(leaving.contains))
        } describedAs: {
            "remove \(mention($0.changed)) from the list \($0.after.name.quoted)"
        }
    }

    /// - Parameter position: Counted from 1.
    package func move(_ id: Int, inList name: String, to position: Int) throws -> ListChange {
        try step {
            let before: ItemList = try existingList(name, to: "reorder the list \(name.quoted)")
            var members: [Int] = try before.chosenIDs(to: "reorder")
            guard let index = members.firstIndex(of: id) else { throw absent([id], from: before, to: "move") }
            guard position >= 1, position <= members.count else {
                throw Failure(
                    .usage, "move \(mention([id])) to position \(position)",
                    because: "the list \(before.name.quoted) has \(members.count.counted("item"))",
                    remedy: "Give a position from 1 to \(members.count).")
            }
            members.insert(members.remove(at: index), at: position - 1)
            return try change(before, named: name, to: .chosen(members), changed: [id])
        } describedAs: {
            "move \(mention($0.changed)) in the list \($0.after.name.quoted)"
        }
    }

    /// Makes a list that follows the query, or gives one a new query. Chosen members are never replaced.
    package func save(_ query: SavedQuery, asList name: String) throws -> ListChange {
        let action: String = "save the list \(name.quoted)"
        return try step {
            let before: ItemList? = try list(named: name)
            if let before, case .chosen(let ids) = before.members, !ids.isEmpty {
                throw Failure(
                    .duplicate, action, because: "it holds \(ids.count.counted("item")) that you chose",
                    remedy: "Give another name, or first use `list delete \(before.typedName)`.")
            }
            if try leads(query, toList: name.singleLine.folded) {
                throw Failure(
                    .invalid, action, because: "its query would depend on the list itself",
                    remedy: "Give it another name, or leave that term out.")
            }
            let change: ListChange = try change(before, named: name, to: .matching(query.text), changed: [])
            // One that cannot be worked out is not kept.
            _ = try members(of: change.after)
            return change
        } describedAs: {
            "save the list \($0.after.name.quoted)"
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
        try database.run(
            """
            INSERT INTO list (name, key, query) VALUES (\(name), \(name.folded), \(list.members.queryText))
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

    /// Inside a step. Returns the names of the lists that changed.
    func rewriteQueries(_ rewritten: (SavedQuery) -> SavedQuery) throws -> [String] {
        try savedQueries().compactMap { name, query in
            let new: SavedQuery = rewritten(query)
            guard new != query else { return nil }
            try put(ItemList(name: name, members: .matching(new.text)))
            return name
        }
    }

    private func leads(_ query: SavedQuery, toList key: String) throws -> Bool {
        let queries: [String: SavedQuery] = Dictionary(try savedQueries().map { ($0.name.folded, $0.query) }) { $1 }
        var seen: Set<String> = []
        var waiting: [String] = query.listKeys
        while let next = waiting.popLast() {
            if seen.insert(next).inserted { waiting += queries[next]?.listKeys ?? [] }
        }
        return seen.contains(key)
    }

    private func change(_ before: ItemList?, named name: String, to members: ItemList.Members, changed: [Int]) throws
        -> ListChange
    {
        let after: ItemList = ItemList(name: before?.name ?? name.singleLine, members: members)
        try put(after)
        return ListChange(before: before, after: after, changed: changed)
    }

    private func mention(_ ids: [Int]) -> String {
        (ids.count == 1 ? try? items(ids).first?.title.quoted : nil) ?? ids.count.counted("item")
    }

    private func absent(_ ids: [Int], from list: ItemList, to verb: String) -> Failure {
        Failure(
            .notFound, "\(verb) \(mention(ids))",
            because: "\(ids.count == 1 ? "it is not" : "none of them is") in the list \(list.name.quoted)",
            remedy: "`list \(list.typedName)` shows its items, each with its id after its position.")
    }
}

extension ItemList {
    /// Its name as one word of a command.
    package var typedName: String { ShellWords.quoted(name) }

    /// - Parameter verb: What is to be done to the list, for the refusal if it follows a query.
    package func chosenIDs(to verb: String) throws(Failure) -> [Int] {
        switch members {
        case .chosen(let ids): return ids
        case .matching(let text):
            throw Failure(
                .invalid, "\(verb) the list \(name.quoted)", because: "it follows the query \(text.quoted)",
                remedy: "Change that with `list save \(typedName) QUERY`, "
                    + "or copy its items to a list of your own with `list add NAME list:\(typedName) --all`.")
        }
    }
}
