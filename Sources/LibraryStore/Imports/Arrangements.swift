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
            return arrangement
        }
        arrangement.lists = arrangement.lists.compactMap { list in
            guard case .chosen(let members) = list.members else { return nil }
            return members.filter(wanted.contains).nonEmpty.map { ItemList(name: list.name, members: .chosen($0)) }
        }
        return arrangement
    }

    /// Adds what the library lacks, and changes nothing that it has.
    /// - Parameter ids: What each item of the export has become.
    func adopt(_ arrangement: Arrangement, ids: [Int: Int], noting summary: inout ImportSummary) throws {
        let own: [Renaming] = try renamings()
        // A name that was given up and then used again means its new list.
        let names: Renamings = Renamings(try own.filter { try $0.subject != .list || list(named: $0.old) == nil })
        let hasMoved: Bool = ids.contains { $0.key != $0.value }
        for list in arrangement.lists {
            try Cancellation.check()
            let present: ItemList? = try self.list(named: names.name(list.name, as: .list))
            var new: ItemList = present ?? ItemList(name: names.name(list.name, as: .list), members: .chosen([]))
            switch (list.members, new.members) {
            case (.chosen(let theirs), .chosen(let mine)):
                new.members = .chosen((mine + theirs.compactMap { ids[$0] }).uniqued())
            case (.matching(let text), _):
                let query: SavedQuery = SavedQuery(text: text)
                if present?.members == .matching(text) { continue }
                new.members = .matching(names.applied(to: hasMoved ? query.following(ids) : query).text)
                if let present, present != new {
                    summary.noteLeftOut(list, for: present)
                    continue
                }
            case (.chosen, .matching):
                summary.noteLeftOut(list, for: new)
                continue
            }
            guard new != present else { continue }
            try put(new)
            summary.lists += 1
        }
        summary.renamings += try adopt(arrangement.renamings, beside: own)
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

extension SavedQuery {
    /// With the ids that its items have here. One that did not come along must not name another item.
    fileprivate func following(_ ids: [Int: Int]) -> SavedQuery {
        replacingValues { field, value in
            let numbers: [Int] = Item.split(tags: value).compactMap { Int($0) }
            guard field == "id", !numbers.isEmpty else { return nil }
            return numbers.map { String(ids[$0] ?? 0) }.joined(separator: ",")
        }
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
