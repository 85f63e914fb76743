import LibraryStore
import Model
import Support

/// A listing's sections and items. They are loaded as they are asked for, so the first of 100,000 shows at once.
package final class ListedItems {
    package let listing: Listing
    let library: Library
    /// Whether `writeJSON` has found any.
    var hasWrittenItems: Bool = false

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

    /// After `writeJSON`.
    package func adviceIfEmpty() throws -> String? { hasWrittenItems ? nil : try advice }

    /// The page at which each unfinished book was left, by its id.
    package func savedPages() throws -> [Int: Int] { try library.savedPagesOfUnfinished() }

    /// Each heading, and after it its items, with what a row of a table shows and these fields.
    package func forEachRow(
        showing fields: [String], heading: (Section) throws -> Void, item: (Item, Section.Style) throws -> Void
    ) throws {
        var style: Section.Style = .all
        try library.forEachEntry(of: listing, loading: .brief(fields: fields)) { section in
            style = section.style
            try heading(section)
        } item: {
            try item($0, style)
        }
    }
}
