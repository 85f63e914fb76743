import Model
import ShelfApp
import Support

extension Route {
    /// What the user says of an item. During another's long write it is accepted, with status 202, and stored after it.
    static let opinions: [Route] = [
        opinion("PUT api/items/*/favourite", answer: \.listedJSON) { .favourite(try $0.flag("favourite")) },
        opinion("PUT api/items/*/rating", answer: \.ownJSON) { .rating(try $0.numberOrNull("rating", upTo: 5)) },
        Route("PUT api/items/*/status", in: .opinion) { request, desk in
            let status: Opinion = .status(try Body(of: request).choice("status"), day: Timestamp.now.day)
            let before: BeforeFinishing? = try desk.session.finishing.loss(by: status, of: request.id())
            return try give(status, for: request, at: desk) { $0.json().adding(["before": before?.json ?? .null]) }
        },
        opinion("PATCH api/items/*/tags", answer: \.listedJSON) { body in
            let (added, removed) = (try body.texts("add"), try body.texts("remove"))
            guard !(added + removed).flatMap(Item.split(tags:)).isEmpty else {
                throw Refusal(400, "Give a tag in add or in remove.")
            }
            return .tags(adding: added, removing: removed)
        },
    ]

    private static func opinion(
        _ line: String, answer: @escaping @Sendable (Item) -> JSON, _ read: @escaping @Sendable (Body) throws -> Opinion
    ) -> Route {
        Route(line, in: .opinion) { try give(read(Body(of: $0)), for: $0, at: $1, answer: answer) }
    }

    private static func give(_ opinion: Opinion, for request: Request, at desk: Desk, answer: (Item) -> JSON) throws
        -> Response
    {
        let (item, isPostponed) = try desk.session.editing.give(opinion, of: request.id())
        return Response(answer(item), status: isPostponed ? 202 : 200)
    }
}

extension Item {
    fileprivate var ownJSON: JSON { json() }
    /// As the commands that take several items give it.
    fileprivate var listedJSON: JSON { [self].json }
}
