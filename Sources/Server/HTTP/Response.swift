import Support

struct Response: Sendable {
    enum Body: Sendable {
        case bytes([UInt8])
        case file(Descriptor, Range<Int>)
    }

    /// Nothing that is served may run or load anything, but the page itself, which sends a policy of its own.
    static let usualHeaders: [String: String] = [
        "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'; sandbox allow-downloads",
        "X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin",
        "Cross-Origin-Resource-Policy": "same-origin", "Cache-Control": "no-store",
    ]

    var status: Int
    var headers: [String: String] = [:]
    var body: Body = .bytes([])

    init(status: Int, headers: [String: String] = [:]) {
        self.status = status
        self.headers = headers
    }

    init(_ bytes: [UInt8], type: String, status: Int = 200) {
        self.init(status: status, headers: ["Content-Type": type])
        body = .bytes(bytes)
    }

    init(_ json: JSON, status: Int = 200) {
        var bytes: [UInt8] = []
        json.write(to: &bytes)
        self.init(bytes, type: "application/json", status: status)
    }

    /// As a command prints it with `--json`.
    init(_ error: any Error) {
        let refusal: Refusal = Refusal(error)
        let coded: JSON? = refusal.code.map { ["code": JSON($0.rawValue), "message": JSON(refusal.message)] }
        self.init(coded ?? ["error": JSON(refusal.message)], status: refusal.status)
        headers.merge(refusal.headers) { $1 }
    }

    func with(_ name: String, _ value: String) -> Response {
        var response: Response = self
        response.headers[name] = value
        return response
    }

    /// For what the client may keep, and must ask about before it uses it again.
    /// - Parameter version: Changes whenever the content does.
    static func unlessKept(version: String, by request: Request, _ make: () throws -> Response) rethrows -> Response {
        let tag: String = entityTag(version)
        let isKept: Bool = request.headers["if-none-match"]?.contains(tag) == true
        return try (isKept ? Response(status: 304) : make()).with("ETag", tag)
            .with("Cache-Control", "private, no-cache")
    }

    static func entityTag(_ version: String) -> String { "\"\(version)\"" }
}
