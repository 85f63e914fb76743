import Support
import TestSupport
import Testing

@Test(arguments: [
    ["bokos"], ["books", "--bye", "title"], ["books", "--by", "size"], ["books", "--by"], ["add"], ["add", "cake"],
    ["show"],
    ["add", "song", "--title", "x"], ["add", "book", "--title", "--tag", "x"], ["remove"], ["remove", ""],
    ["remove", "--all"],
    ["tag", "1"], ["undo", "now"], ["import", "-x"], ["--nonsense"], ["--library"], ["render", "1", "--dpi", "99999"],
    ["edit", "1"], ["import", "x", "--encoding", "klingon"], ["fav"], ["help", "cake"],
])
func wrongUsageExitsWithTwoAndOneJSONError(arguments: [String]) throws {
    let shelf = try ShelfProgram()
    let text = try shelf.run(arguments)
    #expect(text.status == 2 && text.output.isEmpty && text.errors.hasPrefix("Could not "))
    let json = try shelf.run(["--json"] + arguments)
    #expect(json.status == 2 && json.objects.count == 1 && json.json["error"].string != nil)
}

@Test func aMistypedCommandOrFlagGetsASuggestion() throws {
    let shelf = try ShelfProgram()
    #expect(
        try shelf.run("bokos").errors
            == "Could not run “bokos”: there is no such command.\nDid you mean `books`? `help all` lists them.\n")
    #expect(try shelf.run("add", "book", "--titel", "x").errors.contains("Did you mean --title?"))
    #expect(try shelf.run("add", "snog").errors.contains("Did you mean `add song`?"))
    #expect(try shelf.run("shelf", "books").errors.contains("Leave that word out"))
    #expect(try shelf.run("help", "shelf").errors.contains("`help all` lists them"))
}

@Test func lyricsAreTakenFromAFileOfAnyNameButAudioIsPointedToImport() throws {
    let shelf = try ShelfProgram()
    let add = ["add", "song", "--title", "a", "--artist", "b", "--file"]
    let audio = try shelf.run(add + [shelf.scratch.write("a.mp3", bytes: [0, 1, 2, 3, 0, 0, 0, 0xFF, 0xFE, 0]).text])
    #expect(audio.status == 1 && audio.errors.contains("`import` adds a song with its audio"))
    try shelf.json(add + [shelf.scratch.write("b.mp3", bytes: Array("harbour\u{AD}—and".utf8)).text])
    #expect(try shelf.run("search", "harbour").output.contains("—and"))
}

@Test func flagsMayStandAnywhereUntilTwoHyphens() throws {
    let shelf = try ShelfProgram()
    try shelf.json("--title", "-dash --json", "add", "--tag=a,b", "book")
    #expect(try shelf.titles("--by", "title", "books", "--", "-dash", "--json") == ["-dash --json"])
    #expect(try shelf.titles("books", "-dash").isEmpty)
    #expect(try shelf.json("show", "1")["tags"].strings == ["a", "b"])
}

@Test func aScriptRunsEveryLineAndFailsIfAnyDid() throws {
    let shelf = try ShelfProgram()
    let script =
        "\u{FEFF}# a comment\r\nadd book --title \"Don't Wait\"\r\n\nbokos\nadd song --title a --artist b --file -\nshow don't"
    let result = try shelf.run("--json", input: script)
    #expect(result.status == 1)
    #expect(result.objects.map { $0["title"].string ?? "error" } == ["Don't Wait", "error", "error", "Don't Wait"])
    #expect(try shelf.run(input: "books\nquit\nbokos\n").status == 0)
}

@Test func aClosedPipeEndsQuietly() throws {
    let shelf = try ShelfProgram()
    let feed = JSON.array((1...3000).map { ["title": JSON("A long enough title for book number \($0)")] })
    try shelf.json("import", shelf.scratch.write("feed.json", feed.text).text)
    let result = try shelf.sh(#"{ "$0" books; echo "status $?" >&2; } | head -1"#)
    #expect(result.output == "Untagged (3,000)\n" && result.errors == "status 0\n")
}

@Test func theLibraryIsChosenByFlagThenVariableThenDefault() throws {
    let shelf = try ShelfProgram()
    try shelf.json("add", "book", "--title", "Flag", "--library", shelf.scratch["a?b#c"].text)
    #expect(try shelf.titles("books").isEmpty)
    shelf.environment["SHELF_LIBRARY"] = ""
    shelf.environment["XDG_DATA_HOME"] = shelf.scratch["data"].text
    try shelf.json("books")
    #expect(shelf.scratch["data/shelf/library.sqlite"].exists && shelf.scratch["a?b#c/library.sqlite"].exists)
}

@Test func everyCommandHasHelpWithAnExample() throws {
    let shelf = try ShelfProgram()
    let names = try shelf.json("help")["commands"].each("name")
    let pages = try shelf.run(input: names.map { "\($0) --help\n" }.joined())
    #expect(pages.status == 0 && names.count > 20)
    #expect(pages.output.split(separator: "\n").count { $0.hasPrefix("Example") } == names.count)
    #expect(try shelf.run("--version").output.hasPrefix("shelf "))
}

@Test func anEmptyLibrarySaysHowToFillIt() throws {
    let result = try ShelfProgram().run("books")
    #expect(result.status == 0 && result.output.isEmpty)
    #expect(["import ~/Books", "feed", "add book"].allSatisfy(result.errors.contains))
}

@Test func escapeSequencesNeverReachTheOutput() throws {
    let shelf = try ShelfProgram()
    try shelf.json(
        "add", "song", "--title", "Red\u{1B}[31m\u{07} Sky", "--artist", "A\u{1B}]0;x\u{07}na", "--lyrics",
        "la\u{9B}2J la")
    #expect(try shelf.run("read", "1").output == "Red Sky · Ana\n\nla la\n")
    let refusal = try shelf.run("show", "\u{1B}[2Jx").errors
    #expect(refusal.contains("no item matches") && !refusal.contains("\u{1B}"))
}

@Test func theStockToolReadsTheLibrary() throws {
    let shelf = try ShelfProgram.withSampleData()
    let result = try shelf.sh(
        #"sqlite3 "$SHELF_LIBRARY/library.sqlite" 'PRAGMA integrity_check; SELECT count(*) FROM item'"#)
    #expect(result.output == "ok\n23\n")
}
