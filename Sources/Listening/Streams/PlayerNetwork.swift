import Playback
import Services
import Support

/// Tells mpv of the proxies and certificates in the environment, of which it would heed only `http_proxy`.
struct PlayerNetwork {
    /// FFmpeg does not find these by itself with every TLS library.
    private static let systemCertificates: [String] = [
        "/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem",
    ]

    private let environment: NetworkEnvironment = .current
    /// The user's own, which win.
    let options: [String]

    func startPlayer(volume: Int) throws(Failure) -> Player {
        let certificates: String? = environment.certificateFile ?? Self.systemCertificates.first { Path($0).exists }
        return try Player(
            options: ["--tls-verify=yes"] + (certificates.map { ["--tls-ca-file=\($0)"] } ?? []) + options,
            volume: volume, environment: ["no_proxy": environment.exemptions.joined(separator: ",")])
    }

    /// The one that the environment names for the address, though mpv may be unable to use it.
    func proxy(for address: String) -> NetworkEnvironment.Proxy? {
        hasOwnProxy ? nil : environment.proxy(for: address)
    }

    func route(_ player: Player, to address: String) throws(Failure) {
        guard !hasOwnProxy else { return }
        // Anything but an http:// address means no proxy, and nothing at all means `http_proxy`.
        try player.set(
            "http-proxy", JSON(proxy(for: address)?.address ?? (environment.isExempt(address) ? "none" : "")))
    }

    private var hasOwnProxy: Bool { options.contains { $0.hasPrefix("--http-proxy") } }
}
