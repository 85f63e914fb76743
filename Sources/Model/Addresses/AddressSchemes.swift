/// Which addresses Shelf may open.
extension Address {
    private static let webSchemes: Set<String> = ["http", "https"]
    private static let streamSchemes: Set<String> = webSchemes.union([
        "mms", "mmsh", "mmst", "rtsp", "rtsps", "rtmp", "rtmps",
    ])
    private static let longestScheme: Int = streamSchemes.map(\.utf8.count).max() ?? 0

    package var hasWebScheme: Bool { Self.webSchemes.contains(scheme) }

    /// Whether it is an `http` or `https` address.
    package static func isWeb(_ text: String) -> Bool { Address(text)?.hasWebScheme ?? false }

    /// Whether a player would open it over the network, and never as a local file or an option.
    package static func isStream(_ text: String) -> Bool {
        // A list may have very many that are not, and their first bytes show it.
        let scheme: Substring = Substring(text.utf8.prefix(longestScheme + 1).prefix { $0 != UInt8(ascii: ":") })
        return streamSchemes.contains(scheme.lowercased())
            && Address(text).map { streamSchemes.contains($0.scheme) } == true
    }
}
