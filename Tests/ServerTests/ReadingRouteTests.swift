import Support
import TestSupport
import Testing

@Suite struct ReadingRouteTests {
    private func point(_ page: Int, _ offset: Int = 0) -> JSON { ["page": JSON(page), "offset": JSON(offset)] }

    private func runs(of block: JSON) -> JSON { .array(block["parts"].list.flatMap(\.list)) }

    @Test func blocksKeepTheirKindsAndCountInScalars() throws {
        let blocks = try ReaderShelf.voyage().ask("GET /api/books/1/pages/1").json["pages"].list[0]["blocks"]
        #expect(
            blocks.each("kind").uniqued() == ["heading", "paragraph", "picture", "item", "code", "row", "quotation"])
        let first = runs(of: blocks.list[1])
        #expect(first.each("text") == ["🌊🌊 The ", "grey", " ferry left at dawn."])
        #expect(first.list.map { $0["offset"].int } == [12, 19, 23])
        #expect(first.list.map { $0["emphasis"].bool } == [nil, true, nil])
        let links = runs(of: blocks.list[3])
        #expect(links.list[0]["link"].text == #"{"page":20,"block":5}"#)
        #expect(links.each("address") == ["https://example.invalid/"])
        #expect(blocks.list.map { $0["rtl"].bool == true }.suffix(2) == [false, true])
    }

    @Test func aParagraphIsWholeOnThePageWhereItBegins() throws {
        let served = try ReaderShelf.report()
        let pages = try served.ask("GET /api/books/1/pages/1?limit=20&q=harbour").json["pages"].list
        #expect(pages.map { $0["holder"].int } == [1, 1, 3])
        #expect(pages.map { $0["blocks"].list.map { $0["footnote"].bool == true } } == [[false, true], [], [false]])
        #expect(runs(of: pages[0]["blocks"].list[0]).each("text").joined().hasSuffix("harbour before the winter came."))
        #expect(pages[0]["matches"].list.map { $0["to"].text } == [point(2, 4).text])
        #expect(try served.ask("GET /api/books/1/pages/2").json["pages"].list[0].text == pages[1].text)
    }

    @Test func aBookOfOneParagraphIsGivenInPieces() throws {
        let shelf = try ShelfProgram()
        let text = "<p>" + String(repeating: "and the sea lay flat ", count: 5000) + "</p>"
        try shelf.json("import", shelf.scratch.write("a.epub", bytes: TestEPUB(chapters: [text]).bytes).text)
        let served = try Served(shelf)
        let pages = try [1, 21, 41].flatMap {
            try served.ask("GET /api/books/1/pages/\($0)?limit=20").json["pages"].list
        }
        #expect(pages.compactMap { $0["holder"].int }.uniqued() == [1, 16, 32, 48])
        let words = pages.flatMap { $0["blocks"].list }.flatMap {
            runs(of: $0).each("text").joined().split(separator: " ")
        }
        #expect(words.count == 25000)
    }

    @Test func aPlaceThatWasNotSeenIsNotOverwritten() throws {
        let served = try ReaderShelf.voyage()
        func put(_ place: JSON, known: [JSON]) throws -> Bool? {
            try served.ask("PUT /api/books/1/place", json: place.adding(["known": .array(known)])).json["saved"].bool
        }
        try served.ask("GET /api/books/1/reading?page=3")
        #expect(try served.firstBookPlace == .null)
        #expect(try put(point(4, 300), known: []) == true)
        #expect(try served.continuedPage == 4)
        #expect(try served.firstBookPlace.text == point(4, 300).text)
        try served.shelf.json("read", "1", "9")
        #expect(try put(point(5), known: [point(4, 300)]) == false)
        #expect(try served.continuedPage == 9)
        #expect(try put(point(5), known: [point(4, 300), point(9)]) == true)
    }

    @Test func savingAPlaceDoesNotWaitForAWriter() throws {
        let served = try ReaderShelf.voyage()
        let (theirs, ours) = try Descriptor.socketPair()
        let writer = try ChildProcess(
            #require(Environment.program(named: "sqlite3")), [served.shelf.library.appending("library.sqlite").text],
            descriptors: [0: theirs, 1: theirs])
        defer { writer.stop() }
        try ours.write(".timeout 60000\nBEGIN IMMEDIATE;\nSELECT 1;\n")
        _ = try ours.read()
        #expect(try served.ask("PUT /api/books/1/place", json: point(7)).json["saved"].bool == true)
        #expect(try served.continuedPage == 7)
    }

    @Test func notesChangeAsStepsAndNoTextIsLost() throws {
        let served = try ReaderShelf.voyage()
        let stretches: JSON = [["from": point(1, 19), "to": point(1, 29)]]
        let made = try served.ask("POST /api/books/1/highlights", json: ["stretches": stretches, "note": "first"])
        let address = "/api/books/1/notes/\(try #require(made.json["highlight"]["id"].int))"
        #expect(try served.firstBookNotes.each("text") == ["grey ferry"])
        #expect(try served.ask("GET /api/books/1/notes").json["notes"].text == served.firstBookNotes.text)
        try served.ask("PATCH " + address, json: ["note": "second", "seen": "first"])
        try served.ask("PATCH " + address, json: ["note": "third", "seen": "first", "colour": "red"])
        #expect(try served.firstBookNotes.each("note") == ["second\nthird"])
        #expect(try served.ask("DELETE " + address.replacing("books/1", with: "books/2")).status == 404)
        #expect(try served.ask("DELETE " + address).status == 200)
        #expect(try served.firstBookNotes.list.isEmpty)
        try served.shelf.json("undo")
        #expect(try served.firstBookNotes.each("colour") == ["red"])
    }

    @Test func badRequestsAreRefusedAndChangeNothing() throws {
        let served = try ReaderShelf.voyage()
        let word: JSON = ["from": point(1, 19), "to": point(1, 23)]
        let requests: [(String, JSON?)] = [
            ("GET pages/0", nil), ("GET pages/31", nil), ("GET pages/1?limit=21", nil), ("GET pages/1/image", nil),
            ("GET reading?format=pdf", nil), ("GET reading?printed=xi", nil), ("PUT place", point(31)),
            ("PUT place", point(1, -1)), ("PUT place", point(1, .max)), ("PUT place", ["page": JSON(1), "known": "x"]),
            ("POST highlights", ["stretches": []]), ("POST highlights", ["stretches": [word, word]]),
            ("POST highlights", ["stretches": [["from": point(2), "to": point(1)]]]),
            ("POST highlights", ["stretches": [["from": point(1, 90000), "to": point(1, 90001)]]]),
            ("POST highlights", ["stretches": [word], "colour": "plaid"]),
            ("POST highlights", ["stretches": [word], "note": JSON(String(repeating: "a", count: 50_001))]),
            ("PATCH notes/7", ["note": "gone"]),
        ]
        for (line, body) in requests {
            let answer = try served.ask(line.replacing(" ", with: " /api/books/1/"), json: body)
            #expect([400, 404, 413].contains(answer.status) && answer.json["error"].string != nil, "\(line)")
        }
        #expect(try served.firstBookNotes.list.isEmpty && served.firstBookPlace == .null)
    }

    @Test func onlyPicturesThatBlocksNameAreServed() throws {
        let shelf = try ShelfProgram()
        var zip = TestEPUB(chapters: [#"<p>Charts</p><img src="picture.png"/><img src="false.png"/>"#]).zip
        zip["OPS/false.png"] = "<svg xmlns='http://www.w3.org/2000/svg'/>"
        try shelf.json("import", shelf.scratch.write("a.epub", bytes: zip.bytes).text)
        let served = try Served(shelf)
        let answers = try ["1", "0", "2", "3", "book.opf"].map {
            try served.ask("GET /api/books/1/pages/1/pictures/" + $0)
        }
        #expect(answers[0].body == TestEPUB.picture && answers[0].headers["content-type"] == "image/png")
        #expect(answers.dropFirst().allSatisfy { $0.status >= 400 && $0.json["error"].string != nil })
    }

    @Test func aDrawingIsForAnImgAloneAndNoProgramIsHandedIt() throws {
        let served = try ReaderShelf.almanac()
        let answer = try served.ask("GET /api/books/1/pages/1/pictures/1")
        #expect(answer.headers["content-type"] == "image/svg+xml" && answer.text.hasPrefix("<svg"))
        #expect(answer.headers["content-disposition"] == "attachment")
        let policy = try #require(answer.headers["content-security-policy"])
        #expect(policy.hasPrefix("default-src 'none'") && policy.contains("sandbox") && !policy.contains("script"))
        try PseudoTerminal(served.shelf, ["view", "1", "1"]).expect("SVG")
    }

    @Test func aRealPageIsKeptUntilItsHighlightsChange() throws {
        let served = try ReaderShelf.report()
        let line = "GET /api/books/1/pages/1/image?width=400"
        let plain = try served.ask(line)
        let kept = ["If-None-Match": try #require(plain.headers["etag"])]
        #expect(plain.body[16..<20] == [0, 0, 1, 144])
        #expect(try served.ask(line, headers: kept).status == 304)
        try served.shelf.json("highlight", "1", "--text", "every ship")
        let marked = try served.ask(line, headers: kept)
        #expect(marked.status == 200 && marked.body != plain.body)
    }

    @Test func aPasswordOpensABookOnlyForTheRequestThatGivesIt() throws {
        let served = try ReaderShelf.locked()
        for line in ["reading", "pages/1", "pages/1/image"].map({ "GET /api/books/1/" + $0 }) {
            #expect(try served.ask(line, headers: ["X-Book-Password": "high"]).status == 423)
            let opened = try served.ask(line, headers: ["X-Book-Password": "low%20tide"])
            #expect(opened.status == 200 && opened.headers["cache-control"] == "no-store")
            #expect(try served.ask(line).status == 423)
        }
    }

    @Test func aMissingFileIsNamedAndNotDownloaded() throws {
        let served = try ReaderShelf.report()
        try served.shelf.scratch["report.pdf"].remove()
        #expect(try served.ask("GET /api/books/1/reading").text.contains("its file is missing"))
        try served.shelf.json("edit", "1", "--url", served.url + "/page/icon.svg")
        let answer = try served.ask("GET /api/books/1/reading")
        #expect(answer.status == 404 && answer.text.contains("`fetch 1` downloads it"))
    }
}
