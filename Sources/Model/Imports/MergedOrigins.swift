import Support

/// What an item was before it was merged into another, so that an import knows it wherever its source has moved.
extension Origin {
    package static let mergedSource: String = "merged"

    /// By its files, its addresses, a song's name and words, or the name and ISBN of a book that has no file to go by.
    package static func merged(_ item: Item) -> [Origin] {
        var keys: [String] = traces(of: item).map { "\($0.source) \($0.key)" }
        if item.kind == .book && keys.isEmpty { keys = ["book \(item.originKey) \(item.isbnKey ?? "")"] }
        let addresses: [String] = item.kind == .book ? [] : [item.url].compactMap(\.self)
        return keys.map { Origin(source: mergedSource, key: $0) } + addresses.map(merged(address:))
    }

    package static func merged(address: String) -> Origin {
        Origin(source: mergedSource, key: "address " + Digest.of(address).prefix(24))
    }
}
