import Database
import Model
import Support
import TextTools

/// New tags and creators for many items. Each list of names is checked and looked up once, and linked in one go.
final class LabelChanges {
    private struct Typed: Hashable {
        let role: LabelRole
        let names: [String]
    }

    /// One list of names, and the items that get it.
    private final class Names {
        let labels: [Int]
        /// As the library spells them.
        let stored: [String]
        /// Those of `stored` that were typed in another way.
        let respelt: [String]
        /// By the position of the first name.
        var items: [Int: [Int]] = [:]

        init(labels: [Int], stored: [String], typed: [String]) {
            self.labels = labels
            self.stored = stored
            respelt = zip(stored, typed).filter { $0 != $1 }.map(\.0)
        }
    }

    private let library: Library
    private var lists: [Typed: Names] = [:]
    private var changed: [LabelChange] = []

    init(in library: Library) { self.library = library }

    /// Gives the item the names of `given`, and marks them as edited. Items must come in the order of their ids.
    /// - Returns: False, having changed nothing, if that would correct a spelling, which reaches other items too.
    func take(from given: Item, into item: inout Item) throws -> Bool {
        let old: Item = item
        let role: LabelRole = LabelRole(creatorOf: item.kind)
        let creators: Names? = given.creators == old.creators ? nil : try names(role, of: given)
        let tags: Names? = given.tags == old.tags ? nil : try names(.tag, of: given)
        if creators?.respelt.contains(where: old.creators.contains) == true { return false }
        if tags?.respelt.contains(where: old.tags.contains) == true { return false }
        var isChanged: Bool = false
        if let creators, creators.stored != old.creators {
            item.creators = creators.stored
            item.editedFields.insert(.creators)
            creators.items[0, default: []].append(item.id)
            isChanged = true
        }
        if let tags, tags.stored != old.tags {
            item.tags = tags.stored
            let isOnlyReordered: Bool = old.tags.count == item.tags.count && Set(old.tags) == Set(item.tags)
            if !isOnlyReordered { item.editedFields.insert(.tags) }
            tags.items[item.creators.count, default: []].append(item.id)
            isChanged = true
        }
        if isChanged { changed.append(LabelChange(item: item, oldTags: old.tags, oldCreators: old.creators)) }
        return true
    }

    func write() throws {
        guard !changed.isEmpty else { return }
        let keys: Errand<[(id: Int, key: String)]> = try Errand { [changed] in Self.workKeys(after: changed) }
        try library.replaceLabelWords(of: changed, after: relink)
        // An undo works these keys out again, so they need no record.
        try library.unrecorded {
            for (id, key) in try keys.finish() {
                try library.database.run("UPDATE book SET work_key = \(key) WHERE item = \(id)")
            }
        }
    }

    private static func workKeys(after changes: [LabelChange]) -> [(id: Int, key: String)] {
        changes.compactMap {
            $0.item.kind == .book && $0.item.creators != $0.oldCreators ? ($0.item.id, $0.item.workKey) : nil
        }
    }

    private func relink() throws {
        for isTag in [true, false] {
            let lists: [Names] = lists.filter { ($0.key.role == .tag) == isTag }.map(\.value)
            guard let ids = lists.flatMap({ $0.items.values.joined() }).sorted().nonEmpty else { continue }
            let among: SQL = isTag ? "IN" : "NOT IN"
            // The `+` keeps SQLite from trying every tag for each item.
            try library.database.run(
                """
                DELETE FROM item_label WHERE item IN (SELECT value FROM \(each: ids))
                AND +label \(among) (SELECT id FROM label WHERE role = 'tag')
                """)
            try lists.forEach(link)
        }
    }

    private func link(_ names: Names) throws {
        for (start, ids) in names.items {
            for (offset, label) in names.labels.enumerated() {
                try library.database.run(
                    """
                    INSERT OR IGNORE INTO item_label (item, label, position)
                    SELECT value, \(label), \(start + offset) FROM \(each: ids)
                    """)
            }
        }
    }

    private func names(_ role: LabelRole, of item: Item) throws -> Names {
        let key: Typed = Typed(role: role, names: role == .tag ? item.tags : item.creators)
        if let known = lists[key] { return known }
        let valid: Item = try item.validated()
        let typed: [String] = role == .tag ? valid.tags : valid.creators
        let labels: [Int] = try typed.map { try library.labelID(role, $0) }
        try library.refreshLabelCache()
        let names: Names = Names(labels: labels, stored: try labels.map { try library.label($0).name }, typed: typed)
        lists[key] = names
        return names
    }
}
