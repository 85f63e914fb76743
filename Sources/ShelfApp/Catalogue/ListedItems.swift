import LibraryStore
import Model
import Support

/// A listing's sections and items. They are loaded as they are asked for, so the first of 100,000 shows at once.
package final class ListedItems {
    /// An item stands under each of its tags, so loading one with many each time would take quadratic time.
    private static let manyLabels: Int = 16
    private static let mostLabelsHeld: Int = 1_000_000

    package let listing: Listing
    let library: Library
    private var held: [Int: Item] = [:]
    private var heldLabelCount: Int = 0

    init(listing: Listing, library: Library) {
        self.listing = listing
        self.library = library
    }

    /// No id in the listing is higher.
    package var highestID: Int {
        get throws { try library.highestID }
    }

    /// Whether the library has nothing of the listing's kinds, whatever the query.
    package var hasNoneOfItsKinds: Bool {
        get throws { try library.isEmpty(of: listing.kinds) }
    }

    /// What may be wrong with the query, for when it has found nothing.
    package var advice: String? {
        get throws { try library.advice(on: listing.query) }
    }

    /// The page at which each unfinished book was left, by its id.
    package func savedPages() throws -> [Int: Int] { try library.savedPagesOfUnfinished() }

    package func forEachSection(_ body: (Section) throws -> Void) throws {
        try library.forEachSection(of: listing, body)
    }

    /// Songs come without their lyrics.
    package func forEachItem(in section: Section, withDetails: Bool, _ body: (Item) throws -> Void) throws {
        var rest = section.ids[...]
        let toLoad = held.isEmpty ? section.ids : section.ids.filter { held[$0] == nil }
        try library.forEachItem(toLoad, withDetails: withDetails) { item in
            // One that has been removed meanwhile is not loaded.
            while let id = rest.popFirst(), id != item.id { try held[id].map(body) }
            hold(item)
            try body(item)
        }
        try Cancellation.check()
        for id in rest { try held[id].map(body) }
    }

    private func hold(_ item: Item) {
        let count = item.tags.count + (item.book?.authors.count ?? 0)
        guard count >= Self.manyLabels, heldLabelCount < Self.mostLabelsHeld else { return }
        held[item.id] = item
        heldLabelCount += count
    }
}
