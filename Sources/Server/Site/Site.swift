import Model
import ShelfApp
import Support

/// Finds a request's route, has the door look at it, and hands it to its lane.
final class Site: Sendable {
    private let routes: [Route]
    private let door: Door
    private let uploads: Path
    private let crews: [Lane: Crew]
    private let stopping: Cancellation = Cancellation()

    init(folder: LibraryFolder, routes: [Route]) {
        self.routes = routes
        door = Door(folder: folder)
        uploads = folder.downloads
        crews = Dictionary(uniqueKeysWithValues: Lane.allCases.map { ($0, Crew(of: $0, folder: folder)) })
    }

    func admit(_ request: Request) throws -> Admission {
        let route: Route = try request.isKOReaders ? Refusal.coded { try self.route(of: request) } : route(of: request)
        return Admission(
            bodyLimit: route.bodyLimit, uploadFolder: route.takesUpload ? uploads : nil,
            keepsItsPlace: route.needsLibrary
        ) { [self] in
            var request: Request = $0
            request.parameters = route.parameters(in: request.path) ?? []
            return answer(request, by: route)
        }
    }

    /// Cancels the work that is under way.
    func interrupt() { stopping.cancel() }

    /// Once no request is left.
    func close() {
        for crew in crews.values { crew.dismiss() }
    }

    /// Throws if the head is reason enough to refuse.
    private func route(of request: Request) throws -> Route {
        let fitting: [Route] = routes.filter { $0.parameters(in: request.path) != nil }
        if fitting.isEmpty && request.isKOReaders { throw Refusal(misdirected: request) }
        let found: Route? = fitting.first { $0.method == request.method }
        try stopping.govern { try door.check(request, for: found?.access ?? fitting.first?.access ?? .signedIn) }
        guard let route = found else {
            guard let methods = fitting.map(\.method).uniqued().nonEmpty?.joined(separator: ", ") else {
                throw Refusal.noSuchAddress
            }
            throw Refusal(405, "This address takes only \(methods).", headers: ["Allow": methods])
        }
        guard request.announcedBytes <= route.bodyLimit.bytes else {
            throw Refusal(413, "That is too large. The limit is \(route.bodyLimit).")
        }
        return route
    }

    private func answer(_ request: Request, by route: Route) -> Response {
        switch route.work {
        case .atDoor(let work):
            do { return try stopping.govern { try work(request, door) } } catch { return Response(error) }
        case .atDesk(let lane, let work):
            let isDropped: Bool = lane.isDroppedWithClient(request)
            let cancellation: Cancellation = Cancellation { [stopping] in
                stopping.isCancelled || (isDropped && request.isAbandoned())
            }
            let response: Response? = crews[lane]?.perform(subject: lane.subject(of: request)) { desk in
                desk.session.followRestore()
                return desk.perform(until: cancellation) { try work(request, $0) }
            }
            return response ?? Response(Refusal.noSuchAddress)
        }
    }
}
