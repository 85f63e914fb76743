extension Sequence {
    /// The first element for each key, in the order given.
    package func uniqued<Key: Hashable>(by key: (Element) -> Key) -> [Element] {
        var seen: Set<Key> = []
        return filter { seen.insert(key($0)).inserted }
    }
}

extension Sequence where Element: Hashable {
    package func uniqued() -> [Element] { uniqued { $0 } }
}

extension Collection {
    package var nonEmpty: Self? { isEmpty ? nil : self }

    package subscript(safe index: Index) -> Element? { index >= startIndex && index < endIndex ? self[index] : nil }
}

extension Array {
    package func chunks(of size: Int) -> [ArraySlice<Element>] {
        stride(from: 0, to: count, by: size).map { self[$0..<Swift.min($0 + size, count)] }
    }
}

extension Comparable {
    package func clamped(to range: ClosedRange<Self>) -> Self { min(max(self, range.lowerBound), range.upperBound) }
}
