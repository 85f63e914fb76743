import Support

/// The NCX index, which is a MOBI's table of contents.
struct MOBIIndex {
    /// The values of an entry, by the numbers of their tags.
    typealias Row = [Int: [Int]]

    struct Entry {
        let title: String
        let place: Int?
        let depth: Int
    }

    private enum Tag {
        static let place: Int = 1
        static let label: Int = 3
        static let level: Int = 4
        static let fragmentAndOffset: Int = 6
        static let parent: Int = 21
    }

    private static let mostEntries: Int = 100_000
    private static let longestLabel: Int = 1200

    /// Level by level, so that an entry comes after its parent.
    var rows: [Row] = []
    /// The records that hold the titles. An offset into them counts 65,536 for each.
    var labels: [[UInt8]] = []

    /// In reading order.
    func entries(in content: MOBIContent) -> [Entry] {
        var children: [Int?: [Int]] = [:]
        for (number, row) in rows.prefix(Self.mostEntries).enumerated() {
            children[row[Tag.parent]?.first.flatMap { $0 < number ? $0 : nil }, default: []].append(number)
        }
        var waiting = (children[nil] ?? []).reversed().map { (number: $0, depth: 0) }
        var entries: [Entry] = []
        while let (number, depth) = waiting.popLast() {
            let row = rows[number]
            let pair = row[Tag.fragmentAndOffset].flatMap { content.isKF8 && $0.count == 2 ? $0 : nil }
            entries.append(
                Entry(
                    title: content.encoding.decode(row[Tag.label]?.first.map(label) ?? []),
                    place: pair.flatMap { content.place(fragment: $0[0], offset: $0[1]) } ?? row[Tag.place]?.first,
                    depth: children.count > 1 ? depth : row[Tag.level]?.first ?? 0))
            waiting += (children[number] ?? []).reversed().map { (number: $0, depth: depth + 1) }
        }
        return entries
    }

    /// Its length comes first, seven bits to a byte, with the high bit set on the last.
    private func label(at offset: Int) -> [UInt8] {
        let rest = labels[safe: offset >> 16]?.dropFirst(offset & 0xFFFF) ?? []
        guard let last = rest.prefix(4).firstIndex(where: { $0 >= 0x80 }) else { return [] }
        let length = rest[...last].reduce(0) { $0 << 7 | Int($1 & 0x7F) }
        return Array(rest[(last + 1)...].prefix(min(length, Self.longestLabel)))
    }
}
