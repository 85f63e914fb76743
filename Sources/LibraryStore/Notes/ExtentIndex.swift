import Model
import Support

/// Finds the records of one kind of source that lie where an entry does.
struct ExtentIndex {
    /// A bound on look-alikes, so that a file whose entries all have one place takes no longer than any other.
    static let mostCompared: Int = 64
    /// In locations.
    private static let stretch: Int = 8
    private static let mostStretches: Int = 32

    private var keys: [String: [String]] = [:]

    mutating func add(_ record: NoteRecord) {
        guard let extent = record.extent else { return }
        for name in Self.names(of: extent, kind: record.kind) { keys[name, default: []].append(record.key) }
    }

    /// The latest first. Some may only be near.
    func keys(at extent: ImportedNotes.Extent, kind: Substring) -> [String] {
        let names: [String] = Self.names(of: extent, kind: kind)
        // The stretches of a long one share the bound. Its earlier forms most likely lie at its ends.
        return names.enumerated().flatMap { number, name -> [String] in
            let isEnd: Bool = number == 0 || number == names.count - 1
            let count: Int = Self.mostCompared / (isEnd ? min(names.count, 4) : names.count)
            return keys[name]?.suffix(count).reversed() ?? []
        }.uniqued()
    }

    private static func names(of extent: ImportedNotes.Extent, kind: Substring) -> [String] {
        if extent.isPage { return ["\(kind)<\(extent.start)"] }
        guard let range = extent.locations else { return ["\(kind)<\(extent.start)", "\(kind)>\(extent.end)"] }
        let last: Int = range.upperBound / stretch
        return ((range.lowerBound / stretch..<last).prefix(mostStretches) + [last]).map { "\(kind) \($0)" }
    }
}

extension ImportedNotes.Extent {
    /// A Kindle's.
    var locations: ClosedRange<Int>? {
        guard let first = Int32(start), let last = Int32(end), first >= 0 else { return nil }
        return Int(first)...Int(max(first, last))
    }

    /// Whether it names only a page, as `p12` does.
    var isPage: Bool { start == end && start.hasPrefix("p") }

    func meets(_ other: ImportedNotes.Extent) -> Bool {
        guard let mine = locations, let theirs = other.locations else {
            return start == other.start || end == other.end
        }
        return mine.overlaps(theirs)
    }
}
