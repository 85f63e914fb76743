import Support
import TestSupport
import Testing

private func stocked() throws -> ShelfProgram {
    let shelf = try ShelfProgram()
    _ = try shelf.importBook("Salt", author: "Ana Vell", pages: ["cockles", "whelks"])
    let table: String = """
        title,author,series,series_index,date read
        Salt,Ana Vell,Low Water,1,
        Tin,Ana Vell,Low Water,2,2020-01-02
        Wool,Ana Vell,Low Water,10,
        Rope,Ana Vell,Low Water,3,
        """
    try shelf.json("import", shelf.scratch.write("books.csv", table).text)
    return shelf
}

extension ShelfProgram {
    fileprivate func status(of book: String) throws -> String? { try json("show", book)["status"].string }
}

@Suite struct ProgressTests {
    @Test func aFinishedBookLeavesItsShelfAndItsPage() throws {
        let shelf = try ShelfProgram()
        try shelf.importBook("Tin", pages: ["one", "two"])
        try shelf.json("tag", "1", "--add", "to-read,sea")
        try shelf.json("read", "1", "1")
        #expect(try shelf.run("books").output.contains("p. 1 of 2"))
        #expect(try shelf.run("finish", "1").output.contains("no longer tagged to-read"))
        #expect(try shelf.json("show", "1")["tags"] == ["sea"] && shelf.run("books").output.contains("2 pp."))
    }

    @Test func finishingNamesTheNextOfTheSeriesAndIsOneStep() throws {
        let shelf = try stocked()
        #expect(try shelf.run("finish").status == 2 && shelf.status(of: "salt") == "unread")
        try shelf.json("read", "salt")
        for wrong in ["6", "-1", "nan", "1e0"] { #expect(try shelf.run("finish", "--rating", wrong).status != 0) }
        #expect(try shelf.status(of: "salt") == "reading")
        let book: JSON = try shelf.json("finish", "--rating", "4.5")
        #expect(book["status"] == "finished" && book["next"]["title"] == "Rope" && book["details"]["rating"] == "4.5")
        #expect(book["details"]["finished"].string?.count == 10)
        try shelf.json("read", "salt")
        #expect(try shelf.titles("books", "is:reading").isEmpty && shelf.status(of: "salt") == "finished")
        #expect(try shelf.json("undo")["undone"] == "finish “Salt”" && shelf.status(of: "salt") == "reading")
        #expect(try shelf.run("finish", "rope").output.contains("Next in Low Water: Wool"))
        #expect(try shelf.json("finish", "wool")["next"] == .null)
    }

    @Test func turningPastTheEndOffersToFinish() throws {
        let shelf = try stocked()
        try shelf.json("read", "salt", "2")
        let piped = try shelf.run("next")
        #expect(piped.status == 1 && piped.errors.contains("`finish 1`"))
        let terminal = try PseudoTerminal(shelf, ["next"])
        try terminal.expect("Mark it as finished?")
        try terminal.type("y\r")
        try terminal.expect("Next in Low Water: Rope")
        #expect(try shelf.status(of: "salt") == "finished")
    }

    @Test func theReadersLastPageOffersToFinish() throws {
        let shelf = try stocked()
        let terminal = try PseudoTerminal(shelf, ["read", "salt", "2"])
        for (keys, shown) in [
            ("", "F finishes"), ("F", "a rating"), ("9\r", "A rating is from 0 to 5"),
            ("4\r", "Next in Low Water: Rope"),
        ] {
            try terminal.type(keys)
            try terminal.expect(shown)
        }
        #expect(try shelf.titles("books", "is:finished", "rating:4") == ["Salt"])
    }

    @Test(arguments: [
        """
        Book Id,Title,Author,Exclusive Shelf,Date Read
        1,A,Bo Tarn,read,2024/02/03
        2,B,Bo Tarn,currently-reading,2020/01/01
        3,C,Bo Tarn,to-read,
        4,D,Bo Tarn,abandoned,
        """,
        """
        Title,Authors,ISBN/UID,Read Status,Dates Read
        A,Bo Tarn,,read,"2024/01/02-2024/02/03, 2019/01/01-2019/01/09"
        B,Bo Tarn,,paused,2024/03/01-
        C,Bo Tarn,,to-read,
        D,Bo Tarn,,did-not-finish,
        """,
        """
        title,author_text,remote_id,start_date,finish_date,shelf
        A,Bo Tarn,,,2024-02-03,read
        B,Bo Tarn,,2024-03-01,,reading
        C,Bo Tarn,,,,to-read
        D,Bo Tarn,,2024-03-01,,stopped-reading
        """,
        """
        Book Id,Title,Primary Author,Collections,Date Started,Date Read
        1,A,Bo Tarn,"Your library, To read",,[2024-02-03]
        2,B,Bo Tarn,Currently reading,,
        3,C,Bo Tarn,Wishlist,,
        4,D,Bo Tarn,Abandoned,[2024-03-01],
        """,
    ])
    func readingSitesBringStatusAndDates(table: String) throws {
        let shelf = try ShelfProgram()
        try shelf.json("import", shelf.scratch.write("books.csv", table).text)
        let books: [JSON] = try shelf.json("books", "--by", "none")["sections"].list.flatMap { $0["items"].list }
        #expect(books.map { $0["details"]["status"].string } == ["finished", "reading", "unread", "abandoned"])
        #expect(books.map { $0["details"]["finished"].string } == ["2024-02-03", nil, nil, nil])
    }

    @Test func aListOfBooksToReadLeavesOneThatIsBegun() throws {
        let shelf = try stocked()
        try shelf.json("read", "salt")
        let table: String = "Book Id,Title,Author,Exclusive Shelf\n1,Salt,Ana Vell,to-read"
        try shelf.json("import", shelf.scratch.write("goodreads.csv", table).text)
        #expect(try shelf.titles("books", "is:reading", "tag:to-read") == ["Salt"])
    }

    @Test func aLaterExportLeavesABookThatWasFinishedHere() throws {
        let shelf = try ShelfProgram()
        let table: String = "Book Id,Title,Author,Exclusive Shelf\n1,Salt,Ana Vell,"
        try shelf.json("import", shelf.scratch.write("goodreads.csv", table + "currently-reading").text)
        try shelf.json("finish")
        try shelf.json("import", shelf.scratch.write("goodreads.csv", table + "to-read").text)
        #expect(try shelf.status(of: "salt") == "finished")
    }

    @Test func bareFinishNamesTheBooksThatItCouldMean() throws {
        let shelf = try stocked()
        try shelf.json("edit", "salt", "--set", "finished=2024-05-05")
        try shelf.json("edit", "rope", "--set", "status=reading")
        try shelf.json("read", "salt")
        let said: String = try shelf.run("--json", "finish").output
        #expect(said.contains("“Salt” (1, opened again) or “Rope” (4)"), "\(said)")
    }

    @Test func statsCountBooksAndPagesByMonth() throws {
        let shelf = try ShelfProgram()
        let table: String = """
            Book Id,Title,Author,Exclusive Shelf,Date Read,Number of Pages
            1,A,Bo Tarn,read,2020/12/03,100
            2,B,Bo Tarn,read,2020/12/30,300
            3,C,Bo Tarn,read,2021/02/01,200
            4,D,Bo Tarn,read,,50
            5,E,Bo Tarn,did-not-finish,2021/02/01,900
            """
        try shelf.json("import", shelf.scratch.write("books.csv", table).text)
        #expect(
            try shelf.json("stats")["read"].text == #"{"books":4,"undated":1,"months":["#
                + #"{"month":"2020-12","books":2,"pages":400},{"month":"2021-02","books":1,"pages":200}]}"#)
        let chart: String = """
            Read (4 books in all, 1 without a date)
              Dec 2020  2 books  ████████████████  400 pp.  ████████████████
              Jan 2021
              Feb 2021  1 book   ████████          200 pp.  ████████

            """
        #expect(try shelf.run("stats").output.hasSuffix(chart))
    }
}
