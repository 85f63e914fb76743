import Model
import Support

extension LookupResult {
    package var json: JSON {
        [
            "results": .array(lookups.map(\.json)), "applied": JSON(wasApplied), "interrupted": JSON(wasInterrupted),
            "problems": problems.json,
        ]
    }
}

extension BookLookup {
    fileprivate var json: JSON {
        let changes: [JSON] = (comparison?.changes ?? []).map {
            ["field": JSON($0.field), "from": JSON($0.ours), "to": JSON($0.theirs)]
        }
        return [
            "item": book.json(), "source": JSON(source?.rawValue), "found": comparison?.record.json ?? .null,
            "state": JSON(state.rawValue), "by": JSON(clue?.rawValue), "changes": .array(changes),
            "candidates": .array(candidates.map(\.json)), "notices": JSON(remarks),
        ]
    }
}

extension BookRecord {
    fileprivate var json: JSON {
        [
            "key": JSON(key), "title": JSON(title), "authors": JSON(authors), "details": JSON(details),
            "cover": JSON(cover != nil),
        ]
    }
}
