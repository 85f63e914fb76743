import Model
import Support
import TextTools

/// Lists and renamings in Shelf's own export.
extension Arrangement {
    /// Further members of the export's object, each after a comma. An empty one is left out.
    var archived: String {
        let lists: [JSON] = lists.map { list in
            switch list.members {
            case .chosen(let ids): ["name": JSON(list.name), "query": .null, "items": .array(ids.map { JSON($0) })]
            case .matching(let text): ["name": JSON(list.name), "query": JSON(text)]
            }
        }
        let renamings: [JSON] = renamings.map {
            ["field": JSON($0.subject.rawValue), "old": JSON($0.old), "new": JSON($0.new)]
        }
        let keys: [JSON] = retiredKeys.map { ["key": JSON($0.key), "works": JSON($0.works)] }
        return Self.member("lists", lists) + Self.member("renamed", renamings) + Self.member("retired_keys", keys)
    }

    init(archived json: JSON, reportingTo collector: inout Collector) throws(Failure) {
        self.init()
        retiredKeys = (json["retired_keys"].array ?? []).compactMap { entry in
            entry["key"].string.flatMap {
                CitationKey.isFindable($0) ? RetiredKey($0, works: entry["works"].strings) : nil
            }
        }
        for entry in json["lists"].array ?? [] {
            if let list = Self.list(entry) {
                lists.append(list)
            } else {
                try collector.report(
                    "This list's name, items or query cannot be used. Export it again.", at: entry.line)
            }
        }
        for entry in json["renamed"].array ?? [] {
            if let subject = entry["field"].string.flatMap(Renaming.Subject.init),
                let old = Self.name(entry["old"], as: subject), let new = Self.name(entry["new"], as: subject)
            {
                renamings.append(Renaming(subject, from: old, to: new))
            } else {
                try collector.report("This renaming's field or names cannot be used. Export it again.", at: entry.line)
            }
        }
    }

    private static func member(_ key: String, _ entries: [JSON]) -> String {
        entries.isEmpty ? "" : ",\"\(key)\":[" + entries.map { "\n" + $0.text }.joined(separator: ",") + "\n]"
    }

    private static func name(_ json: JSON, as subject: Renaming.Subject) -> String? {
        json.string.map(\.singleLine).flatMap { subject.fault(inName: $0) == nil ? $0 : nil }
    }

    private static func list(_ entry: JSON) -> ItemList? {
        guard let name = name(entry["name"], as: .list) else { return nil }
        if let text = entry["query"].string?.singleLine {
            let isUsable: Bool = (try? SavedQuery(text: text).query())?.isEmpty == false
            return isUsable ? ItemList(name: name, members: .matching(text)) : nil
        }
        guard let members = entry["items"].array, members.allSatisfy({ $0.int != nil }) else { return nil }
        return ItemList(name: name, members: .chosen(members.compactMap(\.int)))
    }
}
