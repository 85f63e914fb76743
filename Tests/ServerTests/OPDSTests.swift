import Support
import TestSupport
import Testing

@testable import Server

@Suite struct OPDSTests {
    private func served(books rows: [String]) throws -> Served {
        let shelf = try ShelfProgram()
        let table = (["title,authors,tags,series,series_index"] + rows).joined(separator: "\n")
        try shelf.json("import", shelf.scratch.write("books.csv", table).text)
        return try Served(shelf)
    }

    private func titles(_ answer: Answer) -> [String] {
        answer.text.split(separator: "<title>").dropFirst(2).map { String($0.prefix { $0 != "<" }) }
    }

    @Test func aFeedParserWalksTheCatalogueAndDownloadsEveryFormat() throws {
        let shelf = try ShelfProgram()
        let pdf = try shelf.importBook("Tide Tables", author: "Ana Vell", pages: ["low water", "high water"])
        let epub = try shelf.scratch.write("tides.epub", bytes: TestEPUB(chapters: ["<p>Low water.</p>"]).bytes)
        try shelf.json("edit", "1", "--add-file", epub.text)
        let rows = (1...65).map { "Log \($0.zeroPadded(to: 2)),Bo Tarn; Cy Orr,sea/land,Logs,\(66 - $0)" }
        let table = (["title,authors,tags,series,series_index"] + rows).joined(separator: "\n")
        try shelf.json("import", shelf.scratch.write("logs.csv", table).text)
        try shelf.json("add", "station", "--title", "Quay FM", "--url", "http://127.0.0.1:1/quay", "--tag", "jazz")
        for line in [
            ["fav", "1"], ["fav", "67"], ["read", "1", "1"], ["list", "add", "Next & last", "9", "67", "1"],
            ["list", "add", "radio", "67"], ["list", "save", "tides", "tide"],
        ] { try shelf.json(line) }

        let walk = try CatalogueWalk(Served(shelf))
        let logs = (1...65).map { "Log \($0.zeroPadded(to: 2))" }
        #expect(walk[""] == ["Reading", "Favourites", "Newest", "Titles", "Authors", "Series", "Tags", "Lists"])
        #expect(walk["/Reading"] == ["Tide Tables"] && walk["/Favourites"] == ["Tide Tables"])
        #expect(walk["/Newest"] == logs.reversed() + ["Tide Tables"] && walk["/Titles"] == logs + ["Tide Tables"])
        #expect(walk["/Authors"] == ["Ana Vell", "Bo Tarn", "Cy Orr"] && walk["/Authors/Cy Orr"] == logs)
        #expect(walk["/Series/Logs"] == logs.reversed())
        #expect(walk["/Tags"] == ["sea/land"] && walk["/Tags/sea/land"] == logs)
        #expect(walk["/Lists"] == ["Next & last", "tides"] && walk["/Lists/tides"] == ["Tide Tables"])
        #expect(walk["/Lists/Next & last"] == ["Log 08", "Tide Tables"])
        let files = walk.book("Tide Tables")["files"]
        #expect(try files["1.pdf"].string == Digest.of(file: pdf) && files["1.epub"].string == Digest.of(file: epub))
        #expect(files["cover.jpg"].string != nil && files["thumbnail.jpg"].string != nil)
        #expect(walk.book("Log 01")["author"].string == "Bo Tarn & Cy Orr")
        #expect(walk.book("Log 01")["about"].string == "Shelf has no file of this book.\nBook 65 of Logs.")
    }

    @Test func manyNamesArePartedByLetterAndNoneIsLost() throws {
        let odd = ["007 Bond", "Émile Roux", "Ŋoro Bel", "Zzz Top", "Тихон Волна"]
        let names = odd + (1...160).map { "Bo Tarn\($0)" }
        let served = try served(books: names.enumerated().map { "Log \($0),\($1),,\($1),1" })
        for index in ["authors", "series"] {
            let walk = try CatalogueWalk(served, from: "/opds/" + index)
            #expect(walk[""].flatMap { walk["/" + $0] }.sorted() == names.sorted())
            #expect(walk["/#"] == ["007 Bond"] && walk["/E"] == ["Émile Roux"] && walk["/Z"] == ["Zzz Top"])
            #expect(walk["/Other/Тихон Волна"] == ["Log 4"])
        }
    }

    @Test func aTagThatMostBooksHaveIsPagedLikeAnyOther() throws {
        let served = try served(books: (1...4200).map { "Log \($0.zeroPadded(to: 4)),,\($0 == 2 ? "land" : "sea"),," })
        for address in ["/opds/tags/books?name=SEA", "/opds/search?q=sea"] {
            #expect(try titles(served.ask("GET " + address)).prefix(2) == ["Log 0001", "Log 0003"])
            let last = try served.ask("GET \(address)&page=last")
            #expect(titles(last).count == 29 && titles(last).last == "Log 4200")
            #expect(last.text.contains("&amp;page=139") && !last.text.contains(#"rel="next""#))
        }
        #expect(try served.ask("GET /opds/tags").text.contains("More than 1,000 books"))
        #expect(try titles(served.ask("GET /opds/newest?page=999")).isEmpty)
        #expect(try served.ask("GET /opds/newest?page=0").status == 400)
    }

    @Test func searchTakesBothSpacesAndShowsAChangeAtOnce() throws {
        let served = try served(books: ["A Salt Road Home,Bo Tarn,,,", "Salt Road,Ana Vell,,,", "Salt,,,,"])
        for words in ["salt+road", "salt%20road"] {
            #expect(try titles(served.ask("GET /opds/search?q=\(words)")) == ["Salt Road", "A Salt Road Home"])
        }
        #expect(try titles(served.ask("GET /opds/search?q=author:tarn")) == ["A Salt Road Home"])
        #expect(try titles(served.ask("GET /opds/search?q=")).isEmpty)
        try served.shelf.json("remove", "2")
        #expect(try titles(served.ask("GET /opds/search?q=salt+road")) == ["A Salt Road Home"])
    }

    @Test func anyTitleStaysText() throws {
        let title = #"</title><b a='1'>&amp; "]]> {x}"#
        let served = try served(books: ["Log,,,,"])
        try served.shelf.json("edit", "1", "--title", title, "--tag", #"<"&%+#?>"#)
        let walk = try CatalogueWalk(served)
        #expect(walk["/Newest"] == [title] && walk[#"/Tags/<"&%+#?>"#] == [title])
        #expect(try CatalogueWalk(served, from: "/opds/search?q=%01%FF%EF%BF%BF%3C")[""].count <= 1)
        let xml: XMLText = "<a>\("\0\u{1B}\u{FFFE}\u{FFFF}é𝄞\n<&>\"")</a>"
        #expect(String(decoding: xml.bytes, as: UTF8.self) == "<a>����é𝄞\n&lt;&amp;&gt;&quot;</a>")
    }

    @Test func itKeepsToWhatReadingAppsNeed() throws {
        let served = try served(books: (1...31).map { "Log \($0),,,," })
        let feed = try served.ask("GET /opds/newest")
        let type = "application/atom+xml;profile=opds-catalog;kind=acquisition"
        #expect(feed.text.hasPrefix("<?xml") && feed.headers["last-modified"] == nil)
        for link in [
            #"rel="search" type="application/opensearchdescription+xml" href="/opds/search.xml""#,
            #"rel="search" type="application/atom+xml" href="/opds/search?q={searchTerms}""#,
            #"rel="next" type="\#(type)" href="/opds/newest?page=2""#,
        ] { #expect(feed.text.contains(link)) }
        let head = try served.ask("HEAD /opds/")
        #expect(head.status == 200 && head.body.isEmpty)
        let description = try served.send("GET /opds/search.xml").text
        #expect(description.contains(#"type="\#(type)" template="\#(served.url)/opds/search?q={searchTerms}""#))
    }

    @Test func linksWorkBehindAProxy() throws {
        let served = try served(books: (1...31).map { "Log \($0),,,," })
        var proxy = [
            "X-Forwarded-Prefix": "/my%20shelf/", "X-Forwarded-Host": "home.test", "X-Forwarded-Proto": "https",
        ]
        for address in ["/opds", "/opds/newest"] {
            let links = try served.ask("GET " + address, headers: proxy).text.split(separator: #"href=""#).dropFirst()
            #expect(links.count > 8 && links.allSatisfy { $0.hasPrefix("/my%20shelf/") })
        }
        let description = try served.send("GET /opds/search.xml", headers: proxy).text
        #expect(description.contains(#""https://home.test/my%20shelf/opds/search?q={searchTerms}""#))
        proxy = ["X-Forwarded-Prefix": #"//a\b"#, "X-Forwarded-Host": #"a"/>"#]
        #expect(try served.send("GET /opds/search.xml", headers: proxy).text.contains(#"template="/a%5Cb/opds/"#))
    }
}
