import Formats
import Model
import Support
import TestSupport
import Testing

@Suite struct ListDialectTests {
    @Test(arguments: [
        ("Quay FM", "Quay FM", ""), ("-1 Quay FM", "Quay FM", ""), ("101 FM", "101 FM", ""),
        ("Quay, Live", "Quay, Live", ""),
        ("0, - Quay FM", "Quay FM", ""), ("-1,Quay FM - ", "Quay FM", ""), ("-1,- Quay -", "- Quay -", ""),
        ("-1,Ebb &amp; Flood&#8211;FM", "Ebb & Flood–FM", ""), ("-1,E=mc2, Live", "E=mc2, Live", ""),
        ("-1 group-title='Folk, Sea',Quay", "Quay", "folk, sea"), ("-1 group-title=Folk,Quay", "Quay", "folk"),
        ("-1 group-title='Rock 'n' Roll' radio=true,Ana's", "Ana's", "rock 'n' roll"),
        ("-1,group-title=\"Folk\",Quay", "Quay", "folk"), ("-1 group-title=\"Folk\" Quay FM", "Quay FM", "folk"),
        ("-1 radio group-title=\"a,b\",Quay", "Quay", "a,b"), ("-1", "a.example", ""), (",Quay", "Quay", ""),
    ])
    func aHeadingIsReadAsItWasMeant(heading: String, name: String, tags: String) throws {
        let item = try #require(Format.m3u.read("#EXTINF:\(heading)\nhttp://a.example/").drafts.first).item
        #expect(item.title == name && item.tags.joined(separator: ";") == tags)
    }

    @Test(arguments: ["#EXT-X-SESSION-DATA:DATA-ID=\"a.example\"", "#EXT-X-VERSION:3", "#EXT-X-TARGETDURATION:9"])
    func aStrayHLSLineLeavesTheStations(line: String) throws {
        let parsed = try Format.m3u.read(
            "#EXTM3U\n\(line)\n#EXTINF:-1,A\nhttp://a.example\n#EXTINF:0,B\nhttp://b.example")
        #expect(parsed.drafts.map(\.item.title) == ["A", "B"] && parsed.problems.isEmpty)
        #expect(parsed.notices.map { $0.contains("left out #EXT-X-") && $0.contains("line 2") } == [true])
    }

    @Test func aMasterPlaylistIsStillOneStream() throws {
        let list =
            "#EXTM3U\n#EXT-X-SESSION-DATA:DATA-ID=\"a\"\n#EXT-X-STREAM-INF:BANDWIDTH=1\nhttp://a.example/low.m3u8"
        #expect(
            try Format.m3u.read(list, from: .web("http://a.example/all")).drafts.map(\.item.url) == [
                "http://a.example/all"
            ])
    }

    @Test(arguments: ["Quay (Folk, Sea),http://q.example/", "Quay,q.example/live", "Quay,htp://q.example"])
    func aBadFirstRowIsReportedAndTheRestKept(row: String) throws {
        let list = "\(row)\nA,http://a.example/\nB,http://b.example/\n"
        #expect(Format.recognise(start: Array(list.utf8), fileName: "stations.csv") == .pyradio)
        let parsed = try Format.pyradio.read(list)
        #expect(parsed.drafts.map(\.item.title) == ["A", "B"] && parsed.problems.map(\.line) == [1])
    }

    @Test func aTitleAboveTheStationsIsNoFault() throws {
        let parsed = try Format.pyradio.read("My stations,,\n,,\nA,http://a.example/\nLost\n")
        #expect(parsed.drafts.map(\.item.title) == ["A"] && parsed.problems.map(\.line) == [4])
        #expect(parsed.notices == ["/lists/list: left out a title above the stations (line 1)."])
    }

    @Test func aSecondColumnIsNoPartOfAnAddress() {
        let list = Array("http://a.example/x,Quay\n".utf8)
        #expect(["a.m3u", "a.csv"].map { Format.recognise(start: list, fileName: $0) } == [.m3u, nil])
    }

    @Test(arguments: ["- Quay", "Quay –", "-", "R&amp;B - Soul"])
    func anExportedNameIsNotTidiedOnItsWayBack(name: String) throws {
        let entry = M3UWriter.entry(for: Item(title: name, content: .station(Station(url: "http://a.example/"))))
        #expect(try Format.m3u.read(entry ?? "").drafts.map(\.item.title) == [name])
    }

    @Test func theEncodingAndTheRefererAreKeptAndExported() throws {
        let parsed = try Format.pyradio.read(
            "A,http://a.example/,koi8_r,,,0@128,,40,http://page.example/\nB,http://b.example/,runes")
        let items = parsed.drafts.map(\.item)
        #expect(items.map(\.details) == [["encoding": "koi8_r", "referer": "http://page.example/"], [:]])
        #expect(
            parsed.notices == [
                "/lists/list: left out pyradio's volume (line 1).",
                "/lists/list: left out an encoding that Shelf does not know (line 2).",
            ])
        #expect(try Format.m3u.read(items.compactMap(M3UWriter.entry).joined()).drafts.map(\.item) == items)
    }

    @Test(arguments: [
        (Format.m3u, "http://a.example/|User-Agent=x&Referer=http%3A%2F%2Fpage.example/"),
        (
            .xspf,
            "<playlist xmlns:vlc='v'><trackList><track><location>http://a.example/</location><extension>"
                + "<vlc:option>http-referrer=http://page.example/</vlc:option></extension></track></trackList></playlist>"
        ),
    ])
    func otherPlayersReferersAreKept(format: Format, list: String) throws {
        let item = try #require(format.read(list).drafts.first).item
        #expect(item.url == "http://a.example/" && item.details == ["referer": "http://page.example/"])
    }

    @Test func aPLSSaysWhatItJoinedAndPassedOver() throws {
        let list =
            "File1=http://a.example\nTitle1=R&amp;B (1)\nFile2=http://b.example\nTitle2=R&amp;B (2)\nGenre1=x\nhttp://c.example"
        let parsed = try Format.pls.read(list)
        #expect(parsed.drafts.map(\.item.title) == ["R&B"] && parsed.problems.map(\.line) == [6])
        #expect(parsed.notices.count == 2 && parsed.notices.last?.contains("line 5") == true)
    }

    @Test func aTableSaysWhichRowsWereNotUTF8() throws {
        let rows =
            try Array("Title,Author\nMarée,Zoë\n".utf8) + "Niño,Bo\n".encoded(as: "CP1252") + "Été caf".utf8 + [0xC3]
            + ",Zoë".utf8
        let parsed = try Format.table.read(rows, from: .file("/a.csv"))
        #expect(parsed.drafts.map(\.item.title) == ["Marée", "Niño", "Été caf\u{FFFD}"])
        #expect(parsed.notices.map { $0.contains("line 3") } == [true] && parsed.problems.map(\.line) == [4])
    }
}
