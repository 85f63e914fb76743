import Support
import TestSupport
import Testing

private func stocked() throws -> ShelfProgram {
    let shelf = try ShelfProgram()
    let script = """
        add book --title Dune --author "Vell, Ana" --tag js
        add book --title "Dune Messiah" --tag js
        add song --title 1984 --artist "Bo Tarn" --lyrics "la la"
        add station --name "Night FM" --url https://radio.example/night --tag jazz
        """
    try #require(shelf.run(input: script).status == 0)
    return shelf
}

@Test func favouritesWorkOnEveryKindAndLastBetweenRuns() throws {
    let shelf = try stocked()
    #expect(try shelf.json("fav", "2", "3", "4")["items"].list.allSatisfy { $0["favourite"].bool == true })
    #expect(try shelf.json("favourites").sections.map(\.titles) == [["Dune Messiah"], ["1984"], ["Night FM"]])
    #expect(try shelf.json("books").sections.map(\.type) == ["favourites", "tag"])
    try shelf.json("unfav", "night")
    #expect(try shelf.json("favs").sections.map(\.type) == ["kind", "kind"])
}

@Test func aChangeTakesABareNumberAsAnIdAndShowTriesItAsATitle() throws {
    let shelf = try stocked()
    #expect(try shelf.json("show", "1984")["id"].int == 3)
    #expect(try shelf.run("remove", "1984").status == 1)
    #expect(try shelf.json("remove", "title:1984")["items"].each("kind") == ["song"])
}

@Test func aQueryThatMatchesSeveralNeedsAll() throws {
    let shelf = try stocked()
    let refused = try shelf.run("remove", "tag:js")
    #expect(refused.status == 1 && refused.errors.contains("--all") && refused.errors.contains("2  book  Dune Messiah"))
    #expect(try shelf.run("remove", "1", "99").status == 1)
    #expect(try shelf.json("fav", "dune")["items"].each("title") == ["Dune"])
    try shelf.json("tag", "tag:js", "--all", "--add", "javascript", "--remove", "js")
    #expect(try shelf.json("tags")["tags"].each("name") == ["javascript", "jazz"])
    #expect(try shelf.json("books", "tag:js").sections.isEmpty)
}

@Test func undoSaysWhatItTookBack() throws {
    let shelf = try stocked()
    try shelf.json("remove", "dune", "--all")
    #expect(try shelf.run("undo").output == "Undone: remove 2 books\n")
    #expect(try shelf.titles("books").count == 2)
    try shelf.json("redo")
    #expect(try shelf.titles("books").isEmpty && shelf.run("redo").status == 1)
    #expect(try shelf.json("undo", "--list")["steps"].list.count == 5)
}

@Test func aFlagReplacesItsFieldAndAnEmptyValueClearsIt() throws {
    let shelf = try stocked()
    #expect(try shelf.json("show", "1")["authors"].strings == ["Vell, Ana"])
    let book = try shelf.json("edit", "1", "--author", "A", "--author", "B", "--tag", "")
    #expect(book["authors"].strings == ["A", "B"] && book["tags"].strings.isEmpty && book["title"].string == "Dune")
    #expect(try shelf.run("edit", "1", "--title", "").status == 1)
    #expect(try shelf.run("edit", "1", "--artist", "X").errors.contains("item 1 is a book"))
    #expect(try shelf.run("edit", "4", "--url", "/dev/zero").status == 1)
}

@Test func theEditorChangesAnItemAndWhatCannotBeSavedIsKept() throws {
    let shelf = try stocked()
    shelf.environment["EDITOR"] = "sed -i -e 's/^la la/lo lo/' -e 's/^tags:/tags: a, b/'"
    let song = try shelf.json("edit", "3")
    #expect(song["lyrics"].string == "lo lo" && song["tags"].strings == ["a", "b"])
    shelf.environment["EDITOR"] = "sed -i -e 's/^lo lo/a new verse/' -e 's/^artist:.*//'"
    #expect(try shelf.run("edit", "3").errors.contains("Your text is in"))
    #expect(try shelf.library.appending("cache").children().contains { try $0.contents().contains("a new verse") })
}

@Test func lyricsComeFromAFileOrStandardInputAndAreRefusedTwice() throws {
    let shelf = try ShelfProgram()
    let file = try shelf.scratch.write(
        "song.txt", bytes: Array("[00:01.00]Caf".utf8) + [0xE9] + Array("\r\n[00:02.00]two".utf8))
    #expect(
        try shelf.json("add", "song", "--title", "One", "--artist", "Ana", "--file", file.text)["lyrics"].string
            == "Café\ntwo")
    let twice = try shelf.run("add", "song", "--title", "Two", "--artist", "Bo", "--file", "-", input: "CAFÉ two\n")
    #expect(twice.status == 1 && twice.errors.contains("song 1, “One” by Ana, already has the same lyrics"))
    #expect(try shelf.json("songs")["sections"].list[0]["items"].list[0]["lyrics"] == .null)
    let endless = try shelf.run("add", "song", "--title", "Big", "--artist", "Bo", "--file", "/dev/zero")
    #expect(endless.status == 1 && endless.errors.contains("1 MB"))
}

@Test func aSlipIsAnsweredWithWhatWouldWork() throws {
    let shelf = try stocked()
    #expect(try shelf.run(input: "shelf stats").errors.contains("begin with the command"))
    #expect(try shelf.run("edit", "3", "--file", "salt.mp3").errors.contains("`import` adds a song"))
    #expect(try shelf.run("config", "nope").errors.contains("no setting “nope”"))
    #expect(try shelf.run("unmark", "@1").errors.contains("no numbered rows have been shown"))
    #expect(try shelf.run("marks", "1").errors.contains("That book has no bookmarks."))
    #expect(try shelf.run("unmark", "@1").errors.contains("the last result has no rows"))
}

@Test func aWrongPasswordIsAskedForTwiceMoreUnlessItWasAFlag() throws {
    let shelf = try ShelfProgram()
    var pdf = TestPDF(pages: ["Salt."])
    pdf.isLocked = true
    try shelf.json("import", shelf.scratch.write("Tax.pdf", bytes: pdf.bytes).text)
    let terminal = try PseudoTerminal.shell(shelf)
    try terminal.type("read 1 1\r")
    for question in ["is locked. Password:", "That is not it. Password:", "That is not it. Password:"] {
        try terminal.expect(question)
        try terminal.type("guess\r")
    }
    let rest = try terminal.expect("shelf> ")
    #expect(rest.contains("Could not") && !rest.contains("guess"))
    #expect(try terminal.run("read 1 1 --password wrong").contains("Could not"))
}
