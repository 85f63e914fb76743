/// Which addresses Shelf may open.
extension Address {
    private static let webSchemes: Set<String> = ["http", "https"]
    private static let streamSchemes: Set<String> = webSchemes.union([
        "mms", "mmsh", "mmst", "rtsp", "rtsps", "rtmp", "rtmps",
    ])

    package var hasWebScheme: Bool { Self.webSchemes.contains(scheme) }

    /// Whether it is an `http` or `https` address.
    package static func isWeb(_ text: String) -> Bool { Address(text)?.hasWebScheme ?? false }

    /// Whether a player would open it over the network, and never as a local file or an option.
    package static func isStream(_ text: String) -> Bool {
        Address(text).map { streamSchemes.contains($0.scheme) } ?? false
    }
}
