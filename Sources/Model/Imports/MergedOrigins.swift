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

    /// The same for the item that stayed. Only an export, in which it may follow one that it took in, is known by these.
    package static func kept(_ item: Item) -> [Origin] {
        merged(item).map { Origin(source: mergedSource, key: keptKeyStart + $0.key) }
    }

    /// The mark that this name led to an item which was merged into another.
    package var absorbed: Origin {
        Origin(source: Self.mergedSource, key: Self.absorbedKeyStart + Digest.of("\(source)\n\(key)").prefix(24))
    }

    package static let absorbedKeyStart: String = "absorbed "
    package static let keptKeyStart: String = "kept "

    package static func merged(address: String) -> Origin {
        Origin(source: mergedSource, key: "address " + Digest.of(address).prefix(24))
    }
}
