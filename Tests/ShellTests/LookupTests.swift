import Support
import TestSupport
import Testing

@Suite struct LookupTests {
    private let books: StandInBooks
    private let shelf: ShelfProgram

    init() throws {
        books = try StandInBooks()
        shelf = try books.shelf()
    }

    @discardableResult
    private func importScan(_ text: String = "", isbn: String = StandInBooks.tides) throws -> Path {
        let path = try shelf.writePDF(
            "scan.pdf", title: "Draft Seven", author: "Jo Typist",
            pages: ["Cover" + text, "Copyright 2011\nISBN \(isbn)"])
        try shelf.json("import", path.text)
        return path
    }

    private func results(_ arguments: String...) throws -> [JSON] {
        try shelf.json(["lookup"] + arguments)["results"].list
    }

    @Test func nothingIsSentUntilAskedAndNothingChangesWithoutApply() throws {
        try importScan()
        #expect(books.paths == [])
        let before = try shelf.json("show", "1")
        let output = try shelf.run("lookup", "1").output
        #expect(output.contains("~ Title") && output.contains("+ Publisher") && output.contains("lookup 1 --apply"))
        #expect(try shelf.json("show", "1") == before)
        #expect(books.paths == ["/api/books"])
        #expect(books.server.requests.first?.headers["user-agent"] == "Shelf/\(Version.number)")
    }

    @Test func applyReplacesGuessesForGoodAndIsOneStep() throws {
        try importScan()
        let before = try shelf.json("show", "1")
        let result = try #require(try results("1", "--apply").first)
        #expect(result["source"] == "open-library" && result["found"]["title"] == "Tide Tables")
        #expect(result["item"]["authors"] == ["Ana Vell"] && result["item"]["details"]["year"] == "2011")
        #expect(try shelf.titles("books", "has:cover") == ["Tide Tables"])
        try shelf.json("undo")
        #expect(try shelf.json("show", "1") == before)
        try shelf.json("redo")
        try importScan(", revised")
        #expect(try shelf.titles("books") == ["Tide Tables"])
        #expect(try shelf.json("show", "1")["authors"] == ["Ana Vell"])
    }

    @Test func editsAndWhatAListSaidStay() throws {
        let list = try shelf.scratch.write(
            "list.csv", "Title,Author,ISBN,Year\nTides,A. Vell,\(StandInBooks.tides),1990\n")
        try shelf.json("import", list.text)
        try shelf.json("edit", "1", "--set", "publisher=Mine")
        try shelf.json("edit", "1", "--set", "publisher=")
        let item = try #require(try results("1", "--apply").first)["item"]
        #expect(item["title"] == "Tides" && item["authors"] == ["A. Vell"])
        #expect(item["details"]["year"] == "1990" && item["details"]["publisher"] == .null)
        #expect(item["details"]["pages"] == "212")
    }

    @Test func aTitleThatAddTookFromTheFileIsAGuess() throws {
        let path = try shelf.writePDF("a.pdf", title: "Draft Seven", pages: ["ISBN \(StandInBooks.tides)"])
        try shelf.json("add", "book", "--file", path.text, "--author", "My Own")
        let item = try #require(try results("1", "--apply").first)["item"]
        #expect(item["title"] == "Tide Tables" && item["authors"] == ["My Own"])
    }

    @Test func anEditOfOnlyCaseAndAccentsIsAnEdit() throws {
        let pages = ["ISBN \(StandInBooks.tides)"]
        let path = try shelf.writePDF("a.pdf", title: "LES MAREES", author: "JEAN ROY", pages: pages)
        try shelf.json("add", "book", "--file", path.text)
        try shelf.json("edit", "1", "--title", "Les Marées", "--author", "Jean Roy")
        let item = try #require(try results("1", "--apply").first)["item"]
        #expect(item["title"] == "Les Marées" && item["authors"] == ["Jean Roy"])
    }

    @Test func inBulkAFilesNumberDoesNotMakeItAnUnrelatedBook() throws {
        try importScan()
        #expect(try results("has:isbn", "--all", "--apply").map { $0["state"] } == ["doubtful"])
        #expect(try shelf.titles("books") == ["Draft Seven"])
    }

    @Test func aServiceThatAsksForALongPauseIsAskedNoMore() throws {
        try shelf.run(input: (1...4).map { "add book --title Log\($0)" }.joined(separator: "\n"))
        books.fault.update { $0 = { _ in StandInServer.Response(status: 429, headers: ["Retry-After": "300"]) } }
        let result = try shelf.run("lookup", "kind:book", "--all")
        #expect(result.status == 1 && result.errors.contains("in 5 minutes") && books.paths.count == 1)
    }

    @Test func aRecordThatNamesFewerAuthorsDropsNone() throws {
        let pages = ["Copyright 2011\nISBN \(StandInBooks.tides)"]
        try shelf.importBook("Tide Tables", author: "Ana Vell; Tom Ost", pages: pages)
        #expect(try results("1", "--apply").first?["item"]["authors"] == ["Ana Vell", "Tom Ost"])
    }

    @Test func aCorrectedNumberReplacesWhatTheWrongOneBrought() throws {
        try shelf.json("add", "book", "--isbn", StandInBooks.tides)
        try shelf.json("edit", "1", "--set", "isbn=\(StandInBooks.salt)")
        let item = try #require(try results("1", "--apply").first)["item"]
        #expect(
            item["title"] == "Salt Road" && item["details"].stringMap == ["isbn": StandInBooks.salt, "year": "1999"])
        #expect(try shelf.titles("books", "has:cover") == [])
    }

    @Test func theFileOfAListsBookGivesItsNumber() throws {
        try shelf.writePDF("t.pdf", pages: ["Copyright 2011\nISBN \(StandInBooks.tides)"])
        try shelf.json("import", shelf.scratch.write("list.csv", "Title,Author,File\nTides,Ana Vell,t.pdf\n").text)
        let result = try #require(try results("1", "--apply").first)
        #expect(result["by"] == "isbn" && result["item"]["details"]["isbn"] == JSON(StandInBooks.tides))
    }

    @Test func addingByISBN() throws {
        let wrong = try shelf.run("add", "book", "--isbn", "9780306406158")
        #expect(wrong.status == 1 && wrong.errors.contains("check digit") && books.paths == [])
        let item = try shelf.json("add", "book", "--isbn", "978-0-306-40615-7", "--title", "Mine", "--tag", "sea")
        #expect(item["title"] == "Mine" && item["authors"] == ["Ana Vell"] && item["tags"] == ["sea"])
        #expect(books.paths == ["/api/books", "/b/id/7-L.jpg", "/archive/7"])
        #expect(try shelf.run("add", "book", "--isbn", "0306406152").errors.contains("already has that ISBN"))
        #expect(books.paths.count == 3)
        try shelf.json("undo")
        #expect(try shelf.titles("books") == [])
    }

    @Test func aBlankCoverIsNoneAndAListFindsTheBookLater() throws {
        #expect(try shelf.json("add", "book", "--isbn", StandInBooks.salt)["title"] == "Salt Road")
        #expect(try shelf.titles("books", "has:cover") == [])
        let row = "Title,Author,ISBN,Rating\nThe Salt Road (Coast #1),Mira Olander,0140449132,4\n"
        #expect(try shelf.json("import", shelf.scratch.write("list.csv", row).text).counts == [0, 1, 0])
    }

    @Test func anUnknownNumberNeedsATitle() throws {
        #expect(try shelf.run("add", "book", "--isbn", StandInBooks.unknown).errors.contains("does not know the ISBN"))
        #expect(try shelf.titles("books") == [])
        let item = try shelf.json("add", "book", "--isbn", StandInBooks.unknown, "--title", "Rare")
        #expect(item["details"]["isbn"] == JSON(StandInBooks.unknown))
    }

    @Test(arguments: ["doi:" + StandInBooks.paper, "https://doi.org/10.5555/(SICI)12%3C3%3E%3B2-%23"])
    func addingByDOI(_ doi: String) throws {
        let path = try shelf.writePDF("p.pdf", title: "Draft Seven", pages: ["Tides lag."])
        let item = try shelf.json("add", "book", "--doi", doi, "--file", path.text)
        #expect(item["title"] == "The Age of the Tide & List<T>" && item["pages"].int == 1)
        #expect(item["authors"] == ["Ana Vell", "Ost", "Harbour Trust"])
        #expect(
            item["details"].stringMap == [
                "doi": StandInBooks.paper, "journal": "Coastal Letters", "volume": "12", "page_range": "33-45",
                "year": "2019", "published": "2019-03", "description": "Tides lag.\n\nBy a day.",
            ])
        #expect(try shelf.run("add", "book", "--doi", doi.lowercased()).errors.contains("already has that DOI"))
    }

    @Test func withoutATerminalADoubtfulMatchIsOnlyListed() throws {
        try shelf.json("add", "book", "--title", "Low Water")
        let result = try shelf.run("lookup", "1", "--apply")
        #expect(result.status == 1 && result.output.contains("Tom Ost") && result.output.contains("--pick N"))
        #expect(try shelf.json("show", "1")["authors"] == [])
        #expect(try shelf.run("lookup", "1", "--pick", "4").status == 2)
        #expect(try results("1", "--pick", "3", "--apply").first?["item"]["authors"] == ["Tom Ost"])
    }

    @Test func aTerminalOffersTheChoiceAndAsksTheServiceOnce() throws {
        try shelf.json("add", "book", "--title", "Low Water")
        let terminal = try PseudoTerminal(shelf, ["lookup", "1", "--apply"])
        try terminal.expect("Which one? [1-3]")
        try terminal.type("2\r")
        try terminal.expect("Changed 2 fields")
        _ = terminal.finish()
        #expect(try shelf.json("show", "1")["details"]["year"] == "2003")
        #expect(books.paths == ["/search.json"])
    }

    private func importMany() throws {
        let rows = """
            Title,Author,ISBN
            Tide Tables,,\(StandInBooks.tides)
            Salt Road,,\(StandInBooks.salt)
            Low Water,"Vell, A.",
            Low Water,,
            Other Matters,Kit Brand,0306406152
            """
        try shelf.json("import", shelf.scratch.write("list.csv", rows).text)
    }

    @Test func aBulkLookupTakesOnlySureMatchesAtTheServicesRate() throws {
        try importMany()
        let all = try results("1", "2", "3", "4", "5", "--apply")
        #expect(all.map { $0["state"] } == ["found", "found", "found", "doubtful", "doubtful"])
        #expect(all.map { $0["item"]["details"]["year"] } == ["2011", "1999", "2003", .null, .null])
        let asked = zip(books.paths, books.times.value).filter { ["/api/books", "/search.json"].contains($0.0) }
        #expect(asked.map(\.0) == ["/api/books", "/search.json", "/search.json"])
        #expect(zip(asked, asked.dropFirst()).allSatisfy { $1.1 - $0.1 >= 1 })
        try shelf.json("undo")
        #expect(try shelf.titles("books", "has:year") == [])
    }

    @Test func controlCKeepsWhatWasFound() throws {
        try importMany()
        books.fault.update { $0 = { $0.path == "/search.json" ? .silent : nil } }
        let terminal = try PseudoTerminal(shelf, ["lookup", "kind:book", "--all", "--apply"])
        try waitUntil { books.paths.contains("/search.json") }
        try terminal.type("\u{3}")
        try terminal.expect("Stopped, keeping what was found.")
        _ = terminal.finish()
        #expect(try shelf.titles("books", "has:year").sorted() == ["Salt Road", "Tide Tables"])
    }

    @Test func aRefusalIsWaitedOut() throws {
        let isFirst = StandInState(true)
        books.fault.update {
            $0 = { _ in
                defer { isFirst.update { $0 = false } }
                return isFirst.value ? StandInServer.Response(status: 429, headers: ["Retry-After": "2"]) : nil
            }
        }
        try shelf.json("add", "book", "--doi", StandInBooks.paper)
        let times = books.times.value
        #expect(times.count == 2 && times[1] - times[0] >= 2)
    }

    @Test func crossrefSetsItsOwnRateAndIsLeftWhenItKeepsFailing() throws {
        let rows = "Title,Author,DOI\n" + (1...5).map { "Paper \($0),Ana Vell,10.5555/p\($0)\n" }.joined()
        try shelf.json("import", shelf.scratch.write("list.csv", rows).text)
        let headers = ["X-Rate-Limit-Limit": "2", "X-Rate-Limit-Interval": "1s"]
        books.fault.update { $0 = { _ in StandInServer.Response(status: 403, headers: headers) } }
        let result = try shelf.run("--json", "lookup", "kind:book", "--all")
        #expect(result.status == 1)
        #expect(result.json["results"].each("state") == ["failed", "failed", "failed", "not-asked", "not-asked"])
        #expect(zip(books.times.value, books.times.value.dropFirst()).allSatisfy { $1 - $0 >= 0.5 })
    }

    @Test(arguments: [
        StandInServer.Response.webPage(), .text("var _OLBookInfo = {};"), .text("[]"), .text(""), .endless,
    ])
    func aReplyThatIsNoRecordFailsAndChangesNothing(_ reply: StandInServer.Response) throws {
        books.fault.update { $0 = { _ in reply } }
        for flags in [["--isbn", StandInBooks.tides], ["--doi", "10.5555/a"]] {
            let result = try shelf.run(["add", "book"] + flags)
            #expect(result.status == 1 && result.errors.hasPrefix("Could not ask"))
        }
        #expect(try shelf.titles("books") == [])
    }

    @Test func oddFieldsAreLeftOutAndAFailedCoverCostsNothingElse() throws {
        let record = #"""
            {"ISBN:9780306406157": {"key": 7, "title": "Tide\u001b[2J\nTables", "subtitle": {"a": 1}, "authors": [3, {"name": []}, {"name": "\u200b"}],
              "publishers": "x", "publish_date": 1e300, "number_of_pages": -4, "cover": {"large": "none://elsewhere/x"}}}
            """#
        books.fault.update { $0 = { $0.path == "/api/books" ? .text(record) : .webPage() } }
        let result = try shelf.run("add", "book", "--isbn", StandInBooks.tides)
        #expect(result.status == 0 && !result.output.contains("\u{1B}") && result.errors.contains("fetch the cover"))
        #expect(try shelf.json("show", "1")["details"].stringMap == ["isbn": StandInBooks.tides])
        #expect(try shelf.json("show", "1")["authors"] == [])
        #expect(books.paths.last == "/b/isbn/\(StandInBooks.tides)-L.jpg")
    }
}
