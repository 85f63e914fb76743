import Model
import ShelfApp
import Support

extension Route {
    /// KOReader's progress sync.
    static let sync: [Route] = [
        Route(open: "GET kosync") { _, _ in
            let hint: String =
                "This is Shelf's progress sync. Give this address to KOReader as its custom sync server.\n"
            return Response(Array(hint.utf8), type: "text/plain; charset=utf-8")
        },
        Route(open: "GET kosync/healthcheck") { _, _ in Response(["state": "OK"]) },
        Route(open: "POST kosync/users/create") { request, door in
            try Refusal.coded { try register(request, at: door) }
        },
        Route(open: "GET kosync/users/auth") { _, _ in Response(["authorized": "OK"]) }.forKOReader,
        Route("PUT kosync/syncs/progress", in: .sync) { request, desk in
            try Refusal.coded {
                let kept: SyncRecord = try desk.session.syncing.take(record(in: request))
                return Response(["document": JSON(kept.document), "timestamp": JSON(kept.time?.seconds)])
            }
        }.forKOReader,
        Route("GET kosync/syncs/progress/*", in: .sync) { request, desk in
            try Refusal.coded { Response(try desk.session.syncing.progress(of: request.parameters[0])?.json ?? [:]) }
        }.forKOReader,
    ]

    private var forKOReader: Route {
        var route: Route = self
        route.access = .koreader
        return route
    }

    /// There are no accounts, so this only tries the password.
    private static func register(_ request: Request, at door: Door) throws -> Response {
        let body: JSON = try request.json()
        guard let name = body["username"].string?.nonEmpty, let key = body["password"].string?.nonEmpty else {
            throw Refusal(.badFields, "Give a user name and a password.")
        }
        guard try door.admits(.md5(key), from: request) else {
            throw Refusal(.registrationClosed, "Shelf has no accounts to make. " + Door.koreaderAdvice)
        }
        return Response(["username": JSON(name)], status: 201)
    }

    private static func record(in request: Request) throws -> SyncRecord {
        let body: JSON = try request.json()
        guard body["document"].string?.nonEmpty != nil else { throw Refusal(.noDocument, "Give the document.") }
        guard let record = SyncRecord(json: body) else {
            throw Refusal(.badFields, "Give progress and device as text, and percentage as a number.")
        }
        return record
    }
}
