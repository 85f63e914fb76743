import Model
import Services
import Support
import TestSupport
import Testing

@Suite struct RadioTests {
    private let bench: Bench

    init() throws { bench = try Bench() }

    /// A client with no `radio-url`, which finds these servers through `discovery`.
    private func discovering(through discovery: StandInServer) throws -> RadioBrowser {
        var settings = bench.settings
        try settings.set(.radioURL, to: "")
        return RadioBrowser(
            settings: settings, cache: bench.scratch["cache"], http: .eager,
            mirrors: RadioMirrors(discovery: discovery.url, scheme: "http"))
    }

    private func listing(_ servers: [StandInServer]) throws -> StandInServer {
        let names = JSON.array((servers + servers).map { ["name": JSON($0.url.replacing("http://", with: ""))] })
        return try StandInServer { _ in .json(names) }
    }

    @Test func aWholeTagFindsWorkingStationsMostPopularFirst() throws {
        let page = try bench.radio.stations(tagged: "Jazz", limit: 2)
        #expect(page.entries.map(\.item.title) == ["Harbour Night FM", "Radio Deichblick"] && page.next == nil)
        #expect(page.entries.map(\.item.station?.mirrors) == [[bench.services.url + "/streams/night.pls"], []])
        let first = try #require(page.entries.first)
        #expect(first.origin == Origin(source: "radio-browser", key: "11111111-2222-4333-8444-000000000001"))
        #expect(first.item.tags == ["jazz", "late night"])
        #expect(
            first.item.details == [
                "country": "Portugal", "language": "portuguese, english", "codec": "MP3", "bitrate": "128",
            ])
    }

    @Test func tagsArePagedByCount() throws {
        let pages = try allPages { try bench.radio.tags(containing: "JAZZ", limit: 1, cursor: $0) }
        #expect(pages == [[LabelCount(name: "jazz", count: 2)], [LabelCount(name: "acid jazz", count: 1)]])
        bench.answer(.radio, with: .json([["name": "dub", "stationcount": "3"], ["name": ""]]))
        #expect(try bench.radio.tags(containing: nil, limit: 9).entries == [LabelCount(name: "dub", count: 3)])
    }

    @Test func overlappingPagesRepeatNoStation() throws {
        let first = try bench.radio.stations(named: "a", limit: 1)
        bench.services.update { $0.stations[2].clicks = 1000 }
        let second = try bench.radio.stations(named: "a", limit: 2, cursor: first.next)
        #expect((first.entries + second.entries).map(\.item.title) == ["Harbour Night FM", "Radio Deichblick"])
    }

    @Test func termsAreTakenLiterally() throws {
        let term = "r&b/c++ 100%?#é"
        bench.services.update {
            $0.stations[0].tags = term
            $0.stations[0].name = term
        }
        #expect(try bench.radio.stations(tagged: term, limit: 9).entries.count == 1)
        #expect(try bench.radio.stations(named: term, limit: 9).entries.count == 1)
        #expect(try bench.radio.stations(named: "%", limit: 9).entries.count == 1)
        #expect(try bench.radio.stations(named: " ", limit: .max).entries.isEmpty && bench.requests.count == 3)
    }

    @Test func strangersEntriesAreCleanedOrSkipped() throws {
        let stream = JSON(bench.services.url)
        let entries: JSON = [
            .null, ["stationuuid": "a", "name": "Local", "url": "file:///a"], ["stationuuid": "b", "url": stream],
            ["stationuuid": "c", "name": "\u{1B}[2JLoud\n", "url": stream, "url_resolved": "", "favicon": "file:///b"],
        ]
        bench.answer(.radio, with: .json(entries))
        let found = try bench.radio.stations(named: "l", limit: 9).entries.map(\.item)
        #expect(found == [Item(title: "Loud", content: .station(Station(url: bench.services.url)))])
    }

    @Test func movedStationsAreFoundByTheirIds() throws {
        let moved = bench.services.url + "/moved"
        bench.services.update { $0.stations[0].stream = moved }
        let uuid = bench.services.catalogue.stations[0].uuid
        #expect(try bench.radio.addresses(of: (0..<150).map { "gone-\($0)" } + [uuid]) == [uuid: moved])
        #expect(bench.requests.count == 2)
        #expect(try bench.radio.countPlay(of: uuid) == moved)
        #expect(try bench.radio.countPlay(of: "gone") == nil)
    }

    @Test func mirrorsAreTriedInTurnAndTheWorkingOneIsRemembered() throws {
        let liars = try (0..<3).map { _ in try StandInServer { _ in .webPage() } }
        let discovery = try listing(liars + [bench.services.server])
        for _ in 0..<3 {
            #expect(try discovering(through: discovery).stations(named: "a", limit: 9).entries.count == 3)
        }
        #expect(discovery.requests.map(\.path) == ["/json/servers"])
        #expect(liars.allSatisfy { $0.requests.count <= 1 })
    }

    @Test func whenEveryMirrorFailsTheyAreLookedUpAgain() throws {
        let liars = try (0..<2).map { _ in try StandInServer { _ in .webPage() } }
        let discovery = try listing(liars)
        for _ in 0..<2 {
            let failure = try failure { try discovering(through: discovery).tags(containing: nil, limit: 9) }
            #expect(failure.action.contains("Radio Browser") && failure.reason.contains("a web page"))
        }
        #expect((liars + [discovery]).map(\.requests.count) == [2, 2, 2])
    }
}
