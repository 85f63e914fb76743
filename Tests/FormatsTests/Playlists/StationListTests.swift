import Formats
import Model
import Support
import TestSupport
import Testing

@Suite struct StationListTests {
    private func xspf(_ tracks: String, prolog: String = "") -> String {
        prolog
            + "<playlist xmlns=\"http://xspf.org/ns/0/\"><title>All</title><trackList>\(tracks)</trackList></playlist>"
    }

    @Test(
        .enabled(if: Project.publicFiles != nil),
        arguments: [("pyradio-stations.csv", 44, 0), ("somafm-secretagent.pls", 1, 3), ("germany.xspf", 32, 0)])
    func theRealListsAreReadWhole(name: String, count: Int, mirrors: Int) throws {
        let parsed = try Format.read(publicFile: "station-lists/\(name)")
        #expect(parsed.drafts.count == count && parsed.problems.isEmpty)
        #expect(parsed.drafts.first?.item.station?.mirrors.count == mirrors)
        #expect(parsed.drafts.allSatisfy { !$0.isGuessed && (try? $0.item.validated()) != nil })
    }

    @Test func plsEntriesArePairedByNumber() throws {
        let list = """
            [Playlist]
            NumberOfEntries=1
            TITLE10=Ten
            file2 = "http://b.example/?a=b"
            File10=rtsp://a.example
            File3=/music/a.mp3
            Title4=Lost
            """
        let parsed = try Format.pls.read(list)
        #expect(parsed.drafts.map(\.item.title) == ["b.example", "Ten"])
        #expect(parsed.drafts.map(\.item.url) == ["http://b.example/?a=b", "rtsp://a.example"])
        #expect(parsed.drafts.map(\.isGuessed) == [true, false])
        #expect(parsed.problems.map(\.line) == [6, 7])
    }

    @Test func plsTitlesThatDifferOnlyInBracketsAreMirrors() throws {
        let list = "File1=http://a.example\nTitle1=Night (#1): Jazz\nFile2=http://b.example\nTitle2=Night [low] Jazz"
        let items = try Format.pls.read(list).drafts.map(\.item)
        #expect(items.map(\.title) == ["Night: Jazz"])
        #expect(items.first?.station == Station(url: "http://a.example", mirrors: ["http://b.example"]))
    }

    @Test func onlyAStationNamedAfterItsHostIsAGuess() throws {
        let parsed = try Format.m3u.read("http://a.example\n#EXTINF:-1,B\nhttp://b.example")
        #expect(parsed.drafts.map(\.isGuessed) == [true, false])
    }

    @Test func xspfEntitiesAreDecodedAndLocationsAreAlternatives() throws {
        let track = """
            <track><title>R&amp;B\u{1B}[31m</title><location>http://a.example/?a&amp;b</location>
            <location>mms://b.example</location><meta rel="group-title">Pop; Rock</meta></track>
            <track><location>file:///a.mp3</location></track>
            """
        let parsed = try Format.xspf.read(xspf(track))
        let station = Station(url: "http://a.example/?a&b", mirrors: ["mms://b.example"])
        #expect(parsed.drafts.map(\.item) == [Item(title: "R&B", content: .station(station), tags: ["pop", "rock"])])
        #expect(parsed.problems.map(\.line) == [3])
    }

    @Test func xspfIsReadInItsDeclaredEncoding() throws {
        let text = xspf(
            "<track><title>@</title><location>http://a.example</location></track>",
            prolog: "<?xml version='1.0' encoding='windows-1251'?>")
        let bytes = text.utf8.flatMap { $0 == UInt8(ascii: "@") ? [0xCA, 0xE8, 0xED, 0xEE] : [$0] }
        #expect(try Format.xspf.read(bytes, from: .file("/a")).drafts.map(\.item.title) == ["Кино"])
    }

    @Test func xspfWithItsOwnEntitiesOrDeepNestingIsRefused() {
        for entity in ["\"aaaa\"", "SYSTEM \"other.xml\""] {
            let text = xspf("&a;", prolog: "<!DOCTYPE playlist [<!ENTITY a \(entity)>]>")
            #expect(failureKind { try Format.xspf.read(text) } == .invalid)
        }
        #expect(failureKind { try Format.xspf.read(xspf(String(repeating: "<a>", count: 70))) } == .limit)
    }

    @Test func pyradioGroupsBecomeTags() throws {
        let list =
            "# it\"s\nA,http://a.example/\\?b\nJazz,-\n \"B, live\", http://b.example,,http://b.example/i.png\nC,-x"
        let parsed = try Format.pyradio.read(list)
        #expect(parsed.drafts.map(\.item.title) == ["A", "B, live"])
        #expect(parsed.drafts.map(\.item.tags) == [[], ["jazz"]])
        #expect(parsed.drafts.first?.item.url == "http://a.example/?b")
        #expect(parsed.drafts.last?.item.picture.url == "http://b.example/i.png")
        #expect(parsed.problems.map(\.line) == [5])
    }

    @Test(arguments: [(Format.m3u, "", "x\n", ""), (.pyradio, "", "x,y\n", ""), (.feed, "[", "1,", "1]")])
    func problemsStopAtAThousand(format: Format, start: String, entry: String, end: String) throws {
        let problems = try format.read(start + String(repeating: entry, count: 1500) + end).problems
        #expect(problems.count == 1001 && problems.last?.message.contains("more than 1,000") == true)
    }
}
