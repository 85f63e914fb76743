import LibraryStore
import Model
import Support

extension [ListSummary] {
    package var json: JSON {
        ["lists": .array(map { ["name": JSON($0.name), "count": JSON($0.count), "query": JSON($0.query)] })]
    }
}

extension [Album] {
    package var json: JSON {
        [
            "albums": .array(
                map {
                    [
                        "name": JSON($0.name), "artist": JSON($0.artist), "year": JSON($0.year),
                        "count": JSON($0.songs.count),
                    ]
                })
        ]
    }
}

extension ListContents {
    package func writeJSON(to write: ([UInt8]) throws -> Void) throws {
        try library.writeObject(["name": JSON(name), "query": JSON(query)], withItems: ids, to: write)
    }
}

extension RenameResult {
    package func writeJSON(to write: ([UInt8]) throws -> Void) throws {
        try library.writeObject(["name": JSON(renaming.new), "merged": JSON(isMerge)], withItems: ids, to: write)
    }
}

extension Library {
    /// Writes an object that has members, and `items` after them, a part at a time.
    fileprivate func writeObject(_ object: JSON, withItems ids: [Int], to write: ([UInt8]) throws -> Void) throws {
        var bytes: [UInt8] = Array(object.text.utf8.dropLast()) + Array(#","items":["#.utf8)
        var isFirst: Bool = true
        try forEachItem(ids) { item in
            if !isFirst { bytes.append(UInt8(ascii: ",")) }
            isFirst = false
            item.json(withLyrics: false).write(to: &bytes)
            guard bytes.count >= 1 << 20 else { return }
            try write(bytes)
            bytes.removeAll(keepingCapacity: true)
        }
        try write(bytes + "]}".utf8)
    }
}
