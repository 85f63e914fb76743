import Support
import TestSupport
import Testing

@Suite struct WebAddingTests {
    private static let pdf = TestPDF(title: "Tide Tables", author: "Ana Vell", pages: ["cockles at low water"]).bytes

    private func names(in folder: String, of served: Served) -> [String] {
        ((try? served.shelf.library.appending(folder).children()) ?? []).map(\.name)
    }

    @Test func anUploadIsShelfsOwnCopyIndexedAndUndoable() throws {
        let served = try Served(ShelfProgram())
        let answer = try served.upload(Self.pdf, named: "whatever.pdf")
        let copy = Path(try #require(answer.json["item"]["path"].string))
        #expect(answer.status == 201 && answer.json["item"]["authors"] == ["Ana Vell"])
        #expect(try copy.parent == served.shelf.library.appending("files") && copy.read(limit: .book) == Self.pdf)
        #expect(try served.shelf.json("search", "cockles")["total"].int == 1)
        #expect(try served.shelf.run("doctor").status == 0)
        let again = try served.upload(Self.pdf, named: "again.pdf")
        #expect(again.status == 409 && again.json["item"]["id"].int == 1 && again.text.contains("“again.pdf”"))
        let undo: JSON = ["step": answer.json["step"]]
        try served.shelf.json("fav", "1")
        #expect(try served.ask("POST /api/undo", json: undo).status == 409)
        try served.shelf.json("undo")
        #expect(try served.ask("POST /api/undo", json: undo).json["undone"] == "add “Tide Tables”")
        #expect(try served.ask("POST /api/undo", json: undo).status == 404 && served.get("holdings")["books"] == .null)
        try served.shelf.json("redo")
        #expect(try served.shelf.json("search", "cockles")["total"].int == 1)
        #expect(names(in: "cache/downloads", of: served) == [])
    }

    @Test func aFileJoinsTheBookThatLacksIt() throws {
        let shelf = try ShelfProgram()
        try shelf.json("add", "book", "--title", "Tide Tables", "--author", "Ana Vell")
        let served = try Served(shelf)
        for (bytes, name) in [(Self.pdf, "a.pdf"), (TestEPUB(chapters: ["<p>rope</p>"]).bytes, "download")] {
            #expect(try served.upload(bytes, named: name).json["outcome"] == "joined")
        }
        #expect(try shelf.json("show", "1")["files"].each("format") == ["pdf", "epub"])
        let lost = try shelf.importBook("Knots", pages: ["bowline"])
        let bytes = try lost.read(limit: .book)
        try lost.remove()
        #expect(try served.upload(bytes, named: "knots.pdf").json["item"]["id"].int == 2)
        #expect(try shelf.run("read", "2").output.contains("bowline"))
        try Path(#require(shelf.json("show", "2")["path"].string)).remove()
        let restored = try served.upload(bytes, named: "knots.pdf")
        #expect(restored.status == 201 && restored.json["step"] == .null)
    }

    @Test func theNameGivesOnlyAFormatAndATitle() throws {
        let served = try Served(ShelfProgram())
        let long = String(repeating: "é", count: 100)
        let names = [
            ("../../salt_and_rope.txt", "Salt and rope"), (#"C:\Books\Knots.TXT"#, "Knots"),
            ("A\nB\u{7}.txt", "A B"), ("É" + long + long + ".txt", "É" + long.dropFirst()), ("-rf.txt", "Rf"),
        ]
        for (number, (name, title)) in names.enumerated() {
            let answer = try served.upload(Array("it was tide number \(number).\n".utf8), named: name)
            #expect(answer.json["item"]["title"].string == title, "\(answer.text)")
        }
        let misnamed = try served.upload(Self.pdf, named: "tides.epub").json
        #expect(misnamed["item"]["files"].each("format") == ["pdf"])
        #expect(misnamed["notices"].strings == ["tides.epub: It is a PDF, in spite of its name."])
        #expect(self.names(in: "files", of: served).count == 6 && self.names(in: "cache/downloads", of: served) == [])
    }

    @Test func nothingThatAnUploadNamesIsTaken() throws {
        let served = try Served(ShelfProgram())
        let other = try served.shelf.writePDF("private.pdf", title: "Private", pages: ["secret"]).text
        let lists = [
            "list.m3u": "#EXTM3U\n\(other)\n", "books.json": #"[{"title":"P","path":"\#(other)"}]"#,
            "books.csv": "title,path\nP,\(other)\n", "a.bib": "@book{a,title={P},file={\(other)}}",
            "metadata.epub.lua": #"return {["doc_path"]="\#(other)"}"#, "Lanterns - Salt.lrc": "[00:01.00]la",
            "feed.opml": #"<opml><body><outline text="P" url="file://\#(other)"/></body></opml>"#,
        ]
        for (name, text) in lists {
            for name in [name, name + ".pdf", name + ".epub", ""] {
                let answer = try served.upload(Array(text.utf8), named: name)
                #expect(answer.status == 400 && !answer.text.contains("downloads"), "\(name): \(answer.text)")
            }
        }
        #expect(try served.get("holdings").members == [] && names(in: "files", of: served) == [])
        #expect(try served.upload(Array("#EXTM3U\n\(other)\n".utf8), named: "list.txt").status == 400)
        #expect(try served.upload(Array("It lies at\n\(other)\n".utf8), named: "list.txt").status == 201)
        #expect(
            try served.get("holdings").text == #"{"books":1}"# && served.get("search", ["q": "secret"])["hits"] == [])
    }

    @Test func anExportIsNoBookThoughItIsNamedAsText() throws {
        let served = try Served(ShelfProgram())
        let clipping = "- Your Highlight on page 3 | Location 40-41 | Added on Monday, 4 March 2024 10:00:00"
        let exports = [
            "Tide Tables (Ana Vell)\r\n\(clipping)\r\n\r\nlow water\r\n==========\r\n": "highlights",
            "@book{a,title={Knots}}": "a list", "title,author\nKnots,Ana Vell\nRope,Ana Vell\n": "a list",
        ]
        for (text, cause) in exports {
            let answer = try served.upload(Array(text.utf8), named: "export.txt")
            #expect(answer.status == 400 && answer.text.contains(cause) && answer.text.contains("`import`"), "\(text)")
        }
        #expect(try served.get("holdings").members == [])
    }

    @Test func aBadFileIsNamedAsItsSenderKnowsIt() throws {
        let served = try Served(ShelfProgram())
        let files: [(String, [UInt8], String)] = [
            ("empty.pdf", [], "it is empty"), ("cut.pdf", Array(Self.pdf.prefix(40)), "Could not read"),
            ("page.pdf", Array("<!doctype html><p>Sign in".utf8), "a web page"),
            ("cut.epub", Array(TestEPUB(chapters: ["<p>a</p>"]).bytes.prefix(50)), "Could not read"),
            ("loan.epub", Array("<fulfillmentToken/>".utf8), "a ticket"),
        ]
        for (name, bytes, cause) in files {
            let answer = try served.upload(bytes, named: name)
            #expect(
                answer.status == 400 && answer.text.contains("“\(name)”") && answer.text.contains(cause),
                "\(answer.text)")
            #expect(!answer.text.contains(served.shelf.library.text))
        }
        #expect(try served.ask("POST /api/books?name=a.pdf", headers: ["Content-Length": "2147483649"]).status == 413)
        #expect(try served.ask("POST /api/books", headers: ["Content-Type": "multipart/form-data"]).status == 415)
        #expect(names(in: "files", of: served) == [])
        // A refused body is deleted once its answer has been sent.
        try waitUntil { names(in: "cache/downloads", of: served) == [] }
    }

    @Test func lyricsAreKeptOnceAndNeedTheirNames() throws {
        let served = try Served(ShelfProgram())
        let song: JSON = ["title": "Salt Road", "artist": "Lanterns", "lyrics": "one\r\ntwo", "tags": ["sea, folk"]]
        #expect(try served.ask("POST /api/songs", json: song).status == 201)
        let kept = try served.shelf.json("show", "1")
        #expect(kept["lyrics"] == "one\ntwo" && Set(kept["tags"].strings) == ["sea", "folk"])
        #expect(try served.ask("POST /api/songs", json: song).status == 409)
        for blank in ["title", "artist", "lyrics"] {
            let body = song.adding(["lyrics": "three"]).adding(.object([JSON.Member(blank, " ")]))
            #expect(try served.ask("POST /api/songs", json: body).status == 400, "\(blank)")
        }
        let timed = try served.ask("POST /api/songs", json: ["lyrics": "[ti:Ebb]\n[ar:Tarn]\n[00:01.00]la"])
        #expect(timed.json["item"]["title"] == "Ebb" && timed.json["item"]["artist"] == "Tarn")
    }
}
