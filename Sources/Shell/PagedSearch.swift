import Model
import Support

/// A search that `more` can go on with.
struct PagedSearch {
    enum Search: String {
        case library, heard, radioTags, radioTag, radioSearch, youtube, tracks
    }

    static let limits: ClosedRange<Int> = 1...100_000

    let search: Search
    let operands: [Query.Argument]
    var limit: Int
    /// Where an online search goes on. Nil before its first page, and after its last.
    var cursor: String?

    init(_ search: Search, _ arguments: Arguments, usualLimit: Int = 20) throws(Failure) {
        self.search = search
        operands = arguments.operands
        limit = try arguments.limit(or: usualLimit)
    }

    init(_ search: Search, text: String, limit: Int) {
        self.search = search
        operands = [Query.Argument(text)]
        self.limit = limit
    }

    init?(json: JSON) {
        guard let search = json["search"].string.flatMap(Search.init) else { return nil }
        self.search = search
        operands = (json["operands"].array ?? []).map {
            Query.Argument($0["text"].string ?? "", isLiteral: $0["literal"].bool == true)
        }
        limit = (json["limit"].int ?? 20).clamped(to: Self.limits)
        cursor = json["cursor"].string
    }

    var json: JSON {
        [
            "search": JSON(search.rawValue),
            "operands": .array(operands.map { ["text": JSON($0.text), "literal": JSON($0.isLiteral)] }),
            "limit": JSON(limit), "cursor": JSON(cursor),
        ]
    }

    var text: String { operands.map(\.text).joined(separator: " ") }

    /// Shows the rows that follow `earlier`, and remembers them all.
    func run(after earlier: [ResultRow] = [], _ context: Context) throws -> Reply {
        switch search {
        case .library: try searchLibrary(after: earlier, context)
        case .heard: try listHeard(after: earlier, context)
        case .radioTags: try listRadioTags(after: earlier, context)
        case .radioTag, .radioSearch: try searchStations(after: earlier, context)
        case .youtube: try searchVideos(after: earlier, context)
        case .tracks: try searchTracks(after: earlier, context)
        }
    }
}

extension Flag {
    static let limit: Flag = Flag("--limit", "N", .text, "How many rows to show.")
}

extension Arguments {
    func limit(or usual: Int) throws(Failure) -> Int { try number(.limit, in: PagedSearch.limits) ?? usual }
}
