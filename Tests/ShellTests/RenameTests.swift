import Support
import TestSupport
import Testing

private let table: String = """
    title,author,tags,series,year
    Salt,"Vell, Ana",js,Low Tide,1994
    Tin,Ana Vell,"javascript,js",The Low Water,2001
    Wool,Ines van der Roe,blues,Coasts,2002

    """

extension ShelfProgram {
    @discardableResult
    fileprivate func take(_ text: String) throws -> [Int] {
        try json("import", scratch.write("books.csv", text).text).counts
    }

    /// Such as `blues 1`.
    fileprivate func counts(_ listing: String, _ query: String...) throws -> [String] {
        try json([listing] + query)[listing].list.map { "\($0["name"].string ?? "") \($0["count"].int ?? 0)" }
    }

    fileprivate func renameAll() throws {
        try json("rename", "author", "vell, ana", "ana vell")
        try json("rename", "tag", "js", "javascript")
        try json("rename", "series", "low tide", "the low water")
    }
}

@Test func authorsGoBySurnameAndSeriesByTitle() throws {
    let shelf = try ShelfProgram()
    try shelf.take(table + "Yarn,Bo Tarn Jr.,,coasts,\nZinc,Zed Vell,,Coasts,\n")
    #expect(
        try shelf.counts("authors") == [
            "Ines van der Roe 1", "Bo Tarn Jr. 1", "Ana Vell 1", "Vell, Ana 1", "Zed Vell 1",
        ])
    #expect(try shelf.counts("series") == ["Coasts 3", "Low Tide 1", "The Low Water 1"])
    #expect(try shelf.counts("series", "tag:blues") == ["Coasts 1"])
}

@Test func aLaterImportOfAnOldNameLandsOnTheNewOne() throws {
    let shelf = try ShelfProgram()
    try shelf.take(table)
    try shelf.renameAll()
    #expect(try shelf.take(table) == [0, 0, 3])
    let later: String = table.replacing("1994", with: "1995") + "Yarn,\"Vell, Ana\",JS,Low Tide,\n"
    #expect(try shelf.take(later) == [1, 1, 2])
    #expect(try shelf.counts("authors") == ["Ines van der Roe 1", "Ana Vell 3"])
    #expect(try shelf.counts("tags") == ["blues 1", "javascript 3"])
    #expect(try shelf.counts("series") == ["Coasts 1", "The Low Water 3"])
    #expect(try shelf.titles("books", "javascript").count == 3 && shelf.titles("books", "js").isEmpty)
    // The source can still take back the tag that it gave.
    try shelf.take(later.replacing("JS", with: ""))
    #expect(try shelf.counts("tags") == ["blues 1", "javascript 2"])
    try shelf.json("doctor")
}

@Test func undoPartsTheNamesAndForgetsTheRenaming() throws {
    let shelf = try ShelfProgram()
    try shelf.take(table)
    let before: [[String]] = try ["authors", "tags", "series"].map { try shelf.counts($0) }
    try shelf.renameAll()
    for _ in 1...3 { try shelf.json("undo") }
    #expect(try ["authors", "tags", "series"].map { try shelf.counts($0) } == before)
    try shelf.take(table + "Yarn,\"Vell, Ana\",js,Low Tide,\n")
    #expect(try shelf.counts("tags") == ["blues 1", "javascript 1", "js 3"])
    try shelf.json("doctor")
}

@Test func renamingsChainAndTravelWithAnExport() throws {
    let shelf = try ShelfProgram()
    try shelf.take(table)
    for (old, new) in [("blues", "soul"), ("soul", "funk"), ("js", "ecma"), ("ecma", "js"), ("funk", "Funk")] {
        try shelf.json("rename", "tag", old, new)
    }
    let file: String = shelf.scratch["all.json"].text
    try shelf.json("export", "--format", "json", "--output", file)
    let other = try ShelfProgram()
    try other.json("import", file)
    try other.take("title,author,tags\nYarn,Bo Tarn,\"blues,ecma\"\nZinc,Bo Tarn,\"soul,js\"\n")
    #expect(try other.counts("tags") == ["Funk 3", "javascript 1", "js 4"])
}

@Test func anExportGivesEachRenamingOnce() throws {
    let shelf = try ShelfProgram()
    let other = try ShelfProgram()
    let file: String = shelf.scratch["all.json"].text
    func carry() throws -> Bool {
        try shelf.json("export", "--format", "json", "--output", file, "--force")
        return try other.run("import", file).output.contains("old spelling")
    }
    try shelf.take(table)
    try shelf.json("rename", "tag", "blues", "soul")
    #expect(try carry())
    try other.json("undo")
    #expect(try carry())
    // Afterwards nothing here stands in the way of that renaming.
    let script: String = "rename tag soul blues\nrename tag javascript soul\nremove tag:blues --all\n"
    try #require(other.run(input: script).status == 0)
    #expect(try !carry())
}

@Test func aSecondSpellingThatIsRewrittenIsNamed() throws {
    let shelf = try ShelfProgram()
    try shelf.take("title,author,series\nSalt,Bo Tarn,Low\nTin,Bo Tarn,Low\nWool,Bo Tarn,LOW\n")
    #expect(try shelf.run("rename", "series", "low", "Low").output == "Renamed the series “LOW” to “Low”: 3 items.\n")
    #expect(try shelf.run("rename", "series", "low", "Low").output.contains("keeps its name"))
}

@Test func aRenamedArtistAndAlbumKeepTheirSong() throws {
    let shelf = try ShelfProgram()
    let words: String = "[ar:Lanterns]\n[ti:Salt Road]\n[al:Low]\n[00:01.00]Walk on\n"
    let file: String = try shelf.scratch.write("a.lrc", words).text
    try shelf.json("import", file)
    try shelf.json("rename", "artist", "lanterns", "The Paper Lanterns")
    #expect(
        try shelf.json("rename", "album", "low", "Low Water")["items"].list.first?["details"]["album"] == "Low Water")
    #expect(try shelf.json("import", file, shelf.scratch.write("b.lrc", words).text).counts.first == 0)
    #expect(try shelf.counts("artists") == ["The Paper Lanterns 1"])
    #expect(try shelf.titles("songs", "album:water") == ["Salt Road"])
}

@Test func listsMergeAndQueriesFollowARenaming() throws {
    let shelf = try ShelfProgram()
    try shelf.take(table)
    try shelf.json("list", "add", "one", "3", "1")
    try shelf.json("list", "add", "two", "2", "1")
    try shelf.json("list", "save", "code", "tag:js,blues", "list:one")
    try shelf.json("rename", "list", "one", "two")
    try shelf.json("rename", "tag", "js", "web code")
    #expect(try shelf.json("list", "two")["items"].each("title") == ["Tin", "Salt", "Wool"])
    #expect(try shelf.json("list", "code")["query"].string == #"tag:"web code,blues" list:two"#)
    for (line, message) in [
        ("list code two", "cannot be merged"), ("tag js x", "You renamed it"), ("tag blues a,b", "comma"),
        ("tag blues ''", "from 1 to"), ("title a b", "Begin with tag"), ("author Ana Vell Bo", "in quotes"),
        ("series coast x", "Did you mean “Coasts”?"), ("tag blues", "the new one"),
    ] {
        let result = try shelf.run(["rename"] + ShellWords.split(line))
        #expect(result.status != 0 && result.errors.contains(message), "\(line): \(result.errors)")
    }
}

@Test func aBookThatHadBothSpellingsKeepsItsFirstAuthor() throws {
    let shelf = try ShelfProgram()
    try shelf.json("add", "book", "--title", "Salt", "--author", "A Vel", "--author", "Cy Orr", "--author", "Ana Vell")
    try shelf.json("add", "book", "--title", "Tin", "--author", "Bo Tarn")
    let items = try shelf.json("rename", "author", "A Vel", "Ana Vell")["items"].list
    #expect(items.map { $0["authors"] } == [["Ana Vell", "Cy Orr"]])
    #expect(try shelf.titles("books", "--by", "none", "--sort", "author") == ["Salt", "Tin"])
}

@Test func renamingTheAlbumsOfSeveralArtistsSaysHowToRenameOne() throws {
    let shelf = try ShelfProgram()
    try shelf.take("title,artist,album,lyrics\nSalt,Ana Vell,Best Of,la la\nTin,Bo Tarn,Best Of,lo lo\n")
    let line: String = #"edit album:"Best Of" artist:"Ana Vell" --all --set album=Gold"#
    let result = try shelf.run("rename", "album", "best of", "Gold")
    #expect(result.output.contains("2 items") && result.errors.contains(line), "\(result.errors)")
    #expect(try shelf.run(input: "undo\n\(line)\n").status == 0 && shelf.titles("songs", "album:gold") == ["Salt"])
    #expect(try shelf.run("rename", "album", "gold", "Lead").errors == "")
}
