import Support

/// One server that plays all five web services.
///
///     let services = try StandInServices()
///     services.update { $0.faults[.lrclib] = .webPage(status: 502) }
package final class StandInServices: Sendable {
    package enum Service: CaseIterable, Sendable {
        case radio, lrclib, lyricsOvh, itunes, youtube

        init?(asked request: StandInServer.Request) {
            let roots: [String: Service] = [
                "json": .radio, "api": .lrclib, "v1": .lyricsOvh, "search": .itunes, "youtube": .youtube,
            ]
            guard let service = roots[request.parts.first ?? ""] else { return nil }
            self = service
        }
    }

    package static let validKey: String = "stand-in-key-0123456789"

    package let server: StandInServer
    private let state: StandInState<Catalogue>

    package init() throws {
        let state = StandInState(Catalogue(base: ""))
        let server = try StandInServer { state.value.answer($0) }
        state.update { $0 = Catalogue(base: server.url) }
        self.state = state
        self.server = server
    }

    package var url: String { server.url }
    package var catalogue: Catalogue { state.value }

    /// Points every service at the stand-in. It sets no key.
    package var environment: [String: String] {
        ["RADIO", "LRCLIB", "LYRICS_OVH", "ITUNES", "YOUTUBE"].reduce(into: [:]) { $0["SHELF_\($1)_URL"] = url }
    }

    package func update(_ change: (inout Catalogue) -> Void) { state.update(change) }

    package func requests(to service: Service) -> [StandInServer.Request] {
        server.requests.filter { Service(asked: $0) == service }
    }
}
