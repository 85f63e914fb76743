import Support

/// One address of the server, declared once.
///
///     Route("POST api/books/*/highlights", in: .change) { request, desk in … }
struct Route: Sendable {
    enum Access: Sendable {
        /// It gives nothing of the library, or looks at the client's credentials itself.
        case open
        /// The cookie of a sign-in, or Basic.
        case signedIn
        /// KOReader's own headers.
        case koreader
    }

    enum Work: Sendable {
        /// On the connection's thread, without the library.
        case atDoor(@Sendable (Request, Door) throws -> Response)
        case atDesk(Lane, @Sendable (Request, Desk) throws -> Response)
    }

    static let usualBodyLimit: SizeLimit = SizeLimit(megabytes: 1, subject: "a request")

    let method: String
    /// `*` stands for any one part.
    let pattern: [String]
    let work: Work
    var access: Access = .signedIn
    var bodyLimit: SizeLimit = Route.usualBodyLimit
    /// Whether the body is written to a file as it arrives.
    var takesUpload: Bool = false

    /// In the lanes that open books, the first `*` is the item's id.
    init(_ line: String, in lane: Lane, _ work: @escaping @Sendable (Request, Desk) throws -> Response) {
        self.init(line, work: .atDesk(lane, work))
    }

    init(open line: String, _ work: @escaping @Sendable (Request, Door) throws -> Response) {
        self.init(line, work: .atDoor(work))
        access = .open
    }

    private init(_ line: String, work: Work) {
        let parts: [String] = line.split { $0 == " " || $0 == "/" }.map(String.init)
        method = parts.first ?? ""
        pattern = Array(parts.dropFirst())
        self.work = work
    }

    var needsLibrary: Bool { if case .atDesk = work { true } else { false } }

    func taking(upTo limit: SizeLimit, asUpload: Bool = false) -> Route {
        var route: Route = self
        route.bodyLimit = limit
        route.takesUpload = asUpload
        return route
    }

    /// Nil if the path is not this route's.
    func parameters(in path: [String]) -> [String]? {
        guard path.count == pattern.count, zip(pattern, path).allSatisfy({ $0 == "*" || $0 == $1 }) else { return nil }
        return zip(pattern, path).filter { $0.0 == "*" }.map(\.1)
    }
}
