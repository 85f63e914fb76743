import TextTools

/// The parts of a network address that decide whether Shelf may open it.
package struct Address: Equatable, Sendable {
    private static let webSchemes: Set<String> = ["http", "https"]
    private static let streamSchemes: Set<String> = webSchemes.union([
        "mms", "mmsh", "mmst", "rtsp", "rtsps", "rtmp", "rtmps",
    ])

    /// In lower case.
    package let scheme: String
    /// In lower case, without user and port.
    package let host: String
    package let hasCredentials: Bool

    /// Nil unless the text has the form `scheme://host…`.
    package init?(_ text: String) {
        let scheme = text.utf8.prefix { $0 != UInt8(ascii: ":") }
        let rest = text.utf8[scheme.endIndex...]
        guard rest.starts(with: "://".utf8), let first = Substring(scheme).first, first.isLetter,
            Substring(scheme).allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || "+-.".contains($0)) })
        else { return nil }
        let authority = Substring(rest.dropFirst(3)).prefix { !"/?#\\".contains($0) }
        let place = authority.split(separator: "@", omittingEmptySubsequences: false).last ?? ""
        let host = place.first == "[" ? place.dropFirst().prefix { $0 != "]" } : place.prefix { $0 != ":" }
        guard !host.isEmpty, !place.contains(where: \.isWhitespace) else { return nil }
        self.scheme = Substring(scheme).lowercased()
        self.host = host.lowercased()
        hasCredentials = authority.contains("@")
    }

    /// The text with `***` for any password in it, for messages.
    package static func withoutPassword(_ text: String) -> String {
        guard Address(text)?.hasCredentials == true, let start = text.firstRange(of: "://")?.upperBound,
            let end = text[start...].prefix(while: { !"/?#".contains($0) }).lastIndex(of: "@")
        else { return text }
        let user = text[start..<end].firstIndex(of: ":").map { text[start...$0] } ?? ""
        return text[..<start] + user + "***" + text[end...]
    }

    /// Whether it is an `http` or `https` address.
    package static func isWeb(_ text: String) -> Bool { Address(text).map { webSchemes.contains($0.scheme) } ?? false }

    /// Whether a player would open it over the network, and never as a local file or an option.
    package static func isStream(_ text: String) -> Bool {
        Address(text).map { streamSchemes.contains($0.scheme) } ?? false
    }
}
