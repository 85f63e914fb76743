import Support
import TextTools

/// The server of one service. A path after its host goes before the service's own, as a reverse proxy needs.
struct Endpoint: Sendable {
    private let base: String

    init(_ base: String) { self.base = base.hasSuffix("/") ? String(base.dropLast()) : base }

    /// Escapes each part of the path and each value on its own. Parameters without a value are left out.
    func url(_ path: [String], _ query: KeyValuePairs<String, String?> = [:]) -> String {
        let parameters = query.compactMap { name, value in value.map { "\(name)=\($0.percentEncoded)" } }
        return ([base] + path.map(\.percentEncoded)).joined(separator: "/")
            + (parameters.isEmpty ? "" : "?" + parameters.joined(separator: "&"))
    }
}
