/// A number for each of some ids. A dictionary of a million would spend its time on hashing and on waiting for memory.
struct IDMap {
    private let ids: IDSet.Numbered
    /// In the order of the ids.
    private var values: [Int]

    /// The first entry for an id counts.
    init(_ entries: [(id: Int, value: Int)]) {
        ids = IDSet.Numbered(IDSet(entries.map(\.id)))
        values = [Int](repeating: 0, count: ids.count)
        for (id, value) in entries.reversed() { if let place = ids[id] { values[place] = value } }
    }

    init(positionsIn list: [Int]) { self.init(list.indices.map { (list[$0], $0) }) }

    subscript(id: Int) -> Int? { ids[id].map { values[$0] } }
}
