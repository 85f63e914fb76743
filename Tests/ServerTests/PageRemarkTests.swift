import Database
import LibraryTestSupport
import Support
import TestSupport
import Testing

/// The page says what a change did, and offers only what can work.
@Suite(.serialized) struct PageRemarkTests {
    private func bookReadBefore() throws -> ShelfProgram {
        let shelf = try ShelfProgram.withBooks(0)
        try shelf.json("edit", "1", "--tag", "to-read", "--set", "finished=2020-05-05", "--set", "status=reading")
        return shelf
    }

    private func isAsBefore(_ book: JSON) -> Bool {
        book["status"] == "reading" && book["details"]["finished"] == "2020-05-05" && book["tags"] == ["to-read"]
    }

    @Test func finishingSaysWhatItReplacedAndIsTakenBack() throws {
        let browser = try Chromium(Served(bookReadBefore()))
        try browser.open("#/books/1")
        try browser.click(".statuses [value=finished]")
        try browser.wait(for: "Today replaces 2020-05-05", in: ".finishing")
        try browser.wait(for: "“to-read”", in: ".finishing")
        try browser.click("[aria-label='4 of 5']")
        try browser.click(".finishing button")
        try browser.find("[value=reading][aria-pressed=true]:focus")
        let book = try browser.served.shelf.json("show", "1")
        #expect(isAsBefore(book) && book["details"]["rating"] == "4")
        #expect(try browser.texts(".tagging li") == ["to-read"] && browser.faults() == [])
    }

    @Test func aPageBeyondTheCountOfAReplacedFileIsShownAlone() throws {
        let shelf = try ShelfProgram()
        try shelf.json("import", shelf.writePDF("a.pdf", pages: (1...10).map { "cockles \($0)" }).text)
        _ = try shelf.writePDF("a.pdf", pages: (1...20).map { "mussels \($0)" })
        try shelf.json("read", "1", "15")
        let browser = try Chromium(Served(shelf))
        try browser.open("#/books/1")
        try browser.wait(for: "Page 15", in: ".so-far")
        #expect(try browser.texts(".so-far") == ["Page 15"] && browser.faults() == [])
    }

    @Test func aFinishingThatHadToWaitIsTakenBackToo() throws {
        let shelf = try bookReadBefore()
        let writer = try Connection(shelf.library.appending("library.sqlite"), access: .create, subject: testFile)
        let served = try Served(shelf)
        try writer.execute(script: "BEGIN IMMEDIATE")
        let answer = try served.ask("PUT /api/items/1/status", json: ["status": "finished"])
        #expect(answer.status == 202 && answer.json["before"]["tags"] == ["to-read"])
        #expect(try served.ask("PUT /api/items/1/status", json: ["status": "finished"]).json["before"] == .null)
        try writer.execute(script: "COMMIT")
        #expect(try served.ask("POST /api/items/1/unfinish", json: answer.json["before"]).status == 200)
        #expect(try isAsBefore(shelf.json("show", "1")))
    }

    @Test func anAdditionNamesItsNamesakeAndOnlyTheLastHasUndo() throws {
        let shelf = try ShelfProgram()
        try shelf.json("add", "song", "--title", "Salt Road", "--artist", "Lanterns", "--lyrics", "one")
        try shelf.json("import", shelf.scratch.write("ebb.mp3", bytes: TestTrack("Ebb", by: "Lanterns").mp3).text)
        let browser = try Chromium(Served(shelf))
        try browser.open("#/add")
        for (title, said) in [("Ebb", "Added the lyrics to the track Ebb"), ("Salt Road", "a second song")] {
            for (name, text) in [("title", title), ("artist", "Lanterns"), ("lyrics", "words of \(title)")] {
                try browser.type(text, into: "[name=\(name)]")
            }
            try browser.type(Chromium.enter, into: ".adding form .primary")
            try browser.wait(for: said)
        }
        try browser.find(".namesake a[href='#/songs/1']")
        let files = try ["low", "high"].map {
            try shelf.scratch.write("\($0).epub", bytes: TestEPUB(chapters: ["<p>\($0) water</p>"]).bytes).text
        }
        try browser.type(files.joined(separator: "\n"), into: "[type=file]")
        try browser.find(".uploads .namesake a[href='#/books/4']")
        let offered =
            "return [...document.querySelectorAll('.outcome button')].map((each) => each.hidden ? '' : 'Undo')"
        try waitUntil { try browser.run(offered).strings == ["", "Undo", ""] }
        try browser.run("scrollTo(0, 0)")
        try browser.click(".uploads li:last-child button")
        try waitUntil { try browser.run(offered).strings == ["Undo", ""] }
        try shelf.json("fav", "1")
        try browser.click(".uploads button")
        try browser.wait(for: "the library has changed since", in: "#toast")
        #expect(try browser.run(offered).strings == ["", ""] && shelf.titles("books") == ["Tide Tables"])
    }

    @Test func backquotedWordsAreCodeButNotInATitle() throws {
        let browser = try Chromium(Served(ShelfProgram()))
        try browser.run("import('./page/dom.js').then(({ say }) => say('Use `undo` for “a `b` c”.'))")
        try browser.wait(for: "Use undo for “a `b` c”.", in: "#toast")
        #expect(try browser.texts("#toast code") == ["undo"])
    }

    @Test func aNarrowHeadingBreaksOnlyBetweenWords() throws {
        let shelf = try ShelfProgram.withBooks(0)
        try shelf.json("tag", "1", "--add", "literature_classics")
        let browser = try Chromium(Served(shelf))
        try browser.open("#/books")
        try browser.find(".few-1 h2 a")
        let lines = """
            const range = new Range();
            range.selectNodeContents(document.querySelector(".few-1 h2 a").lastChild);
            return [String(range), String(range.getClientRects().length)];
            """
        #expect(try browser.run(lines).strings == ["classics", "1"])
    }

    @Test func aBookWithDRMSaysSoAndOffersNoReading() throws {
        var zip = TestEPUB(chapters: ["<p>low water</p>"]).zip
        zip["OPS/1.xhtml"] = "\u{1}\u{2}\u{3}"
        zip["META-INF/rights.xml"] = "<rights/>"
        let browser = try Chromium(Served(ShelfProgram()))
        #expect(try browser.served.upload(zip.bytes, named: "tides.epub").status == 201)
        try browser.open("#/books/1")
        try browser.wait(for: "has DRM, so it cannot be read here")
        #expect(try browser.texts("a[href^='#/read']") == [])
        let refusal = try browser.served.ask("GET /api/books/1/reading").text
        #expect(refusal.contains("“Tide Tables”") && refusal.contains("DRM") && !refusal.contains(".epub"))
    }

    @Test func thePasswordCanBeShownAndMayHaveAPhonesSpace() throws {
        let browser = try Chromium(Served(ShelfProgram()), signsIn: false)
        try browser.click(".reveal input")
        try browser.type(Served.password + " " + Chromium.enter, into: "[name=password][type=text]")
        try browser.wait(for: "Your shelf is empty")
    }

    @Test func aPasswordMayEndInASpace() throws {
        let shelf = try ShelfProgram()
        shelf.environment["SHELF_SERVE_PASSWORD"] = "low tide "
        let served = try Served(shelf, password: nil)
        for (guess, status) in [("low tide ", 200), ("low tide", 401), ("low tide x", 401)] {
            #expect(try served.send("GET /api/holdings", headers: Served.basic(guess)).status == status)
        }
    }

    @Test func aNewPasswordSaysWhatFollows() throws {
        let shelf = try ShelfProgram()
        let first = try shelf.run("config", "serve-password", "abc").errors
        #expect(first.contains("short") && !first.contains("signed out"))
        let second = try shelf.run("config", "serve-password", "tide and rope").errors
        #expect(second.contains("signed out") && !second.contains("short"))
    }
}
