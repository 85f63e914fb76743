import Model
import Services
import Support
import TestSupport
import Testing

@Suite struct LyricsTests {
    private let bench: Bench

    init() throws { bench = try Bench() }

    @Test(arguments: [nil, 186.4, 0, 187_000, .nan, .infinity] as [Double?])
    func onlyAPlausibleDurationIsSent(duration: Double?) throws {
        let record = try bench.lrclib.get(artist: "the paper lanterns", title: "Tin Harbour", duration: duration)
        #expect(record?.artist == "The Paper Lanterns" && record?.album == "Low Tide" && record?.duration == 187)
        #expect(record?.synced?.hasPrefix("[00:01.00] The boats") == true)
        #expect(bench.requests.first?.query["duration"] == (duration == 186.4 ? "186" : nil))
    }

    @Test func aMissIsNoFailure() throws {
        #expect(try bench.lrclib.get(artist: "The Paper Lanterns", title: "Tin Harbour", album: "Other") == nil)
        #expect(try bench.lrclib.get(artist: "", title: "Tin Harbour") == nil)
        #expect(try bench.lrclib.search(artist: "Nobody", title: "Nothing").isEmpty)
        for artist in ["Nobody", "Unknown", "", ".."] {
            #expect(try bench.ovh.lyrics(artist: artist, title: "x") == nil)
        }
    }

    @Test(arguments: ["/lrclib", "/api"])
    func aServerMayBeMountedUnderAPath(path: String) throws {
        let server = try StandInServer { _ in .text("[]") }
        var settings = Settings()
        try settings.set(.lrclibURL, to: server.url + path + "/")
        #expect(try LRCLib(settings: settings, http: .eager).search(artist: "a", title: "b").isEmpty)
        #expect(server.requests.map(\.path) == [path + "/api/search"])
    }

    @Test func aRecordMayHaveNoLyrics() throws {
        bench.services.update { $0.lyrics[3].plain = "" }
        #expect(try bench.lrclib.get(artist: "Juniper Halt", title: "Interlude")?.isInstrumental == true)
        let record = try #require(try bench.lrclib.search(artist: "", title: "unwritten").first)
        #expect(!record.isInstrumental && record.plain == nil && record.synced == nil)
    }

    @Test func namesSurviveTheQueryAndLyricsAreSafeToPrint() throws {
        bench.services.update { $0.lyrics = [.init(artist: "A & B", title: "1+1", plain: "One\u{1B}[31m\r\nTwo\u{7}")] }
        #expect(try bench.lrclib.search(artist: "A & B", title: "1+1").map(\.plain) == ["One\nTwo"])
        #expect(bench.requests.first?.query == ["artist_name": "A & B", "track_name": "1+1"])
    }

    @Test func scrapedLyricsLoseTheirHeadingAndMixedLineEnds() throws {
        let text = try bench.ovh.lyrics(artist: "Vell/Tarn", title: "Why + How?")
        #expect(text == "Ask the kettle\nAsk the kite\n\nGood night")
        #expect(bench.requests.first?.path == "/v1/Vell%2FTarn/Why%20%2B%20How%3F")
    }

    @Test(
        arguments: [
            ("a\n\nb\n\n\n\nc\r\n\r\nd", "a\nb\n\nc\nd"), ("a\n\nb", "a\n\nb"),
            ("Paroles de la chanson a par b\r\n", nil),
            ("[Chorus]\nParoles de la chanson a", "[Chorus]\nParoles de la chanson a"),
        ] as [(String, String?)])
    func scrapedLyricsAreTidied(sent: String, shown: String?) throws {
        bench.answer(.lyricsOvh, with: .json(["lyrics": JSON(sent)]))
        #expect(try bench.ovh.lyrics(artist: "a", title: "b") == shown)
    }
}
