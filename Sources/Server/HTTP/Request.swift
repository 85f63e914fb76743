import Support
import TextTools

/// What a client has asked for. All of it is outside data.
struct Request: Sendable {
    /// HEAD is GET here, and libmicrohttpd leaves the body out.
    var method: String
    /// Decoded, without empty parts.
    var path: [String]
    var query: [String: String] = [:]
    /// By their names in lower case.
    var headers: [String: String] = [:]
    var cookies: [String: String] = [:]
    /// Its IPv4 address.
    var client: UInt32 = 0
    var isEncrypted: Bool = false
    var body: [UInt8] = []
    /// The body of a route that takes a file. It is deleted once the request has been answered.
    var upload: Path?
    /// What stood for each `*` of the route.
    var parameters: [String] = []
    /// Whether the client has closed its connection.
    var isAbandoned: @Sendable () -> Bool = { false }

    var isChange: Bool { method != "GET" }
    /// The size of the body, if the head gives it.
    var announcedBytes: Int { headers["content-length"].map { Int($0) ?? .max } ?? 0 }

    /// As the client sees it, which behind a proxy is not as it arrives here.
    var usesTLS: Bool { isEncrypted || forwarded("proto") == "https" }

    /// The host that the client has named, with its port.
    var host: String? { forwarded("host") ?? headers["host"] }

    /// The scheme and host that the client used.
    var siteOrigin: String { (usesTLS ? "https://" : "http://") + (host ?? "") }

    /// Of several proxies, the one that the client spoke to comes first.
    func forwarded(_ part: String) -> String? {
        headers["x-forwarded-" + part]?.split(separator: ",").first.map { String($0).trimmed }
    }

    /// The first parameter, which names an item or an annotation.
    func id() throws(Refusal) -> Int { try number(at: 0) }

    func number(at position: Int) throws(Refusal) -> Int {
        guard let number = parameters[safe: position].flatMap(Self.wholeNumber) else { throw .noSuchAddress }
        return number
    }

    func number(_ name: String, in range: ClosedRange<Int>) throws(Refusal) -> Int? {
        guard let text = query[name]?.nonEmpty else { return nil }
        guard let number = Self.wholeNumber(text), range.contains(number) else {
            throw Refusal(400, "Give \(name) as a number from \(range.lowerBound) to \(range.upperBound).")
        }
        return number
    }

    func json() throws(Refusal) -> JSON {
        guard let json = try? JSON(parsing: body), json.members != nil else {
            throw Refusal(400, "The body is not a JSON object.")
        }
        return json
    }

    /// A field of a form that a browser has posted.
    func formField(_ name: String) -> String? {
        let start: [UInt8] = Array("\(name)=".utf8)
        let field: ArraySlice<UInt8>? = body.split(separator: UInt8(ascii: "&")).first { $0.starts(with: start) }
        return field.map { String(decoding: $0.dropFirst(start.count), as: UTF8.self) }
            .map { $0.replacing("+", with: " ").percentDecoded }
    }

    private static func wholeNumber(_ text: String) -> Int? { UInt32(text).map(Int.init) }
}
