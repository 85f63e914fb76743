import Model
import ShelfApp
import Support

extension Route {
    /// What holds for items of every kind.
    static let items: [Route] = [
        Route("GET api/holdings", in: .lookup) { Response(try $1.session.catalogue.holdingsJSON()) },
        Route("GET api/items/*", in: .lookup) { request, desk in
            let details: ItemDetails = try desk.session.catalogue.details(
                of: Selection(ids: [request.id()], to: "show"))
            let json: JSON = details.json(inLists: try desk.session.lists.names(holding: details.item))
            let protected: [String] = details.item.files.filter(\.hasDRM).map(\.format.name)
            return Response(protected.isEmpty ? json : json.adding(["drm": JSON(protected)]))
        },
    ]
}
