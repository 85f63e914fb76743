import Formats
import Model
import Support
import TestSupport
import Testing

@Suite struct M3UTests {
    @Test(
        .enabled(if: Project.publicFiles != nil),
        arguments: [("ecuador", 68, "Radio Sonoonda 99.7"), ("iceland", 20, "Rás 1")])
    func theRealListsAreReadWhole(name: String, count: Int, station: String) throws {
        let parsed = try Format.read(publicFile: "station-lists/\(name).m3u")
        #expect(parsed.drafts.count == count && parsed.problems.isEmpty)
        #expect(parsed.drafts.contains { $0.item.title == station })
    }

    @Test func theNameBeginsAtTheFirstCommaOutsideQuotes() throws {
        let list = """
            #EXTINF:-1 tvg-logo="http://a.example/a,b" group-title="Jazz;Soul",Night, "Live"
            #EXTVLCOPT:network-caching=1000
            http://a.example/night
            #EXTINF:-1 tvg-logo="a,b" group-title="Jazz,Day
            http://a.example/day
            """
        let items = try Format.m3u.read(list).drafts.map(\.item)
        #expect(items.map(\.title) == [#"Night, "Live""#, "Day"])
        #expect(items.map(\.tags) == [["jazz", "soul"], []])
        #expect(items.map(\.picture.url) == ["http://a.example/a,b", nil])
    }

    @Test func bareAddressesAreNamedAfterTheirHosts() throws {
        let parsed = try Format.m3u.read(
            "http://a.example:8000/x\n\nmms://b.example\nrtsp://c.example\nrtmp://d.example")
        #expect(parsed.drafts.map(\.item.title) == ["a.example", "b.example", "c.example", "d.example"])
        #expect(parsed.drafts.map(\.line) == [1, 3, 4, 5])
    }

    @Test func whatIsNoStreamIsReportedAndLeftOut() throws {
        let list = "#EXTINF:-1,A\nfile:///a.mp3\nhttp://b.example\n/music/a.mp3\n--script=x\n#EXTINF:-1,Lost"
        let parsed = try Format.m3u.read(list)
        #expect(parsed.drafts.map(\.item.title) == ["b.example"])
        #expect(parsed.problems.map(\.line) == [2, 4, 5, 6])
    }

    @Test func anHLSPlaylistIsOneStream() throws {
        let list = "#EXTM3U\n#EXTINF:9,\nhttp://a.example/1.ts\n#EXT-X-TARGETDURATION:9\n#EXTINF:9,\n2.ts"
        let address = "https://a.example/live.m3u8"
        #expect(try Format.m3u.read(list, from: .web(address)).drafts.map(\.item.url) == [address])
        let local = try Format.m3u.read(list)
        #expect(local.drafts.isEmpty && local.problems.map { $0.message.contains("HLS") } == [true])
    }
}
