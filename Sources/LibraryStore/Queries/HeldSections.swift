import Database
import Model
import Support

/// The sections of the last few listings, as far as they have been asked for, until the library changes.
///
/// So a listing that is read a page at a time is not worked out from its start for every page.
package final class HeldSections {
    private struct Key: Equatable {
        let kinds: [Kind]
        let query: Query
        let order: Listing.Order
        let isOfFavourites: Bool
        let sortField: String?
        let isReversed: Bool
    }

    private struct Held {
        let key: Key
        var sections: [Section] = []
        var entryCount: Int = 0
        var isWhole: Bool = true
    }

    private struct Enough: Error {}

    private static let mostHeld: Int = 3

    package let library: Library
    private var revision: [Int] = []
    /// The last was used last.
    private var held: [Held] = []

    package init(of library: Library) { self.library = library }

    /// Whole sections from the first on, with at least `count` entries if the listing has so many.
    package func sections(of listing: Listing, covering count: Int = .max) throws -> [Section] {
        try library.snapshot {
            if case let now = try library.database.revision, now != revision { (revision, held) = (now, []) }
            let key: Key = Key(
                kinds: listing.kinds, query: listing.query, order: listing.order,
                isOfFavourites: listing.isOfFavourites, sortField: listing.sortField, isReversed: listing.isReversed)
            var found: Held? = held.firstIndex { $0.key == key }.map { held.remove(at: $0) }
            if found.map({ !$0.isWhole && $0.entryCount < count }) != false {
                // Four times as far each time keeps the work of going through it all linear.
                found = try read(listing, as: key, covering: min(count, .max / 4) * 4)
            }
            held = held.suffix(Self.mostHeld - 1) + (found.map { [$0] } ?? [])
            return found?.sections ?? []
        }
    }

    private func read(_ listing: Listing, as key: Key, covering count: Int) throws -> Held {
        var read: Held = Held(key: key)
        do {
            try library.forEachSection(of: listing) { section in
                read.sections.append(section)
                read.entryCount += section.ids.count
                // These orders have worked out every section before they give the first.
                if read.entryCount >= count && ![.title, .added].contains(listing.order) { throw Enough() }
            }
        } catch is Enough {
            read.isWhole = false
        }
        return read
    }
}
