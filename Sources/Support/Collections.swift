// Inlinable, because other modules call these in their innermost loops and could not otherwise specialize them.

extension Sequence {
    /// The first element for each key, in the order given.
    @inlinable package func uniqued<Key: Hashable>(by key: (Element) -> Key) -> [Element] {
        var seen: Set<Key> = []
        return filter { seen.insert(key($0)).inserted }
    }

    /// By keys that compare part by part. Each is made once, and elements with equal keys keep their order.
    @inlinable package func ordered<Part: Comparable>(by key: (Element) -> [Part]) -> [Element] {
        let elements: [Element] = Array(self)
        let keys: [[Part]] = elements.map(key)
        return keys.indices.sorted { keys[$0].lexicographicallyPrecedes(keys[$1]) }.map { elements[$0] }
    }
}

extension Sequence where Element: Hashable {
    @inlinable package func uniqued() -> [Element] { uniqued { $0 } }
}

extension Collection {
    @inlinable package var nonEmpty: Self? { isEmpty ? nil : self }

    @inlinable package subscript(safe index: Index) -> Element? {
        index >= startIndex && index < endIndex ? self[index] : nil
    }
}

extension Array {
    @inlinable package func chunks(of size: Int) -> [ArraySlice<Element>] {
        stride(from: 0, to: count, by: size).map { self[$0..<Swift.min($0 + size, count)] }
    }
}

extension Comparable {
    @inlinable package func clamped(to range: ClosedRange<Self>) -> Self {
        min(max(self, range.lowerBound), range.upperBound)
    }
}

extension String {
    /// Several times as fast as the same question to `utf8`.
    @inlinable @inline(__always) package func hasByte(where test: (UInt8) -> Bool) -> Bool {
        var text = self
        return text.withUTF8 { $0.contains(where: test) }
    }
}
