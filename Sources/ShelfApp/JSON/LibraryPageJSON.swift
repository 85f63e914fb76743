import Model
import Support

extension ListingPage {
    /// That of `books`, with where each section and the page stand in the whole.
    package var json: JSON {
        let sections: [JSON] = parts.map { part in
            let head: JSON = [
                "title": JSON(part.title), "type": JSON(part.type), "count": JSON(part.count),
                "offset": JSON(part.offset),
            ]
            return head.adding(part.items.json)
        }
        return ["sections": .array(sections), "more": JSON(hasMore), "advice": JSON(advice)]
    }
}

extension Leafing {
    package func headingsJSON(of shelving: Shelving, containing text: String, entries: Range<Int>) throws -> JSON {
        let all = try headings(of: shelving, containing: text)
        let sections: [JSON] = all[entries.clamped(to: all.indices)].map {
            ["title": JSON($0.title), "type": JSON($0.type), "count": JSON($0.count)]
        }
        return ["sections": .array(sections), "total": JSON(all.count), "more": JSON(all.count > entries.upperBound)]
    }
}

extension Glance {
    package var json: JSON {
        [
            "reading": reading.json["items"], "favourites": favourites.json["items"],
            "more_favourites": JSON(hasMoreFavourites), "newest": newest.json["items"],
        ]
    }
}

extension Addition {
    package var json: JSON {
        [
            "item": item.json(), "outcome": JSON(outcome.rawValue), "step": JSON(step), "notices": JSON(notices),
            "namesake": namesake?.json(withLyrics: false) ?? .null,
        ]
    }
}

extension KnownFile {
    package var json: JSON { failure.publicJSON.adding(["item": book.json()]) }
}
