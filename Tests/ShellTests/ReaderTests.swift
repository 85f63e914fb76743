import Glibc
import Support
import TestSupport
import Testing

private func withBook() throws -> ShelfProgram {
    let shelf = try ShelfProgram()
    let pdf = TestPDF(
        title: "Tide Tables", pages: ["first cockle", "second leaf", "third cockle", "fourth leaf", "fifth leaf"],
        outline: [
            .init("Ebb", page: 1), .init("Slack", page: 2),
            .init("Flood", page: 4, children: [.init("Springs", page: 5)]),
        ])
    try shelf.json("import", shelf.scratch.write("a.pdf", bytes: pdf.bytes).text)
    return shelf
}

@Test func rowsAreSharedBetweenRunsAndMoreContinuesThem() throws {
    let shelf = try withBook()
    #expect(try shelf.run("more").status == 1 && shelf.run("read", "@1").status == 1)
    let first = try shelf.json("search", "leaf", "--limit", "2")
    #expect(first["total"].int == 3 && first["hits"].each("snippet") == ["second leaf", "fourth leaf"])
    #expect(try shelf.run("more").output.hasPrefix("@3  book  Tide Tables › Springs, p. 5"))
    #expect(try shelf.json("more")["hits"].list.isEmpty)
    #expect(try shelf.run(input: "search cockle\n").status == 0)
    #expect(try shelf.json("read", "@3")["pages"].each("text") == ["fifth leaf"])
    #expect(
        try shelf.json("fav", "@1", "@2")["items"].list.count == 1 && shelf.json("show", "@2")["favourite"].bool == true
    )
    #expect(try shelf.run("show", "@4").errors.contains("@1 to @3"))
}

@Test func aHitLeavesTheSavedPlaceAloneUntilAPageIsTurned() throws {
    let shelf = try withBook()
    try shelf.run(input: "read 1 2\nsearch fourth\nread @1\n")
    #expect(try shelf.json("show", "1")["position"].int == 2)
    #expect(try shelf.json("next")["pages"].each("text") == ["fifth leaf"])
    #expect(try shelf.json("show", "1")["position"].int == 5)
}

@Test func contentsAndBookmarksAreRows() throws {
    let shelf = try withBook()
    #expect(try shelf.json("toc", "tide")["entries"].list.last?.text == #"{"title":"Springs","page":5,"depth":1}"#)
    try #require(shelf.run(input: "toc 1\nread @3\nmark high water\nprev\nmark\nremove 1\nundo\n").status == 0)
    #expect(try shelf.json("marks")["marks"].each("note") == ["", "high water"])
    #expect(try shelf.json("read", "@2")["pages"].each("text") == ["fourth leaf"])
    #expect(try shelf.run("remove", "@1").errors.contains("`unmark`"))
    try shelf.json("unmark", "@1")
    #expect(
        try shelf.run("unmark", "@1").status == 1 && shelf.json("show", "1")["bookmarks"].each("note") == ["high water"]
    )
}

@Test func theReaderTurnsFindsJumpsMarksAndRemembers() throws {
    let shelf = try withBook()
    let terminal = try PseudoTerminal.shell(shelf)
    for (keys, shown) in [
        ("read tide\r", "Tide Tables · Ebb"), (" ", "second leaf"), ("\u{1B}[D", "first cockle"),
        ("G", "p. 5 of 5  100%"),
        ("/cock\r", "first cockle"), ("n", "third cockle"), ("t", "Springs"), ("j\r", "Tide Tables · Flood"),
        ("m", "Bookmarked page 4"),
        ("?", "table of contents"), ("x2g", "second leaf"), ("B\r", "fourth leaf"), ("q", "shelf> "),
    ] {
        try terminal.type(keys)
        try terminal.expect(shown)
    }
    #expect(try shelf.json("continue")["pages"].each("text") == ["fourth leaf"])
    #expect(try shelf.json("marks")["marks"].list.map { $0["page"].int } == [4])
}

@Test(arguments: [nil, SIGINT, SIGTERM] as [Int32?])
func theReaderSurvivesAResizeAndAlwaysRestoresTheTerminal(signal: Int32?) throws {
    let shelf = try ShelfProgram()
    try shelf.importBook("Tide Tables", pages: [String(repeating: "the harbour at low water ", count: 12)])
    let terminal = try PseudoTerminal(shelf, ["read", "1"])
    try terminal.expect("water the harbour at low water the")
    terminal.resize(columns: 26, rows: 10)
    try terminal.expect("the harbour at low water\nthe harbour at low water\n")
    if let signal { terminal.process.send(signal) } else { try terminal.type("q") }
    terminal.finish()
    #expect(
        terminal.isInNormalMode
            && String(decoding: terminal.transcript, as: UTF8.self).contains("\u{1B}[?25h\u{1B}[?1049l"))
}

@Test func picturesNeedChafaAndEverythingElseDoesNot() throws {
    let shelf = try withBook()
    let drawn = try PseudoTerminal(shelf, ["view", "1", "2"])
    #expect(try drawn.expect("page 2 of 5").count > 200 && drawn.finish() == .exited(0))
    shelf.environment["PATH"] = shelf.scratch.path.text
    #expect(try shelf.run("view", "1").errors.contains("apt install chafa"))
    let shown = try PseudoTerminal(shelf, ["show", "1"])
    #expect(try shown.expect("Added").contains("Install chafa") && shown.finish() == .exited(0))
}

@Test func openHandsTheFileToTheDesktop() throws {
    let shelf = try withBook()
    chmod(try shelf.scratch.write("bin/xdg-open", "#!/bin/sh\necho \"$1\" > \"$HOME/opened\"\n").text, 0o755)
    shelf.environment["PATH"] = shelf.scratch["bin"].text
    try shelf.json("open", "tide")
    #expect(try shelf.scratch["opened"].contents() == shelf.scratch["a.pdf"].text + "\n")
}
