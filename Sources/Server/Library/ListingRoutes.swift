import Model
import ShelfApp
import Support
import TextTools

extension Request {
    fileprivate func shelving() throws(Refusal) -> Shelving {
        let name: String = query["by"]?.nonEmpty ?? "tag"
        guard let shelving = Shelving.all.first(where: { $0.name == name }) else {
            throw Refusal(400, "Give by as \(Shelving.all.map(\.name).listed(with: "or")).")
        }
        return shelving
    }
}

extension Route {
    private static let glanceLimit: Int = 12
    private static let mostTagsOffered: Int = 20

    /// Looking through the library, and searching it.
    static let listings: [Route] = [
        Route("GET api/home", in: .lookup) { _, desk in
            let catalogue: CatalogueUseCases = desk.session.catalogue
            return Response(
                try catalogue.glance(limit: glanceLimit).json.adding(["holdings": catalogue.holdingsJSON()]))
        },
        Route("GET api/books", in: .lookup) { request, desk in
            desk.withNotices(try books(for: request, at: desk).json)
        },
        Route("GET api/books/sections", in: .lookup) { request, desk in
            Response(
                try desk.leafing.headingsJSON(
                    of: request.shelving(), containing: request.query["find"] ?? "",
                    entries: request.entries()))
        },
        Route("GET api/favourites", in: .lookup) { request, desk in
            let listing: Listing = .favourites(matching: try Query(request.typedWords))
            return desk.withNotices(try desk.leafing.page(of: listing, entries: request.entries()).json)
        },
        Route("GET api/tags", in: .lookup) { request, desk in
            let names: [String] = try desk.session.catalogue.labelNames(
                .tag, startingWith: request.query["start"] ?? "", limit: mostTagsOffered)
            return Response(["tags": .array(names.map { ["name": JSON($0)] })])
        },
        Route("GET api/search", in: .search) { request, desk in desk.withNotices(try hits(for: request, at: desk)) },
    ]

    private static func books(for request: Request, at desk: Desk) throws -> ListingPage {
        let (query, shelving) = (try Query(request.typedWords), try request.shelving())
        let entries: Range<Int> = try request.entries()
        if let name = request.query["section"]?.nonEmpty {
            return try desk.leafing.page(ofSection: name, of: shelving, matching: query, entries: entries)
        }
        guard case .by(let order) = shelving else {
            return try desk.leafing.pageOfLists(matching: query, entries: entries)
        }
        var listing: Listing = Listing([.book], matching: query, by: order)
        listing.sortField = request.query["sort"]?.nonEmpty
        listing.isReversed = request.query["reverse"] == "true"
        return try desk.leafing.page(of: listing, entries: entries)
    }

    private static func hits(for request: Request, at desk: Desk) throws -> JSON {
        guard let words = request.typedWords.nonEmpty else { throw Refusal.noWords }
        let entries: Range<Int> = try request.entries(usually: 20, offsetAtMost: PagedSearch.limits.upperBound)
        var search: PagedSearch = PagedSearch(.library, for: words, limit: entries.count)
        search.isExact = request.query["exact"] == "true"
        return try desk.session.searching.hits(of: search, skipping: entries.lowerBound).markedJSON
    }
}
