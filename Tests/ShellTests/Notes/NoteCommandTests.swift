import LibraryTestSupport
import Support
import TestSupport
import Testing

private let lag = "Spring tides lag the full moon by a day and a half on this coast."
private let pages = [
    "The harbour master keeps a ledger. It shows low water at dawn.", "\(lag) Nobody knows why.",
    "Cockles are gathered when it is low water at dusk.",
]

private func annotated() throws -> ShelfProgram {
    let shelf = try ShelfProgram()
    try shelf.importBook("Tides", author: "Ana Vell", pages: pages)
    try shelf.json("highlight", "1", "--text", "cockles are gathered", "--colour", "green")
    try shelf.json("highlight", "tides", "--text", lag.uppercased(), "--note", "Ask the almanac")
    return shelf
}

extension ShelfProgram {
    fileprivate func notes(_ query: String...) throws -> [String] {
        try json(["notes"] + query)["notes"].list.map { "\($0["page"].text) \($0["text"].string ?? $0["note"].text)" }
    }
}

@Test func aHighlightHasTheContractsKeys() throws {
    let note = try #require(annotated().json("notes")["notes"].list.first)
    #expect(note["id"].int == 2 && note["item"]["title"] == "Tides" && note["page"].int == 2 && note["label"] == "2")
    #expect(note["text"].string == lag && note["note"] == "Ask the almanac" && note["colour"] == "yellow")
    #expect(note["section"] == .null && note["added"].string?.hasSuffix("Z") == true)
}

@Test func aPassageInSeveralPlacesIsListedAndNotMarked() throws {
    let shelf = try annotated()
    let refused = try shelf.run("highlight", "1", "--text", "low water")
    #expect(refused.status == 1 && refused.errors.contains("p. 1") && refused.errors.contains("low water at dusk"))
    #expect(try shelf.run("highlight", "1", "--text", "low water", "--page", "2").errors.contains("pages 1 and 3"))
    let near = try shelf.run("highlight", "1", "--text", "Spring tides lag the new moon by a day and a half")
    #expect(near.status == 1 && near.errors.contains("Page 2 has: Spring tides lag the full"))
    #expect(try shelf.run("highlight", "1", "--text", "…").status == 2)
    #expect(try shelf.run("highlight", "1", "--text", "dawn", "--colour", "pink").status == 2)
    #expect(try shelf.notes().count == 2)
    #expect(try shelf.json("highlight", "1", "--text", "low water", "--page", "3")["notes"].list[0]["page"].int == 3)
}

@Test func highlightingAgainAddsToTheNote() throws {
    let shelf = try annotated()
    let again = try shelf.json("highlight", "1", "--text", lag, "--note", "And the chart", "--color", "red")["notes"]
        .list[0]
    #expect(again["id"].int == 2 && again["note"] == "Ask the almanac\nAnd the chart" && again["colour"] == "red")
}

@Test func aNoteThatIsPartOfTheOldOneIsStillAdded() throws {
    let shelf = try annotated()
    for _ in 1...2 { try shelf.json("highlight", "1", "--text", lag, "--note", "Ask") }
    #expect(try shelf.json("notes", "--noted")["notes"].each("note") == ["Ask the almanac\nAsk"])
    #expect(try shelf.notes("--colour", "green") == ["3 Cockles are gathered"])
    #expect(try shelf.run("notes").output.contains("Cockles are gathered [green]"))
}

@Test func aNoteChangedElsewhereMeanwhileIsKeptToo() throws {
    let shelf = try annotated()
    let script = "\(Project.executable) note @1 from elsewhere >/dev/null; echo from here >\"$1\""
    shelf.environment["EDITOR"] = "sh \(try shelf.scratch.write("editor", script))"
    #expect(try shelf.json("note", "@1", "--edit")["notes"].each("note") == ["from elsewhere\nfrom here"])
}

@Test func everyListingMovesABookmarkWithItsShareOfTheBook() throws {
    let shelf = try annotated()
    try shelf.run(input: "read 1 3\nmark")
    try shelf.json("edit", "1", "--file", shelf.writePDF("long.pdf", pages: pages + pages).text)
    #expect(try shelf.json("marks")["marks"].list.map(\.["page"].int) == [5])
    #expect(
        try shelf.json("show", "1")["bookmarks"].list.map(\.["page"].int) == [5] && shelf.notes().contains("5 \"\""))
}

@Test func notesAreChosenByBookPassageOrNote() throws {
    let shelf = try annotated()
    try shelf.importBook("Ferries", pages: ["The last ferry leaves under the moon."])
    try shelf.run(input: "highlight ferries --text moon\nread 1 1\nmark the ledger\ntag 2 --add boats")
    #expect(try shelf.notes() == ["1 moon", "1 \"the ledger\"", "2 \(lag)", "3 Cockles are gathered"])
    #expect(try shelf.notes("moon") == ["1 moon", "2 \(lag)"])
    #expect(try shelf.notes("vell", "almanac") == ["2 \(lag)"])
    #expect(try shelf.notes("tides", "-moon", "-ledger") == ["3 Cockles are gathered"])
    #expect(
        try shelf.notes("tag:boats") == ["1 moon"] && shelf.notes("2") == ["1 moon"] && shelf.notes("nothing") == [])
    #expect(try shelf.json("marks")["marks"].each("note") == ["the ledger"])
    #expect(try shelf.json("show", "1")["highlights"].int == 2 && shelf.run("show", "1").output.contains("Highlights"))
}

@Test func eachChangeIsOneUndoStep() throws {
    let shelf = try annotated()
    let before = try shelf.json("notes")
    #expect(try shelf.json("note", "@1", "--colour", "blue")["notes"].list[0]["note"] == "Ask the almanac")
    #expect(try shelf.json("note", "@1", "two\nlines")["notes"].list[0]["note"] == "two\nlines")
    #expect(try shelf.json("note", "@1")["notes"].list[0]["note"] == "")
    #expect(try shelf.json("search", "almanac")["total"].int == 0)
    #expect(try shelf.notes().count == 2 && shelf.json("unmark", "@1", "@2", "@1")["notes"].list.count == 2)
    #expect(try shelf.run("note", "@1", "late").errors.contains("has been removed"))
    try shelf.run(input: "undo\nremove 1\nundo\nundo\nundo\nundo")
    #expect(try shelf.json("notes") == before && shelf.json("search", "almanac")["total"].int == 1)
}

@Test func aNoteIsWrittenInTheEditorAndIsNotLostIfTooLong() throws {
    let shelf = try annotated()
    shelf.environment["EDITOR"] = "sed -i s/almanac/pilot/"
    #expect(try shelf.json("note", "@1", "--edit")["notes"].list[0]["note"] == "Ask the pilot")
    shelf.environment["EDITOR"] = "cp \(try shelf.scratch.write("long", String(repeating: "a", count: 50_001)))"
    let refused = try shelf.run("note", "@1", "--edit")
    #expect(refused.status == 1 && refused.errors.contains("50,000") && refused.errors.contains("Your text is in"))
}

@Test func searchPutsNotesBeforePages() throws {
    let shelf = try annotated()
    let hits = try shelf.json("search", "cockles")["hits"].list
    #expect(hits.map { $0["page"].int } == [3, 3] && hits[0]["note"]["colour"] == "green" && hits[1]["note"] == .null)
    #expect(try shelf.json("search", "vell", "almanac")["hits"].list[0]["note"]["id"].int == 2)
    #expect(
        try shelf.json("read", "@1")["pages"].list[0]["page"].int == 2 && shelf.json("show", "1")["position"] == .null)
    #expect(try shelf.json("search", "asking")["near"].list[0]["note"]["id"].int == 2)
    #expect(try shelf.json("search", "almanac", "tag:none")["total"].int == 0)
    #expect(try shelf.json("search", "almanak")["corrections"].list[0]["taken"] == "almanac")
}

@Test func searchFindsABookmarksNoteWithoutCountingIt() throws {
    let shelf = try annotated()
    try shelf.run(input: "read 1 1\nmark ask about samphire")
    for words in ["samphire", "\"about samphire\""] {
        let found = try shelf.json("search", words)
        #expect(found["total"].int == 0 && found["near"].list.map { $0["note"]["note"] } == ["ask about samphire"])
        #expect(try !shelf.run("search", words).output.contains("Nothing has"))
    }
}

@Test func highlightsFollowTheirPassagesIntoANewEditionAndBack() throws {
    let shelf = try annotated()
    let path = Path(try #require(shelf.json("show", "1")["path"].string))
    try path.writeAtomically(TestPDF(title: "Tides", author: "Ana Vell", pages: ["Preface"] + pages.prefix(2)).bytes)
    let moved = ["3 \(lag)", "null Cockles are gathered"]
    #expect(try shelf.notes() == moved)
    try shelf.json("index", "--rebuild")
    #expect(try shelf.notes() == moved && shelf.run("notes").output.contains("Not found"))
    #expect(try shelf.run("read", "@2").errors.contains("was not found"))
    try shelf.json("edit", "1", "--file", shelf.writePDF("first.pdf", pages: pages).text)
    #expect(try shelf.notes() == ["2 \(lag)", "3 Cockles are gathered"])
}

@Test func highlightsAreFoundInTheBooksOtherFormats() throws {
    let shelf = try annotated()
    let epub = try shelf.scratch.write("tides.epub", bytes: TestEPUB(chapters: ["<h1>Moon</h1><p>\(lag)</p>"]).bytes)
    try shelf.json("edit", "1", "--add-file", epub.text, "--main", "epub")
    let notes = try shelf.json("notes")["notes"].list
    #expect(
        notes.map { $0["page"].int } == [1, 3] && notes.map { $0["format"] } == ["epub", "pdf"]
            && notes[0]["section"] == "Moon")
    #expect(try shelf.json("read", "@2")["format"] == "pdf")
}

@Test func notesKeepTheirPagesWhileTheFileIsAway() throws {
    let shelf = try annotated()
    try shelf.alter("DELETE FROM anchor")
    try Path(#require(shelf.json("show", "1")["path"].string)).remove()
    #expect(try shelf.notes() == ["2 \(lag)", "3 Cockles are gathered"])
}

@Test(arguments: ["pdf", "epub"])
func highlightsGoWithTheFileThatIsSplitOff(format: String) throws {
    let shelf = try ShelfProgram()
    let first = try shelf.scratch.write(
        "a.epub", bytes: TestEPUB("Ferries", chapters: ["<p>The last ferry.</p>"]).bytes)
    let text = "\(lag) Cockles are gathered at dusk."
    let bytes =
        format == "pdf"
        ? TestPDF(title: "Tides", author: "Ana Vell", pages: [text]).bytes
        : TestEPUB("Tides", chapters: ["<p>\(text)</p>"]).bytes
    let clipping =
        "Tides (Vell, Ana)\n- Your Highlight on page 80 | Location 5-6 | Added on Monday, June 5, 2023 9:04:06 PM\n\n\(lag)\n==========\n"
    for file in try [first, shelf.scratch.write("b.\(format)", bytes: bytes), shelf.scratch.write("c.txt", clipping)] {
        try shelf.json("import", file.text)
    }
    let script = "highlight 2 --text cockles\nmerge 1 2\nnotes cockles\nnote @1 edited since\nsplit 1 \(format)"
    #expect(try shelf.run(input: script).status == 0)
    #expect(try shelf.notes("1") == [] && shelf.notes("3") == ["1 \(lag)", "1 Cockles"])
    #expect(try !shelf.json("cite", "@1")["citations"].each("text").joined().contains("80"))
}

@Test func markdownSaysWhosePagesItGivesAndCanLeaveNotesRaw() throws {
    let shelf = try annotated()
    let epub = try shelf.scratch.write("tides.epub", bytes: TestEPUB(chapters: ["<p>\(lag)</p>"]).bytes)
    try shelf.json("edit", "1", "--add-file", epub.text, "--main", "epub")
    try shelf.json(
        "highlight", "1", "--format", "pdf", "--text", "knows why. Cockles", "--note", "see [[Ruskin]] **now**")
    func exported(_ flags: String...) throws -> String {
        try shelf.json(["export", "1", "--force", "--output", shelf.scratch["notes.md"].text] + flags)
        return try shelf.scratch["notes.md"].contents()
    }
    let plain = try exported()
    #expect(
        plain.contains("— p. 1 in Shelf\n") && plain.contains("— pp. 2–3 of the PDF\n") && !plain.contains("**now**"))
    #expect(try exported("--raw-notes").contains("\nsee [[Ruskin]] **now**\n"))
}

@Test func anExportHoldsEveryHighlight() throws {
    let shelf = try annotated()
    let file = shelf.scratch["all.json"].text
    try shelf.json("export", "--output", file)
    let other = try ShelfProgram()
    for _ in 1...2 { try other.json("import", file) }
    func kept(_ shelf: ShelfProgram) throws -> [[JSON]] {
        try shelf.json("notes")["notes"].list.map { note in
            ["page", "text", "note", "colour", "added"].map { note[$0] }
        }
    }
    #expect(try kept(other) == kept(shelf) && kept(other).count == 2)
}
