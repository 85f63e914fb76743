/// A heading of a listing, and the items under it in order. It is never empty.
package struct Section: Equatable, Sendable {
    package enum Style: String, Sendable {
        case favourites, tag, untagged, letter, author, artist, kind, date, all
        case series, status, year, rating, format, album
    }

    package let title: String
    package let style: Style
    package var ids: [Int]

    package init(title: String, style: Style, ids: [Int]) {
        self.title = title
        self.style = style
        self.ids = ids
    }
}

/// Which items a listing shows, how they are grouped, and their order within each group.
package struct Listing: Sendable {
    package enum Order: String, Sendable {
        case tag, title, author, artist, added, kind
        case series, status, year, rating, format, album
        case ungrouped = "none"
    }

    package let kinds: [Kind]
    package let query: Query
    package let order: Order
    package private(set) var isOfFavourites: Bool = false
    /// One of `FieldNames.sortable`, or the name of a detail. Nil leaves each section in its own order.
    package var sortField: String?
    package var isReversed: Bool = false

    package init(_ kinds: [Kind], matching query: Query = Query(), by order: Order) {
        self.kinds = kinds
        self.query = query
        self.order = order
    }

    package static func favourites(matching query: Query, by order: Order = .kind) -> Listing {
        var listing = Listing(Kind.allCases, matching: query, by: order)
        listing.isOfFavourites = true
        return listing
    }
}
