/// Looks up keys that never go down, in a list that is in their order.
struct SortedCursor<Element> {
    private let elements: [Element]
    private let keys: [Int]
    private var position: Int = 0

    init(_ elements: [Element], key: (Element) -> Int) {
        self.elements = elements
        keys = elements.map(key)
    }

    mutating func find(_ key: Int) -> Element? {
        while position < keys.count && keys[position] < key { position += 1 }
        return position < keys.count && keys[position] == key ? elements[position] : nil
    }
}

extension Array {
    /// The first index whose element passes, where all that pass come after all that do not.
    func partitioningIndex(where passes: (Element) -> Bool) -> Int {
        var range = indices
        while !range.isEmpty {
            let middle = range.lowerBound + range.count / 2
            range = passes(self[middle]) ? range.lowerBound..<middle : middle + 1..<range.upperBound
        }
        return range.lowerBound
    }
}
