/// A heading of a listing, and the items under it in order. It is never empty.
package struct Section: Equatable, Sendable {
    package enum Style: String, Sendable { case favourites, tag, untagged, letter, author, artist, kind, date }

    package let title: String
    package let style: Style
    package var ids: [Int]

    package init(title: String, style: Style, ids: [Int]) {
        self.title = title
        self.style = style
        self.ids = ids
    }
}

/// Which items a listing shows, and how they are grouped.
package struct Listing: Sendable {
    package enum Order: String, Sendable {
        case tag, title, author, artist, added, kind
    }

    package let kinds: [Kind]
    package let query: Query
    package let order: Order

    package init(_ kinds: [Kind], matching query: Query = Query(), by order: Order) {
        self.kinds = kinds
        self.query = query
        self.order = order
    }

    package static func favourites(matching query: Query) -> Listing {
        var query = query
        query.terms.append(Query.Term(isNegated: false, test: .favourite))
        return Listing(Kind.allCases, matching: query, by: .kind)
    }

}
