/// The rows that the user has marked, in the order in which they did: by their items' ids, or in the queue by their keys.
struct Marks {
    private(set) var ids: [Int] = []
    private var set: Set<Int> = []

    init(_ ids: [Int] = []) {
        self.ids = ids
        set = Set(ids)
    }

    var isEmpty: Bool { ids.isEmpty }

    func contains(_ id: Int) -> Bool { set.contains(id) }

    mutating func toggle(_ id: Int) {
        if set.insert(id).inserted { return ids.append(id) }
        set.remove(id)
        ids.removeAll { $0 == id }
    }

    /// So that no key acts on an item that cannot be seen.
    mutating func keep(_ listed: [Int]) {
        guard !isEmpty else { return }
        set = set.intersection(listed)
        ids = ids.filter(set.contains)
    }
}
