import Support
import TestSupport
import Testing

private let table: String = """
    title,author,series,rating,year,isbn,publisher
    Salt,Ana Vell,Low Water,5,1994,9780306406157,Quay
    Tin,Bo Tarn,Low Water,3,2001,,Quay
    Wool,Bo Tarn,,,,,
    """

private func stocked() throws -> ShelfProgram {
    let shelf = try ShelfProgram()
    try shelf.json("import", shelf.scratch.write("books.csv", table).text)
    return shelf
}

extension ShelfProgram {
    fileprivate func details(_ id: Int) throws -> [String: String] { try json("show", String(id))["details"].stringMap }
}

@Test func detailsAreSetAndClearedInOneStep() throws {
    let shelf = try stocked()
    let before = try shelf.details(2)
    let result = try shelf.run("edit", "2", "--set", "Rating=4.5", "--set", "lent to=Mira=Bo", "--set", "series=")
    #expect(result.output.hasSuffix("\n  lent_to  Mira=Bo\n  rating   4.5\n  series   (cleared)\n"))
    #expect(try shelf.titles("books", "lent_to:mira", "rating:4.5", "-has:series", "tin") == ["Tin"])
    try shelf.json("undo")
    #expect(try shelf.details(2) == before)
    #expect(try shelf.json("edit", "2", "--set", "title=Lead", "--set", "tags=a,b")["tags"].strings == ["a", "b"])
    #expect(try shelf.titles("books", "lead") == ["Lead"])
    #expect(try shelf.run("edit", "2", "--set", "ratng=4").errors.contains("Did you mean rating?"))
}

@Test func aRefusedEditChangesNothing() throws {
    let shelf = try stocked()
    try shelf.json("add", "station", "--title", "Night", "--url", "http://radio.example/night")
    let before = try shelf.json("books")
    for (line, status, message) in [
        ("1 --set year=2000 --set rating=6", 1, "from 0 to 5"), ("1 2 --set isbn=9780306406158", 1, "check digit"),
        ("1 --set rating", 2, "KEY=VALUE"), ("1 --set rating=1 --set Rating=2", 2, "twice"),
        ("1 --set id=4", 1, "my_id"), ("1 4 --set status=reading", 1, "is a station"),
        ("1 99 --set year=2000", 1, "item 99"), ("1 4 --url= --set year=2000", 1, "no address"),
        ("tarn --set year=2000", 1, "matches 2 items"),
    ] as [(String, Int32, String)] {
        let result = try shelf.run(["edit"] + line.split(separator: " ").map { String($0) })
        #expect(result.status == status && result.errors.contains(message), "\(line): \(result.errors)")
    }
    #expect(try shelf.json("books") == before)
}

@Test func anyFlagAppliesToEachOfSeveralItems() throws {
    let shelf = try stocked()
    let before = try shelf.json("books")
    let items = try shelf.json("edit", "3", "1", "--author", "Ines Roe", "--tag", "sea", "--set", "year=2020")["items"]
    #expect(items.each("title") == ["Wool", "Salt"])
    #expect(try shelf.titles("books", "roe", "tag:sea", "year:2020") == ["Salt", "Wool"])
    #expect(try shelf.titles("books", "vell").isEmpty)
    let output = try shelf.run("edit", "kind:book", "--all", "--set", "publisher=Quay").output
    #expect(output == "Changed 1 book. 2 more were so already.\n  publisher  Quay\n")
    #expect(try shelf.json("edit", "tin", "--all", "--set", "year=")["items"].each("title") == ["Tin"])
    #expect(try shelf.run(input: "undo\nundo\nundo\n").status == 0)
    #expect(try shelf.json("books") == before && shelf.run("doctor").status == 0)
}

@Test func numbersThatSpellATitleMeanThatTitle() throws {
    let shelf = try stocked()
    for title in ["1/2/3", "11/22/63", "Rooms 2 and 3"] { try shelf.json("add", "book", "--title", title) }
    #expect(try shelf.json("edit", "11", "22", "63", "--tag", "a")["id"].int == 5)
    #expect(try shelf.json("edit", "11", "22", "--tag", "b")["id"].int == 5)
    #expect(try shelf.run("edit", "1", "2", "3", "--tag", "c").errors.contains("id:1,2,3 --all"))
    #expect(try shelf.titles("books", "tag:c") == ["1/2/3"])
    #expect(try shelf.json("edit", "2", "3", "--tag", "d")["items"].each("title") == ["Tin", "Wool"])
}

@Test(arguments: [[], ["--all"]])
func noImportOverwritesOrRefillsADetail(flags: [String]) throws {
    let shelf = try stocked()
    try shelf.json(["edit", "salt", "--set", "year=1990", "--set", "series=", "--set", "isbn=080442957X"] + flags)
    let export: String = shelf.scratch["all.json"].text
    try shelf.json("export", "--format", "json", "--output", export)
    let list: String = shelf.scratch["books.csv"].text
    let fresh = try ShelfProgram()
    let filled = try ShelfProgram()
    try filled.json("import", list)
    for other in [fresh, filled] { try other.json("import", export) }
    try shelf.scratch.write("books.csv", table.replacing("Water,5", with: "Water,2"))
    for library in [shelf, fresh, filled] {
        #expect(try library.json("import", list)["added"].int == 0)
        #expect(try library.details(1) == ["year": "1990", "isbn": "080442957X", "rating": "2", "publisher": "Quay"])
    }
}

@Test func theFormShowsAndEditsDetails() throws {
    let shelf = try stocked()
    try shelf.json("edit", "1", "--set", "notes=one\n\n  title: two\n# three")
    let before = try shelf.details(1)
    shelf.environment["EDITOR"] =
        "sed -i -e 's/ *$//' -e 's/^rating:.*/rating: 2/' -e '/^series:/d' -e '$a Lent to: Mira'"
    var expected = before.merging(["rating": "2", "lent_to": "Mira"]) { $1 }
    expected["series"] = nil
    #expect(try shelf.json("edit", "1")["details"].stringMap == expected)
    shelf.environment["EDITOR"] = "sed -i -e 's/^status:/status: done/'"
    let errors: String = try shelf.run("edit", "1").errors
    #expect(errors.contains("finished or abandoned") && errors.contains("Your text is in"))
    #expect(try shelf.run("edit", "1", "2").status == 2)
}

@Test func tabCompletesDetailsAndTheirValues() throws {
    let shelf = try stocked()
    let terminal = try PseudoTerminal.shell(shelf)
    try terminal.type("edit 3 --set sta\tab\t--set series=lo\t--set rat\t4\r")
    try terminal.expect("Changed book 3")
    #expect(try shelf.details(3) == ["status": "abandoned", "series": "Low Water", "rating": "4"])
}

@Test func namesSetOnManyItemsAreFoundSortedAndUndone() throws {
    let shelf = try stocked()
    try shelf.json("add", "book", "--title", "Amber", "--tag", "old")
    let before = try shelf.json("books", "--by", "title")
    let items = try shelf.json("edit", "1", "4", "--author", "Cy O'Orr", "--author", "ana  roe")["items"].list
    #expect(items.map { $0["authors"].strings } == [["Cy O'Orr", "ana roe"], ["Cy O'Orr", "ana roe"]])
    #expect(try shelf.titles("books", "--by", "none", "--sort", "author") == ["Tin", "Wool", "Amber", "Salt"])
    #expect(
        try shelf.titles("books", "oorr", "--by", "none") == ["Amber", "Salt"] && shelf.titles("books", "vell") == [])
    #expect(try shelf.run("add", "book", "--title", "Amber", "--author", "Ana Roe", "--author", "Cy O'Orr").status == 1)
    #expect(try shelf.json("edit", "2", "3", "--tag", "OLD,new")["items"].list[0]["tags"] == ["old", "new"])
    #expect(try shelf.run("edit", "2", "3", "--tag", "old,new").output.hasPrefix("No change"))
    #expect(try shelf.json("edit", "1", "2", "--tag", "Old")["items"].list.map { $0["tags"] } == [["Old"], ["Old"]])
    #expect(
        try shelf.json("import", shelf.scratch.write("books.csv", table.replacing("1994", with: "1995")).text).counts[0]
            == 0)
    #expect(try shelf.json("show", "1")["authors"] == ["Cy O'Orr", "ana roe"])
    for _ in 1...4 { try shelf.json("undo") }
    #expect(try shelf.json("books", "--by", "title").text == before.text && shelf.titles("books", "oorr") == [])
    #expect(try shelf.run("add", "book", "--title", "Salt", "--author", "Ana Vell").status == 1)
    #expect(try shelf.run("doctor").status == 0)
}

@Test func twoAuthorsInOneNameAreRemarkedOnAndARatingHasAFlag() throws {
    let shelf = try ShelfProgram()
    try shelf.json("add", "book", "--title", "Tin")
    #expect(try shelf.run("edit", "1", "--author", "Ana Vell & Bo Tarn").errors.contains("kept as one author"))
    #expect(try shelf.run("edit", "1", "--author", "Vell, Ana Jo").errors.isEmpty)
    #expect(try shelf.json("edit", "1", "--rating", "4")["details"]["rating"] == "4")
}
