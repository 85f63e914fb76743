import Model
import Support

/// How much of each item a listing needs.
package enum ItemExtent: Sendable {
    /// All but a song's lyrics.
    case whole
    /// At least what `BriefItems` has, with the details behind these fields.
    case brief(fields: [String])
}

extension Library {
    /// Hands over each section's heading, and then its items. No query is open meanwhile, so either closure may wait on
    /// a pager. An item that is removed in that time may be left out.
    package func forEachEntry(
        of listing: Listing, loading extent: ItemExtent, heading: (Section) throws -> Void, item: (Item) throws -> Void
    ) throws {
        let matches: Matches = try matches(of: listing)
        var loader = ListingLoader(extent, of: matches, in: self)
        try forEachSection(of: listing, among: matches) { section in
            try loader.add(section) { try $0.handOver(heading: heading, item: item) }
        }
        try loader.handOver(heading: heading, item: item)
    }
}

/// Loads the items of many sections together. Each section's lie all over the tables, so loading them by themselves
/// would read the same pages again and again, and an item once for each of its tags.
private struct ListingLoader {
    private struct Part {
        /// Nil if the section began in an earlier batch.
        let heading: Section?
        let ids: ArraySlice<Int>
    }

    /// The first fills the screen at once, and the second a pager's pipe, so the rest is not loaded until it is wanted.
    private static let firstBatchSizes: [Int] = [Library.batchSize, 3000]
    /// Either takes up to about 150 MB.
    private static let mostWhole: Int = 100_000
    private static let mostBrief: Int = 1_000_000

    private let library: Library
    /// Nil to load items whole.
    private let details: [String]?
    private var batchSizes: ArraySlice<Int>
    private var parts: [Part] = []
    private var wanted: IDSet = IDSet()
    private var wantedCount: Int = 0

    init(_ extent: ItemExtent, of matches: Matches, in library: Library) {
        batchSizes = matches.few == nil ? Self.firstBatchSizes[...] : []
        self.library = library
        if case .brief(let fields) = extent, BriefItems.kinds.isSuperset(of: matches.kinds) {
            details = fields.flatMap(FieldSources.details(behind:)).uniqued()
        } else {
            details = nil
        }
    }

    mutating func add(_ section: Section, whenFull: (inout ListingLoader) throws -> Void) throws {
        var start: Int = 0
        func part(upTo end: Int) -> Part { Part(heading: start == 0 ? section : nil, ids: section.ids[start..<end]) }
        for (position, id) in section.ids.enumerated() where !wanted.contains(id) {
            if wantedCount == batchSizes.first ?? (details == nil ? Self.mostWhole : Self.mostBrief) {
                if position > start { parts.append(part(upTo: position)) }
                start = position
                try whenFull(&self)
            }
            wanted.insert(id)
            wantedCount += 1
        }
        parts.append(part(upTo: section.ids.count))
    }

    mutating func handOver(heading: (Section) throws -> Void, item: (Item) throws -> Void) throws {
        guard !parts.isEmpty else { return }
        try Cancellation.check()
        let loaded: (Int) -> Item? = try load()
        for part in parts {
            try part.heading.map(heading)
            for id in part.ids { if let found = loaded(id) { try item(found) } }
            try Cancellation.check()
        }
        (parts, wanted, wantedCount) = ([], IDSet(), 0)
        batchSizes = batchSizes.dropFirst()
    }

    private func load() throws -> (Int) -> Item? {
        if let details {
            let brief = try BriefItems(wanted, details: details, in: library)
            return { brief[$0] }
        }
        let items: [Item] = try library.items(wanted.sorted())
        let positions = IDMap(positionsIn: items.map(\.id))
        return { positions[$0].map { items[$0] } }
    }
}
