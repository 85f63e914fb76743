import Support
import TextTools

/// What a user says of an item. Its outcome is known beforehand, so it can be answered now and stored later.
package enum Opinion: Equatable, Sendable {
    case favourite(Bool)
    /// Nil clears it.
    case rating(Double?)
    /// With the day on which it was said.
    case status(ReadingStatus, day: String)
    case tags(adding: [String], removing: [String])

    package func applied(to item: Item) throws(Failure) -> Item {
        var item: Item = item
        switch self {
        case .favourite(let isFavourite): item.isFavourite = isFavourite
        case .rating(let rating): try DetailEdit("rating", rating.map { JSON($0).text } ?? "").apply(to: &item)
        case .status(let status, _) where status == item.status: break
        case .status(.finished, let day) where item.kind == .book: item.finish(on: day)
        case .status(let status, _): try DetailEdit("status", status.rawValue).apply(to: &item)
        case .tags(let added, let removed):
            let gone: Set<String> = Set(removed.flatMap(Item.split(tags:)).map(\.folded))
            item.tags = item.tags.filter { !gone.contains($0.folded) } + added
            return try item.validated()
        }
        return item
    }

    package var json: JSON {
        switch self {
        case .favourite(let isFavourite): ["favourite": JSON(isFavourite)]
        case .rating(let rating): ["rating": .array(rating.map { [JSON($0)] } ?? [])]
        case .status(let status, let day): ["status": JSON(status.rawValue), "day": JSON(day)]
        case .tags(let added, let removed): ["add": JSON(added), "remove": JSON(removed)]
        }
    }

    package init?(json: JSON) {
        if let isFavourite = json["favourite"].bool {
            self = .favourite(isFavourite)
        } else if let rating = json["rating"].array {
            self = .rating(rating.first?.double)
        } else if let status = json["status"].string.flatMap(ReadingStatus.init(rawValue:)),
            let day = json["day"].string
        {
            self = .status(status, day: day)
        } else if json["add"].array != nil {
            self = .tags(adding: json["add"].strings, removing: json["remove"].strings)
        } else {
            return nil
        }
    }
}

extension Item {
    /// It leaves a reading site's shelves, such as `to-read`, which are returned.
    @discardableResult
    package mutating func finish(on day: String) -> [String] {
        details["status"] = ReadingStatus.finished.rawValue
        details["finished"] = day
        let shelves: [String] = tags.filter { ["to-read", "currently-reading"].contains($0.folded) }
        tags.removeAll(where: shelves.contains)
        return shelves
    }
}
