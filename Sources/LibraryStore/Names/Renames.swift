import Database
import Model
import Support
import TextTools

/// What `rename` did.
package struct RenameOutcome {
    /// With both names as the library spells them.
    package let renaming: Renaming
    /// The items that had the old name.
    package let ids: [Int]
    /// Whether the new name was there already.
    package let isMerge: Bool
    /// The lists whose queries gave the old name, and now give the new.
    package let lists: [String]
}

/// Renaming marks no field as edited. The old name is remembered instead, and imports put the new one in its place.
extension Library {
    /// One undo step. A new name that exists keeps its spelling, unless it is the old one spelt otherwise.
    package func rename(_ subject: Renaming.Subject, from typedOld: String, to typedNew: String) throws -> RenameOutcome
    {
        let action: String = "rename the \(subject.rawValue) \(typedOld.quoted)"
        let wanted: String = typedNew.singleLine
        if let fault = subject.fault(inName: wanted) {
            throw Failure(.invalid, action, because: fault, remedy: "Give another new name.")
        }
        return try withLargeCache {
            try step {
                guard let found = try spelling(of: typedOld.singleLine, as: subject) else {
                    throw try unknown(typedOld, as: subject, to: action)
                }
                let old: String = try found == wanted ? otherSpelling(of: found, as: subject) ?? found : found
                let isRespelling: Bool = subject.key(of: old) == subject.key(of: wanted)
                let existing: String? = isRespelling ? nil : try spelling(of: wanted, as: subject)
                let renaming: Renaming = Renaming(subject, from: old, to: existing ?? wanted)
                let ids: [Int] =
                    try subject == .list ? renameList(renaming) : renameLabel(renaming) + renameDetails(renaming)
                if old != renaming.new || subject.role == nil { try remember(renaming) }
                return RenameOutcome(
                    renaming: renaming, ids: ids.uniqued(), isMerge: existing != nil,
                    lists: isRespelling ? [] : try rewriteQueries { Renamings([renaming]).applied(to: $0) })
            } describedAs: {
                "rename the \(subject.rawValue) \($0.renaming.old.quoted) to \($0.renaming.new.quoted)"
            }
        }
    }

    package func renamings() throws -> [Renaming] {
        try database.rows("SELECT field, old_name, new_name FROM renaming ORDER BY field, old_name") { row in
            Renaming.Subject(rawValue: row.text(0)).map { Renaming($0, from: row.text(1), to: row.text(2)) }
        }.compactMap(\.self)
    }

    /// As the library has it, or nil if it does not.
    func spelling(of name: String, as subject: Renaming.Subject) throws -> String? {
        let key: String = subject.key(of: name)
        if let role = subject.role {
            return try database.text(
                "SELECT name FROM label WHERE role = \(role.rawValue) AND key = \(key) AND \(Self.isLabelUsed)")
        }
        if subject == .list { return try database.text("SELECT name FROM list WHERE key = \(key)") }
        let commonest: String? = try database.text(
            """
            SELECT value FROM field WHERE name = \(subject.rawValue) AND key = \(key)
            GROUP BY value ORDER BY value = \(name) DESC, count(*) DESC LIMIT 1
            """)
        guard commonest == nil, subject == .series else { return commonest?.singleLine }
        return try otherSeries().lazy.flatMap { OtherSeries.entries(in: $0.text) }.first { $0.name.folded == key }?.name
    }

    /// Unlike labels, details can spell one name in several ways.
    private func otherSpelling(of name: String, as subject: Renaming.Subject) throws -> String? {
        var names: [String] = try Renamings.details.filter { $0.subject == subject }.flatMap { detail in
            try database.rows("SELECT DISTINCT value FROM field WHERE name = \(detail.name) ORDER BY 1") { $0.text(0) }
        }
        if subject == .series { names += try otherSeries().flatMap { OtherSeries.entries(in: $0.text).map(\.name) } }
        let key: String = subject.key(of: name)
        return names.first { $0 != name && subject.key(of: $0) == key }?.singleLine
    }

    func insert(_ renaming: Renaming) throws {
        try database.run(
            """
            INSERT OR REPLACE INTO renaming (field, old_name, new_name)
            VALUES (\(renaming.subject.rawValue), \(renaming.old), \(renaming.new))
            """)
    }

    func forget(_ renaming: Renaming) throws {
        try database.run(
            """
            DELETE FROM renaming
            WHERE (field, old_name, new_name) = (\(renaming.subject.rawValue), \(renaming.old), \(renaming.new))
            """)
    }

    /// No remembered name leads to another that was given up, so an import looks each up once.
    private func remember(_ renaming: Renaming) throws {
        let subject: Renaming.Subject = renaming.subject
        let oldKey: String = subject.key(of: renaming.old)
        let newKey: String = subject.key(of: renaming.new)
        for earlier in try renamings() where earlier.subject == subject {
            if [oldKey, newKey].contains(subject.key(of: earlier.old)) {
                try forget(earlier)
            } else if subject.key(of: earlier.new) == oldKey {
                try insert(Renaming(subject, from: earlier.old, to: renaming.new))
            }
        }
        try insert(renaming)
    }

    private func renameLabel(_ renaming: Renaming) throws -> [Int] {
        guard let role = renaming.subject.role else { return [] }
        let old: Int = try labelID(role, renaming.old)
        let new: Int = try labelID(role, renaming.new)
        let ids: [Int] = try database.ints("SELECT item FROM item_label WHERE label = \(old) ORDER BY item")
        guard old != new else {
            try respell(role, as: renaming.new)
            return ids
        }
        try unindex(ids)
        // On an item that has both, the name that stays takes the earlier position.
        try database.run(
            """
            UPDATE item_label AS kept SET position = given.position FROM item_label AS given
            WHERE given.label = \(old) AND kept.item = given.item AND kept.label = \(new)
                AND given.position < kept.position
            """)
        try database.run("UPDATE OR IGNORE item_label SET label = \(new) WHERE label = \(old)")
        try database.run("DELETE FROM item_label WHERE label = \(old)")
        if role == .author { try forEachItem(ids, withDetails: false) { try refreshWorkKey(of: $0) } }
        return ids
    }

    private func renameDetails(_ renaming: Renaming) throws -> [Int] {
        let subject: Renaming.Subject = renaming.subject
        var changes: [(item: Int, detail: String, value: String)] = []
        for (detail, owner) in Renamings.details where owner == subject {
            let oldKey: String = subject.key(of: renaming.old)
            // An artist's key allows for initials, which that of a detail does not.
            let likely: SQL = subject.role == nil ? "key = \(oldKey)" : "1"
            try database.forEach("SELECT item, value FROM field WHERE name = \(detail) AND \(likely)") { row in
                if subject.key(of: row.text(1)) == oldKey { changes.append((row.int(0), detail, renaming.new)) }
            }
        }
        if subject == .series {
            let names: Renamings = Renamings([renaming])
            for (item, text) in try otherSeries() {
                let new: String = names.applied(toOtherSeries: text)
                if new != text { changes.append((item, "other_series", new)) }
            }
        }
        for (item, detail, value) in changes {
            try database.run(
                """
                UPDATE field SET value = \(value), key = \(Self.key(ofField: detail, value))
                WHERE item = \(item) AND name = \(detail)
                """)
        }
        return changes.map(\.item)
    }

    private func otherSeries() throws -> [(item: Int, text: String)] {
        try database.rows("SELECT item, value FROM field WHERE name = 'other_series'") { ($0.int(0), $0.text(1)) }
    }

    private func renameList(_ renaming: Renaming) throws -> [Int] {
        let old: ItemList = try existingList(renaming.old, to: "rename the list \(renaming.old.quoted)")
        let ids: [Int] = try members(of: old)
        guard let new = try list(named: renaming.new), new.name != old.name else {
            try database.run(
                "UPDATE list SET name = \(renaming.new), key = \(renaming.new.folded) WHERE key = \(old.name.folded)")
            return ids
        }
        guard case .chosen = old.members, case .chosen(let present) = new.members else {
            throw Failure(
                .invalid, "merge the list \(old.name.quoted) into \(new.name.quoted)",
                because: "a list that follows a query cannot be merged",
                remedy: "Give another name, or first use `list delete \(new.typedName)`.")
        }
        try put(ItemList(name: new.name, members: .chosen(present + ids)))
        try database.run("DELETE FROM list WHERE key = \(old.name.folded)")
        return ids
    }
}
