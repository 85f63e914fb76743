import CCurl
import Model
import Support
import TextTools

/// What can go wrong between Shelf and a server, and how to say it.
enum HTTPError: Sendable {
    case notWeb, badHeader, redirectLoop, badRedirect, timedOut, stalled, cutShort, empty, wrongRange
    case status(Int)
    case tooLarge(SizeLimit)
    /// Of JSON, with the parser's reason.
    case pastLimit(String)
    /// What was sent, such as "a web page".
    case unexpected(String)
    case transport(CURLcode)
    /// A stream or a recording, where a document was wanted.
    case sound
    /// The proxy gave no tunnel: it failed, or answered with that status.
    case proxy(CURLcode)
    case tunnelRefused(Int)

    private static let later: String = "Try again later."
    private static let connection: String = "Check the address and your connection, or try again later."
    private static let station: String = "If it is a station, `play` plays it, and `add station --url` keeps it."
    fileprivate static let proxyRemedy: String =
        "Check that variable and the proxy. A host in no_proxy is reached directly."
    fileprivate static let certificateRemedy: String =
        "Check this computer's date, and that ca-certificates is installed. "
        + "SSL_CERT_FILE or CURL_CA_BUNDLE names certificates of your own."

    /// Names what a body seems to be, from its first bytes.
    static func unexpected(body: [UInt8]) -> HTTPError {
        let start = body.prefix(1024).drop { $0 <= 0x20 || [0xEF, 0xBB, 0xBF].contains($0) }
        let signatures: [(start: [UInt8], name: String)] = [
            (Array("<?xml".utf8), "an XML document"), (Array("<".utf8), "a web page"),
            (Array("PK".utf8), "a ZIP archive or an EPUB"), ([0x89, 0x50], "a picture"), ([0xFF, 0xD8], "a picture"),
        ]
        if start.isEmpty { return .empty }
        return .unexpected(signatures.first { start.starts(with: $0.start) }?.name ?? "something else")
    }

    func failure(at url: String, endingAt lastURL: String? = nil) -> Failure {
        let host: String = Address(lastURL ?? url)?.host.singleLine ?? "the server"
        let proxy: NetworkEnvironment.Proxy? = NetworkEnvironment.current.proxy(for: lastURL ?? url)
        let (reason, remedy) = proxy.flatMap { wording(host: host, behind: $0) } ?? wording(host: host)
        // A query is left out because it may hold a key.
        let action = "get \(Address.withoutPassword(String(url.prefix { $0 != "?" })).singleLine.truncated(to: 200))"
        switch self {
        case .tooLarge, .pastLimit: return Failure(.limit, action, because: reason, remedy: remedy)
        default: return Failure(.network, action, because: reason, remedy: remedy)
        }
    }

    /// Nil where the proxy cannot be at fault.
    private func wording(host: String, behind proxy: NetworkEnvironment.Proxy) -> (reason: String, remedy: String)? {
        let name: String = "the proxy in \(proxy.variable)"
        let reason: String? =
            switch self {
            case .transport(CURLE_COULDNT_RESOLVE_PROXY), .proxy(CURLE_COULDNT_RESOLVE_PROXY): "\(name) was not found"
            case .transport(CURLE_COULDNT_CONNECT), .proxy(CURLE_COULDNT_CONNECT): "\(name) did not accept a connection"
            case .transport(CURLE_PROXY): "\(name) gave no connection to \(host)"
            case .proxy(let code): "the connection to \(name) failed (\(Self.describe(code)))"
            case .status(407), .tunnelRefused(407): "\(name) wants a user name and password that it knows (HTTP 407)"
            case .tunnelRefused(let code): "\(name) gave no connection to \(host) (HTTP \(code))"
            case .status(let code) where (502...504).contains(code): "\(host) or \(name) has a fault (HTTP \(code))"
            case .timedOut: "\(host) or \(name) did not answer in time"
            default: nil
            }
        return reason.map { ($0, Self.proxyRemedy) }
    }

    private static func describe(_ code: CURLcode) -> String { (try? Curl.load())?.describe(code) ?? "" }

    private func wording(host: String) -> (reason: String, remedy: String) {
        switch self {
        case .notWeb: ("that is not a web address", "Give one that begins with http:// or https://.")
        case .badHeader: ("the API key holds a control character", "Set it again with `config youtube-key KEY`.")
        case .redirectLoop: ("\(host) redirected more than \(Exchange.redirectLimit) times", "Check the address.")
        case .badRedirect: ("\(host) redirected to something that is not a web address", "Check the address.")
        case .timedOut: ("\(host) did not answer in time", Self.connection)
        case .stalled: ("\(host) stopped sending", Self.connection)
        case .cutShort: ("the reply from \(host) was cut short", Self.later)
        case .empty: ("\(host) sent an empty reply", Self.later)
        case .wrongRange: ("\(host) sent the wrong part of the file", Self.later)
        case .sound: ("\(host) sent sound, not a list or a document", Self.station)
        case .status(401):
            (
                "\(host) wants a user name and password that it knows (HTTP 401)",
                "Write the address as https://USER:PASSWORD@HOST/…. If it came from a list, import the list that way."
            )
        case .status(429): ("\(host) is getting too many requests (HTTP 429)", "Wait a minute and try again.")
        case .status(let code) where code >= 500: ("\(host) has a fault (HTTP \(code))", Self.later)
        case .status(let code) where code == 404 || code == 410:
            ("\(host) has nothing at that address (HTTP \(code))", "Check the address.")
        case .status(let code), .tunnelRefused(let code):
            ("\(host) refused the request (HTTP \(code))", "Check the address, or try again later.")
        case .tooLarge(let limit): ("\(host) sent more than \(limit), the limit", "Check the address.")
        case .pastLimit(let cause): ("the reply from \(host) is refused, since \(cause)", "Check the address.")
        case .unexpected(let what):
            ("\(host) sent \(what) instead", "Check the address, and whether your network wants you to sign in.")
        case .transport(CURLE_COULDNT_RESOLVE_HOST): ("the name \(host) was not found", Self.connection)
        case .transport(CURLE_COULDNT_CONNECT): ("\(host) did not accept a connection", Self.connection)
        case .transport(CURLE_URL_MALFORMAT): ("the address is malformed", "Check it.")
        case .transport(CURLE_PEER_FAILED_VERIFICATION):
            ("the certificate of \(host) is not trusted", Self.certificateRemedy)
        case .transport(CURLE_SSL_CACERT_BADFILE):
            (
                "no certificates could be read from \(NetworkEnvironment.current.certificateFile ?? "the system's file")",
                Self.certificateRemedy
            )
        // As old Shoutcast servers do.
        case .transport(CURLE_UNSUPPORTED_PROTOCOL): ("\(host) answered in something other than HTTP", Self.station)
        case .transport(let code), .proxy(let code):
            ("the connection to \(host) failed (\(Self.describe(code)))", Self.connection)
        }
    }
}

extension Failure {
    /// Whether a proxy or the trusted certificates may be at fault, and so the service need not be.
    package var isOfNetworkSetup: Bool { [HTTPError.proxyRemedy, HTTPError.certificateRemedy].contains(remedy) }
}
