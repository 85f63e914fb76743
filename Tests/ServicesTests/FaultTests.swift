import Services
import Support
import TestSupport
import Testing

/// Every service meets every fault with one message that names it and says what to do.
@Suite struct FaultTests {
    private func expectFailure(of service: StandInServices.Service, on bench: Bench, saying reason: String) throws {
        let (name, failure) =
            switch service {
            case .radio: ("Radio Browser", try failure { try bench.radio.stations(named: "a", limit: 5) })
            case .lrclib: ("LRCLIB", try failure { try bench.lrclib.get(artist: "a", title: "b") })
            case .lyricsOvh: ("lyrics.ovh", try failure { try bench.ovh.lyrics(artist: "a", title: "b") })
            case .itunes: ("iTunes", try failure { try bench.itunes.tracks(matching: "a", limit: 5) })
            case .youtube: ("YouTube", try failure { try bench.youtube.videos(matching: "a", limit: 5) })
            }
        #expect(failure.action.contains(name) && failure.reason.contains(reason) && !failure.remedy.isEmpty)
        #expect(!failure.description.contains(StandInServices.validKey))
    }

    @Test(arguments: StandInServices.Service.allCases)
    func aLyingServer(service: StandInServices.Service) throws {
        let bench = try Bench()
        let faults: [(Response, String)] = [
            (.webPage(status: 500), "HTTP 500"), (.webPage(status: 404), "HTTP 404"), (.webPage(), "a web page"),
            (.text("{\"a\":"), "something else"), (.text("7"), "something else"), (.text(""), "empty"),
            (.text("[1,2,3]").cut(after: 3), "cut short"), (.endless, "32 MB"), (.redirect(to: "?"), "redirected"),
            (.redirect(to: "file://\(bench.scratch["none"])"), "not a web address"),
            (.text(String(repeating: "[", count: 65)), "more than 64 levels"),
            (Response(status: 429), service == .itunes ? "a minute" : "too many requests"),
        ]
        for (fault, reason) in faults {
            bench.answer(service, with: fault)
            try expectFailure(of: service, on: bench, saying: reason)
        }
    }

    @Test(arguments: StandInServices.Service.allCases, [Response.silent, Response.text("[1]").stalled(after: 1)])
    func aSlowServer(service: StandInServices.Service, fault: Response) throws {
        var bench = try Bench()
        bench.http = .impatient
        bench.answer(service, with: fault)
        try expectFailure(of: service, on: bench, saying: "in time")
    }

    @Test(arguments: StandInServices.Service.allCases)
    func aDeadServer(service: StandInServices.Service) throws {
        let bench = try Bench()
        bench.services.server.stop()
        try expectFailure(of: service, on: bench, saying: "did not accept a connection")
    }
}
