import Model
import Support
import TextTools

/// Lists and renamings, on their way to an export and back.
extension Library {
    /// - Parameter ids: The items of an export of part of the library, which takes only their places in lists.
    package func arrangement(of ids: [Int]?) throws -> Arrangement {
        var arrangement: Arrangement = Arrangement()
        arrangement.lists = try lists()
        guard let wanted = ids.map(Set.init) else {
            arrangement.renamings = try renamings()
            arrangement.retiredKeys = try retiredKeys()
            return arrangement
        }
        arrangement.lists = arrangement.lists.compactMap { list in
            guard case .chosen(let members) = list.members else { return nil }
            return members.filter(wanted.contains).nonEmpty.map { ItemList(name: list.name, members: .chosen($0)) }
        }
        return arrangement
    }

    /// Applies what the export did not say when it was last imported, so the user's changes since then stay.
    /// - Parameter ids: What each item of the export has become.
    func adopt(_ arrangement: Arrangement, from source: String, ids: [Int: Int], noting summary: inout ImportSummary)
        throws
    {
        // A name that was given up and then used again means its new list.
        let names: Renamings = Renamings(
            try renamings().filter { try $0.subject != .list || list(named: $0.old) == nil })
        let export: ImportedExport = ImportedExport(source, ids: ids, names: names)
        for list in arrangement.lists {
            try Cancellation.check()
            try adopt(list, from: export, noting: &summary)
        }
        let news: [Renaming] = try arrangement.renamings.filter { try noteIfNew($0, from: export.key) }
        summary.renamings += try adopt(news, beside: renamings())
        try retire(arrangement.retiredKeys)
    }

    private func adopt(_ list: ItemList, from export: ImportedExport, noting summary: inout ImportSummary) throws {
        let imported: [String: ItemList.Members] = try importedLists(named: list.name)
        let last: ItemList.Members? = imported[export.key]
        // One that is new here may be another that has moved, or a later one of the same library.
        let earlier: [ItemList.Members] = last.map { [$0] } ?? Array(imported.values)
        let name: String = export.names.name(list.name, as: .list)
        let present: ItemList? = try self.list(named: name)
        let isUntouched: Bool = last != nil && last.map(export.translated) == present?.members
        var said: ItemList = list
        var new: ItemList = present ?? ItemList(name: name, members: .chosen([]))
        switch list.members {
        case .matching:
            if earlier.contains(list.members) { return }
            if present?.members != list.members { new.members = export.translated(list.members) }
            if let present, present != new, !isUntouched { return summary.noteLeftOut(list, for: present) }
        case .chosen(let exported):
            let theirs: [Int] = exported.compactMap { export.ids[$0] }.uniqued()
            let known: Set<Int> = Set(earlier.compactMap(\.ids).joined())
            let added: [Int] = theirs.filter { !known.contains($0) }
            let hasNews: Bool = !added.isEmpty || earlier.allSatisfy { $0.ids == nil }
            // An export of part of a library says nothing about the other members.
            let unmentioned: [Int] = last?.ids?.filter { !export.items.contains($0) } ?? []
            said.members = .chosen(theirs + unmentioned)
            guard hasNews || (last != nil && last != said.members) else { return }
            guard hasNews || present?.members.ids != nil else { return try rememberAsImported(said, from: export.key) }
            guard new.members.ids != nil || isUntouched else { return summary.noteLeftOut(list, for: new) }
            let withdrawn: Set<Int> = Set(last?.ids ?? []).subtracting(theirs + unmentioned)
            let kept: [Int] = (new.members.ids ?? []).filter { !withdrawn.contains($0) }
            new.members = .chosen(isUntouched && unmentioned.isEmpty ? theirs : (kept + added).uniqued())
        }
        try rememberAsImported(said, from: export.key)
        guard new != present else { return }
        try put(new)
        summary.lists += 1
    }

    /// If the export has changed its mind, what it gave before makes way.
    private func noteIfNew(_ renaming: Renaming, from export: String) throws -> Bool {
        let earlier: [String: String] = try importedSuccessors(like: renaming)
        if earlier[export].map({ $0 == renaming.new }) ?? earlier.values.contains(renaming.new) { return false }
        if let last = earlier[export] { try forget(Renaming(renaming.subject, from: renaming.old, to: last)) }
        try rememberAsImported(renaming, from: export)
        return true
    }

    /// Passes over those that give up a name which this library uses, or that would chain with its own.
    private func adopt(_ renamings: [Renaming], beside own: [Renaming]) throws -> Int {
        func keys(_ one: Renaming) -> (old: String, new: String) {
            let subject: Renaming.Subject = one.subject
            return ("\(subject) \(subject.key(of: one.old))", "\(subject) \(subject.key(of: one.new))")
        }
        var mentioned: Set<String> = Set(own.map(keys).map(\.old))
        var givenUp: Set<String> = Set(own.map(keys).filter { $0.old != $0.new }.map(\.old))
        var taken: Set<String> = Set(own.map(keys).map(\.new))
        var count: Int = 0
        for renaming in renamings {
            try Cancellation.check()
            let (old, new) = keys(renaming)
            guard !mentioned.contains(old), !givenUp.contains(new) else { continue }
            if old != new {
                if try taken.contains(old) || spelling(of: renaming.old, as: renaming.subject) != nil { continue }
                givenUp.insert(old)
            }
            mentioned.insert(old)
            taken.insert(new)
            try insert(renaming)
            count += 1
        }
        return count
    }
}

/// An export, and how its ids and names read in this library.
private struct ImportedExport {
    let key: String
    let ids: [Int: Int]
    /// The values of `ids`.
    let items: Set<Int>
    let names: Renamings
    private let hasMoved: Bool

    init(_ source: String, ids: [Int: Int], names: Renamings) {
        key = Library.key(ofExport: source)
        self.ids = ids
        items = Set(ids.values)
        self.names = names
        hasMoved = ids.contains { $0.key != $0.value }
    }

    /// Changes only a query. An id that did not come along must not name another item.
    func translated(_ members: ItemList.Members) -> ItemList.Members {
        guard case .matching(let text) = members else { return members }
        let query: SavedQuery = SavedQuery(text: text)
        return .matching(names.applied(to: hasMoved ? query.replacingIDs { ids[$0] ?? 0 } : query).text)
    }
}

extension ImportSummary {
    fileprivate mutating func noteLeftOut(_ list: ItemList, for present: ItemList) {
        remarkCount += 1
        remarks.append(
            "The list \(list.name.quoted) was left out, since your list \(present.name.quoted) is defined otherwise. "
                + "To have it, use `list delete \(present.typedName)` and import again.")
    }
}
