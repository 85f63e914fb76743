import LibraryStore
import Model
import Support
import TextTools

/// A list with its members as they are now. The items are loaded as they are asked for.
package struct ListContents {
    package let name: String
    /// Nil if its members are chosen.
    package let query: String?
    package let ids: [Int]
    let library: Library

    init(_ list: ItemList, in library: Library) throws {
        name = list.name
        query = list.query
        ids = try library.members(of: list)
        self.library = library
    }

    /// In order. Songs come without their lyrics.
    package func forEachItem(_ body: (Item) throws -> Void) throws { try library.forEachItem(ids, body) }

    /// The page at which each unfinished book was left, by its id.
    package func savedPages() throws -> [Int: Int] { try library.savedPagesOfUnfinished() }

    /// What may be wrong with its query, for when that finds nothing.
    package func advice() throws -> String? {
        try query.flatMap { try library.advice(on: SavedQuery(text: $0).query()) }
    }
}

package struct ListSummary {
    package let name: String
    /// Nil if its query cannot be worked out.
    package let count: Int?
    package let query: String?
}

package struct ChangedList {
    package let contents: ListContents
    package let isNew: Bool
    /// The query that it followed until now.
    package let formerQuery: String?
    /// How many items were added, removed or moved.
    package let count: Int
    /// Those items, if they are few.
    package let items: [Item]
}

/// Reading lists, playlists and saved queries. Each change is one undo step.
package struct ListUseCases {
    private static let mostNamed: Int = 10

    let session: Session

    /// A to Z.
    package func all() throws -> [ListSummary] {
        let library: Library = try session.library
        return try library.lists().map { list in
            var count: Int?
            do { count = try library.members(of: list).count } catch let failure as Failure where failure.kind == .limit
            {
                session.operation.report(.warning(failure))
            }
            return ListSummary(name: list.name, count: count, query: list.query)
        }
    }

    /// A to Z. Every saved query is run for it.
    package func names(holding item: Item) throws -> [String] {
        item.id == 0 ? [] : try session.library.lists(holding: item.id)
    }

    package func exists(_ name: String) throws -> Bool { try session.library.list(named: name) != nil }

    package func isOrderedByHand(_ name: String) throws -> Bool {
        try session.library.savedQueries().allSatisfy { $0.0.folded != name.folded }
    }

    package func contents(of name: String) throws -> ListContents {
        let library: Library = try session.library
        return try ListContents(library.existingList(name, to: "show the list \(name.quoted)"), in: library)
    }

    package func add(_ selection: Selection, to name: String) throws -> ChangedList {
        let library: Library = try session.library
        // A refusal comes before any question about the items.
        _ = try library.list(named: name)?.chosenIDs(to: "add to")
        let ids: [Int] = try ItemPicker(selection, in: session).ids()
        let change: ListChange = try library.add(ids, toList: name)
        if !change.changed.isEmpty { notice(ids.count - change.changed.count, "in the list already") }
        return try result(of: change)
    }

    package func remove(_ selection: Selection, from name: String) throws -> ChangedList {
        let ids: [Int] = try picker(selection, within: name, to: "remove from").ids()
        let change: ListChange = try session.library.remove(ids, fromList: name)
        notice(ids.count - change.changed.count, "not in the list")
        return try result(of: change)
    }

    /// - Parameter position: Counted from 1.
    package func move(_ selection: Selection, in name: String, to position: Int) throws -> ChangedList {
        let item: Item = try picker(selection, within: name, to: "reorder").item(toChange: true)
        return try result(of: session.library.move(item.id, inList: name, to: position))
    }

    package func save(_ terms: [Query.Argument], as name: String) throws -> ChangedList {
        let saved: SavedQuery = SavedQuery(terms)
        let query: Query = try saved.query()
        guard !query.isEmpty else { throw Misuse("it needs a query after the name") }
        let change: ListChange = try session.library.save(saved, asList: name)
        try session.remark(on: query, kinds: Kind.allCases)
        return try result(of: change)
    }

    /// Returns what it held. The items stay in the library.
    package func delete(_ name: String) throws -> ListContents {
        let library: Library = try session.library
        let list: ItemList = try library.existingList(name, to: "delete the list \(name.quoted)")
        // One whose query is past a limit must still go.
        let contents: ListContents =
            try (try? ListContents(list, in: library))
            ?? ListContents(ItemList(name: list.name, members: .chosen([])), in: library)
        try library.deleteList(named: list.name)
        for (other, query) in try library.savedQueries() where query.listKeys.contains(list.name.folded) {
            session.operation.report(.notice("The query of the list \(other.quoted) still names \(list.name.quoted)."))
        }
        return contents
    }

    private func picker(_ selection: Selection, within name: String, to verb: String) throws -> ItemPicker {
        var picker: ItemPicker = try ItemPicker(selection, in: session)
        let list: ItemList = try session.library.existingList(name, to: "\(verb) the list \(name.quoted)")
        picker.members = Set(try list.chosenIDs(to: verb))
        return picker
    }

    private func notice(_ count: Int, _ state: String) {
        if count > 0 { session.operation.report(.notice("\(count.counted("item was", "items were")) \(state).")) }
    }

    private func result(of change: ListChange) throws -> ChangedList {
        let library: Library = try session.library
        return ChangedList(
            contents: try ListContents(change.after, in: library), isNew: change.before == nil,
            formerQuery: change.before?.query, count: change.changed.count,
            items: change.changed.count > Self.mostNamed ? [] : try library.items(change.changed))
    }
}

extension ItemList {
    fileprivate var query: String? { if case .matching(let text) = members { text } else { nil } }
}
