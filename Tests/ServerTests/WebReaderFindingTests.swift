import Support
import TestSupport
import Testing

extension ReadingRouteTests {
    @Test func hitsComeInPageOrderWithNoneLostBetweenReplies() throws {
        let served = try ReaderShelf.voyage(chapters: 9)
        let first = try served.ask("GET /api/books/1/hits?q=calm").json
        let rest = try served.ask("GET /api/books/1/hits?q=calm&page=\(#require(first["next"].int))").json
        let pages = (first["hits"].list + rest["hits"].list).map { $0["page"].int }
        #expect(pages == (2...9).flatMap { [Int?](repeating: $0, count: 9) })
        #expect(rest["next"] == .null)
        let ferry = try served.ask("GET /api/books/1/hits?q=ferries").json["hits"].list
        #expect(ferry.map { $0["passage"].list.map(\.string) } == [["🌊🌊 The grey ", "ferry", " left at dawn."]])
        #expect(ferry.map { $0["offset"].int } == [24])
        // Its paragraph has the word six times, and each passage shows some of the next one's.
        let seas = try served.ask("GET /api/books/1/hits?q=sea").json["hits"].list.prefix(2)
        for pieces in seas.map({ $0["passage"].list.compactMap(\.string) }) {
            #expect(pieces.allSatisfy { $0 == "sea" || !$0.contains("sea") })
        }
        #expect(seas.map { $0["passage"].list.count / 2 } == [6, 3])
        #expect(seas.map { $0["block"].int } == [1, 1])
        #expect(try served.ask("GET /api/books/1/hits?q=zeppelin").json["hits"].list.isEmpty)
        for wrong in ["q=+", "q=calm&page=0"] {
            #expect(try served.ask("GET /api/books/1/hits?\(wrong)").status == 400)
        }
    }

    @Test func aFileThatIsNotIndexedIsSearchedToo() throws {
        let shelf = try ShelfProgram()
        let book = TestEPUB(chapters: ["<p>A rope.</p>", "<p>A rope.</p><p>A rope and an anchor.</p>"])
        try shelf.json("import", "--no-index", shelf.scratch.write("a.epub", bytes: book.bytes).text)
        let hits = try Served(shelf).ask("GET /api/books/1/hits?q=anchor+rope").json["hits"].list
        #expect(hits.map { $0["passage"].list.map(\.string) } == [["A ", "rope", " and an ", "anchor", "."]])
        #expect(hits.map { $0["page"].int } == [2])
    }
}

extension WebReaderTests {
    @Test func aSearchListsItsHitsAndMarksTheOneThatIsChosen() throws {
        let browser = try Chromium(ReaderShelf.voyage())
        try browser.open("#/read/1")
        try browser.wait(for: "ferry", in: ".reader-text")
        try browser.press(keys: "/")
        try browser.type("lantern" + Chromium.enter, into: ".finding input")
        try browser.wait(for: "1 hit.", in: ".finding")
        #expect(try browser.texts(".finding small") == ["Page 12 · Day 12"])
        try browser.click(".finding li button")
        try browser.wait(for: "lanterns", in: "mark.match")
        try browser.wait(for: "Back to page 1", in: ".reader-bottom")

        try browser.click("[aria-label='Search this book']")
        #expect(try browser.texts(".finding [aria-current] mark") == ["lanterns"])
        try browser.press(keys: "\u{E003}")
        try waitUntil { try browser.texts("mark").isEmpty }
        try browser.press(keys: "calm" + Chromium.enter)
        try browser.wait(for: "The first 36 hits.", in: ".finding")
        try browser.click(".finding .more")
        try browser.wait(for: "The first 72 hits.", in: ".finding")
        #expect(try browser.faults() == [])
    }
}
