import Support

/// Ids by a key that they share. Only a key's hash is kept, which among millions of keys does not meet another by chance.
struct Buckets {
    private var entries: [(key: UInt64, id: Int)] = []

    /// Those that hold several ids, each in order.
    var shared: [[Int]] {
        let sorted: [(key: UInt64, id: Int)] = likelyShared.sorted { $0 < $1 }
        var buckets: [[Int]] = []
        var current: [Int] = []
        for (index, entry) in sorted.enumerated() {
            if current.last != entry.id { current.append(entry.id) }
            guard index + 1 == sorted.count || sorted[index + 1].key != entry.key else { continue }
            if current.count > 1 { buckets.append(current) }
            current.removeAll(keepingCapacity: true)
        }
        return buckets
    }

    /// Most keys stand alone, and counting them by a part of their hash spares sorting those.
    private var likelyShared: [(key: UInt64, id: Int)] {
        let bits: Int = Int.bitWidth - (entries.count * 4 + 1).leadingZeroBitCount
        var counts: [UInt8] = Array(repeating: 0, count: 1 << bits)
        func slot(_ key: UInt64) -> Int { Int((key &* 0x9E37_79B9_7F4A_7C15) >> (64 - bits)) }
        for entry in entries where counts[slot(entry.key)] < 2 { counts[slot(entry.key)] += 1 }
        return entries.filter { counts[slot($0.key)] > 1 }
    }

    /// Unlike `Hasher`, it gives the same order in every run.
    static func hash(_ text: String) -> UInt64 { text.utf8.reduce(QuickHash.empty, QuickHash.adding) }

    mutating func add(_ id: Int, under key: String) { add(id, under: Self.hash(key)) }
    mutating func add(_ id: Int, under key: UInt64) { entries.append((key, id)) }
}

/// Ids that have been found to belong together. Each is in one cluster at most.
struct Clusters {
    struct Cluster {
        var ids: [Int]
        var reasons: Set<DuplicateGroup.Reason> = []
    }

    /// A bound on the rivals in a bucket and on the members of a cluster, so that a crowd of look-alikes stays quick.
    private static let mostCompared: Int = 16

    /// Such a member is compared however large its cluster is, since it may be all that keeps another out.
    var isDistinctive: (Int) -> Bool = { _ in false }

    private var clusters: [Int: Cluster] = [:]
    /// For each id that has joined another, the key of its cluster.
    private var homes: [Int: Int] = [:]

    /// Those with several members, the oldest first.
    var all: [Cluster] { clusters.sorted { $0.key < $1.key }.map(\.value) }

    /// - Parameters:
    ///   - areAlike: Whether two of a bucket belong together.
    ///   - areApart: Whether two may not be in one cluster, even by way of a third.
    mutating func join(
        within buckets: [[Int]], because reason: DuplicateGroup.Reason,
        if areAlike: (Int, Int) -> Bool = { _, _ in true }, unless areApart: (Int, Int) -> Bool = { _, _ in false }
    ) throws {
        for bucket in buckets {
            try Cancellation.check()
            var rivals: [Int] = []
            for id in bucket {
                let fellow: Int? = rivals.suffix(Self.mostCompared).last { rival in
                    home(of: rival) == home(of: id) || (areAlike(rival, id) && !clash(rival, id, areApart))
                }
                if let fellow { unite(fellow, id, because: reason) } else { rivals.append(id) }
            }
        }
    }

    private func home(of id: Int) -> Int { homes[id] ?? id }

    private func clash(_ one: Int, _ other: Int, _ areApart: (Int, Int) -> Bool) -> Bool {
        func members(_ id: Int) -> ArraySlice<Int> { clusters[home(of: id)]?.ids.prefix(Self.mostCompared) ?? [id] }
        let theirs: ArraySlice<Int> = members(other)
        return members(one).contains { mine in theirs.contains { areApart(mine, $0) } }
    }

    private mutating func unite(_ one: Int, _ other: Int, because reason: DuplicateGroup.Reason) {
        var large: Int = home(of: one)
        var small: Int = home(of: other)
        guard large != small else { return }
        if clusters[large]?.ids.count ?? 1 < clusters[small]?.ids.count ?? 1 { swap(&large, &small) }
        let moved: Cluster = clusters.removeValue(forKey: small) ?? Cluster(ids: [small])
        for id in moved.ids { homes[id] = large }
        clusters[large, default: Cluster(ids: [large])].ids += moved.ids
        clusters[large]?.reasons.formUnion(moved.reasons.union([reason]))
        guard let count = clusters[large]?.ids.count, count > Self.mostCompared,
            let index = moved.ids.prefix(Self.mostCompared).firstIndex(where: isDistinctive),
            let plain = clusters[large]?.ids.prefix(Self.mostCompared).firstIndex(where: { !isDistinctive($0) })
        else { return }
        clusters[large]?.ids.swapAt(plain, count - moved.ids.count + index)
    }
}
