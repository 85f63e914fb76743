import LibraryStore
import Maintenance
import Model
import Support

extension [DuplicateGroup] {
    package var json: JSON {
        let groups: [JSON] = map { group in
            let reasons: [String] = group.reasons.map(\.rawValue)
            return [
                "reason": JSON(reasons.first), "reasons": JSON(reasons),
                "items": .array(group.items.map { $0.json(withLyrics: false) }),
            ]
        }
        return ["groups": .array(groups)]
    }
}

extension MergedItems {
    package var json: JSON {
        item.json().adding([
            "merged": .array(absorbed.map { JSON($0.id) }), "set_aside": JSON(leftovers.map(\.detail).uniqued()),
        ])
    }
}
