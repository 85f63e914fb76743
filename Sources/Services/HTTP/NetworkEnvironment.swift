import Glibc
import Model
import Support
import TextTools

/// The proxies and certificates that environment variables name, read as the `curl` program reads them.
/// libcurl and mpv are both told from here, since each by itself heeds only some.
package struct NetworkEnvironment: Sendable {
    package struct Proxy: Equatable, Sendable {
        /// The variable that names it.
        package let variable: String
        /// With a scheme.
        package let address: String

        /// Whether it is spoken to in plain HTTP, and not in SOCKS or TLS.
        package var isPlain: Bool { address.hasPrefix("http://") }
    }

    package static let current: NetworkEnvironment = NetworkEnvironment { Environment[$0] }
    /// A proxy could not reach this machine's own servers.
    private static let loopbackHosts: [String] = ["127.0.0.1", "::1", "localhost"]

    private let variable: @Sendable (String) -> String?

    package init(variable: @escaping @Sendable (String) -> String?) { self.variable = variable }

    package var certificateFile: String? { variable("CURL_CA_BUNDLE") ?? variable("SSL_CERT_FILE") }
    var certificateFolder: String? { variable("SSL_CERT_DIR") }

    /// The hosts, domains and networks that are reached without a proxy.
    package var exemptions: [String] {
        let listed: String = variable("no_proxy") ?? variable("NO_PROXY") ?? ""
        return listed.lowercased().split { $0 == "," || $0.isWhitespace }.map(String.init) + Self.loopbackHosts
    }

    package func isExempt(_ url: String) -> Bool {
        let host: String = Address(url)?.host ?? ""
        return exemptions.contains { entry in
            let domain: Substring = entry.drop { $0 == "." }
            return entry == "*" || host == domain || host.hasSuffix(".\(domain)") || Self.network(entry, holds: host)
        }
    }

    package func proxy(for url: String) -> Proxy? {
        guard let address = Address(url), address.hasWebScheme, !isExempt(url) else { return nil }
        // HTTP_PROXY in capitals is not read: a web server sets it from a request's header.
        let names: [String] = address.scheme == "https" ? ["https_proxy", "HTTPS_PROXY"] : ["http_proxy"]
        for name in names + ["all_proxy", "ALL_PROXY"] {
            guard let value = variable(name)?.trimmed.nonEmpty else { continue }
            return Proxy(
                variable: name, address: value.contains("://") ? Address.withPlainScheme(value) : "http://" + value)
        }
        return nil
    }

    /// - Parameter network: Such as `10.0.0.0/8`.
    private static func network(_ network: String, holds host: String) -> Bool {
        let parts: [Substring] = network.split(separator: "/")
        guard parts.count == 2, let start = bytes(of: String(parts[0])), let own = bytes(of: host),
            start.count == own.count, let length = Int(parts[1]), (0...own.count * 8).contains(length)
        else { return false }
        return (0..<length).allSatisfy { (bit: Int) in
            let difference: UInt8 = start[bit / 8] ^ own[bit / 8]
            let mask: UInt8 = 0x80 >> UInt8(bit % 8)
            return difference & mask == 0
        }
    }

    private static func bytes(of numericHost: String) -> [UInt8]? {
        let isVersion6: Bool = numericHost.contains(":")
        var bytes: [UInt8] = Array(repeating: 0, count: isVersion6 ? 16 : 4)
        return inet_pton(isVersion6 ? AF_INET6 : AF_INET, numericHost, &bytes) == 1 ? bytes : nil
    }
}
