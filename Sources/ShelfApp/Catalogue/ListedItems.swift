import LibraryStore
import Model
import Support

/// A listing's sections and items. They are loaded as they are asked for, so the first of 100,000 shows at once.
package struct ListedItems {
    package let listing: Listing
    let library: Library

    /// No id in the listing is higher.
    package var highestID: Int {
        get throws { try library.highestID }
    }

    /// Whether the library has nothing of the listing's kinds, whatever the query.
    package var hasNoneOfItsKinds: Bool {
        get throws { try library.isEmpty(of: listing.kinds) }
    }

    /// The page at which each started book was left, by its id.
    package func savedPages() throws -> [Int: Int] { try library.savedPages() }

    package func forEachSection(_ body: (Section) throws -> Void) throws {
        try library.forEachSection(of: listing, body)
    }

    /// Songs come without their lyrics.
    package func forEachItem(in section: Section, withDetails: Bool, _ body: (Item) throws -> Void) throws {
        try library.forEachItem(section.ids, withDetails: withDetails, body)
    }
}
