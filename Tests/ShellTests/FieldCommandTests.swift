import Support
import TestSupport
import Testing

private func stocked() throws -> ShelfProgram {
    let shelf = try ShelfProgram()
    let table = """
        title,author,tags,series,series_index,rating,year
        Salt,Ana Vell,hip hop,Low Water,2,5,1994
        Tin,Bo Tarn,jazz,Low Water,1,3,2001
        Wool,Bo Tarn,blues,,,,
        """
    try shelf.json("import", shelf.scratch.write("books.csv", table).text)
    return shelf
}

@Test func aSortedListingShowsTheField() throws {
    let shelf = try stocked()
    #expect(
        try shelf.run("books", "--by", "none", "--sort", "Series").output == """
            All (3)
                2  Tin   Bo Tarn   Low Water  #1
                1  Salt  Ana Vell  Low Water  #2
                3  Wool  Bo Tarn

            """)
    #expect(try shelf.json("books", "--by", "none")["sections"].each("type") == ["all"])
    #expect(try shelf.json("tags", "salt", "tin", "--any")["tags"].each("name") == ["hip hop", "jazz"])
    let wrong = try shelf.run("books", "--sort", "ratng")
    #expect(wrong.status == 2 && wrong.errors.contains("Did you mean rating? Choose title, author"))
}

@Test func aQueryThatFindsNothingSaysWhatIsAmiss() throws {
    let shelf = try stocked()
    for (term, advice) in [
        ("ratng:4", "“ratng” is no field, so it was taken as text. Did you mean rating:"),
        ("rating:high", "`rating:` takes a number"), ("year:1999..1990", "from low to high"),
        ("-added:soon", "`added:` takes a date"), ("is:red", "`is:` takes favourite, unread"),
        ("has:covr", "Did you mean has:cover?"), ("list:trip", "There is no list “trip”."),
    ] {
        let result = try shelf.run("books", term)
        #expect(result.status == 0 && result.output.isEmpty && result.errors.contains(advice), "\(term)")
    }
    #expect(try shelf.run("books", "rating:1").errors == "No books match “rating:1”.\n")
    let removal = try shelf.run("remove", "-rating:high", "--all")
    #expect(removal.status == 1 && removal.errors.contains("`rating:` takes a number"))
}

@Test func aCoverInsideTheFileCounts() throws {
    let shelf = try ShelfProgram()
    for title in ["Bare", "Covered"] {
        var book = TestEPUB(title, chapters: ["<p>\(title)</p>"])
        book.hasCover = title == "Covered"
        try shelf.json("import", shelf.scratch.write("\(title).epub", bytes: book.bytes).text, "--copy")
    }
    #expect(try shelf.titles("books", "has:cover") == ["Covered"] && shelf.titles("books", "-has:cover") == ["Bare"])
}

@Test func aDayOfAddingIsTheUsersOwn() throws {
    let shelf = try ShelfProgram()
    let table = "title,author,added\nSalt,Ana Vell,2026-02-28T23:30:00Z\n"
    try shelf.json("import", shelf.scratch.write("books.csv", table).text)
    for (zone, month) in [("UTC0", "2026-02"), ("EAST-2", "2026-03")] {
        shelf.environment["TZ"] = zone
        #expect(try shelf.titles("books", "added:" + month) == ["Salt"])
    }
}

@Test func aFieldTermIsNoFileToPlay() throws {
    let shelf = try stocked()
    #expect(try shelf.run("play", "artist:AC/DC").errors.contains("no song matches"))
    for term in ["series:a/b", "path:x.mp3", "doi:https://doi.org/10.1/x"] {
        #expect(try shelf.run("play", term).errors.contains("no station matches"), "\(term)")
    }
    #expect(try !shelf.run("play", "take:2/x.mp3").errors.contains("no station matches"))
}

@Test func tabCompletesFieldsAndTheirValues() throws {
    let terminal = try PseudoTerminal.shell(stocked())
    for (keys, result) in [
        ("series:lo\t", "All (2)"), ("-rat\t5", "All (2)"), ("tag:hi\t\u{7F},ja\t", "All (2)"),
        ("year:1990..2\t", "All (2)"), ("-has:rat\t", "All (1)"), ("is:unr\t--sort ye\t", "1994"),
    ] {
        try terminal.type("books " + keys + " --by none\r")
        #expect(try terminal.expect("\nshelf> ").contains(result), "\(keys)")
    }
}

@Test func theQueryLanguageFitsOneScreen() throws {
    let lines = try ShelfProgram().run("help", "query").output.split(separator: "\n", omittingEmptySubsequences: false)
    #expect(lines.count <= 23 && lines.allSatisfy { $0.count <= 80 })
}
