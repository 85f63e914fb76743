import Database

/// What stands in a list in the order of some row's id.
protocol Keyed {
    var key: Int { get }
}

extension Int: Keyed {
    var key: Int { self }
}

extension Posting: Keyed {
    var key: Int { row }
}

/// Looks up keys that never go down, in a list that is in their order.
struct SortedCursor<Element: Keyed> {
    private let elements: [Element]
    private var position: Int = 0

    init(_ elements: [Element]) { self.elements = elements }

    mutating func find(_ key: Int) -> Element? {
        while position < elements.count && elements[position].key < key { position += 1 }
        return position < elements.count && elements[position].key == key ? elements[position] : nil
    }
}

extension Array where Element: Keyed {
    /// By halving.
    func find(_ key: Int) -> Element? {
        var range = indices
        while !range.isEmpty {
            let middle = range.lowerBound + range.count / 2
            if self[middle].key == key { return self[middle] }
            range = self[middle].key > key ? range.lowerBound..<middle : middle + 1..<range.upperBound
        }
        return nil
    }
}
