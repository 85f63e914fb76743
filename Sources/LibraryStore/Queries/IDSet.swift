/// Ids as bits. Hashing each of 100,000 would take longer than selecting them.
struct IDSet {
    /// Ids count up from 1, so only a damaged library has any beyond.
    private static let dense: Range<Int> = 0..<(1 << 26)

    private var words: [UInt64] = []
    private var others: Set<Int> = []

    init(_ ids: [Int] = []) { for id in ids { insert(id) } }

    var count: Int { words.reduce(others.count) { $0 + $1.nonzeroBitCount } }
    var isEmpty: Bool { others.isEmpty && words.allSatisfy { $0 == 0 } }

    func contains(_ id: Int) -> Bool {
        guard Self.dense.contains(id) else { return others.contains(id) }
        return id >> 6 < words.count && words[id >> 6] >> UInt64(id & 63) & 1 == 1
    }

    func sorted() -> [Int] {
        var ids: [Int] = []
        for (index, var word) in words.enumerated() {
            while word != 0 {
                ids.append(index << 6 + word.trailingZeroBitCount)
                word &= word - 1
            }
        }
        return others.isEmpty ? ids : (ids + others).sorted()
    }

    mutating func insert(_ id: Int) {
        guard Self.dense.contains(id) else { return others.formUnion([id]) }
        while words.count <= id >> 6 { words.append(0) }
        words[id >> 6] |= 1 << UInt64(id & 63)
    }

    func union(_ other: IDSet) -> IDSet { combined(with: other, |, others.union(other.others)) }
    func intersection(_ other: IDSet) -> IDSet { combined(with: other, &, others.intersection(other.others)) }
    func subtracting(_ other: IDSet) -> IDSet {
        combined(with: other, { $0 & ~$1 }, others.subtracting(other.others))
    }

    private func combined(with other: IDSet, _ combine: (UInt64, UInt64) -> UInt64, _ others: Set<Int>) -> IDSet {
        var result = IDSet()
        result.others = others
        result.words = (0..<max(words.count, other.words.count)).map {
            combine($0 < words.count ? words[$0] : 0, $0 < other.words.count ? other.words[$0] : 0)
        }
        return result
    }
}

extension IDSet {
    /// Gives each member a place of its own, from 0 up to their count.
    struct Numbered {
        let count: Int

        private let words: [UInt64]
        /// For each word, the members in those before it.
        private var earlier: [Int] = []
        private var others: [Int: Int] = [:]

        init(_ set: IDSet) {
            words = set.words
            var count: Int = 0
            earlier.reserveCapacity(words.count)
            for word in words {
                earlier.append(count)
                count += word.nonzeroBitCount
            }
            for (place, id) in zip(count..., set.others) { others[id] = place }
            self.count = count + others.count
        }

        subscript(id: Int) -> Int? {
            guard IDSet.dense.contains(id) else { return others[id] }
            let (index, bit): (Int, UInt64) = (id >> 6, 1 << UInt64(id & 63))
            guard index < words.count, words[index] & bit != 0 else { return nil }
            return earlier[index] + (words[index] & (bit - 1)).nonzeroBitCount
        }
    }
}
