import Glibc
import Support
import TestSupport
import Testing

private let verses: String = (1...60).map { "verse \($0) ends" }.joined(separator: "<br/>")
private let code: String = "moor " + String(repeating: "--fast ", count: 14) + "--last"

private func withEPUB() throws -> ShelfProgram {
    let shelf = try ShelfProgram()
    let book = TestEPUB(chapters: [
        """
        <h1>Ebb</h1><p>Cockles<a epub:type="noteref" href="3.xhtml#n1">1</a> and
        <a href="https://books.example/whelks">whelks</a>.</p><img src="picture.png" alt="A gull"/><p>\(verses)</p>
        """,
        """
        <h1>Flood</h1><pre>\(code)</pre><p>\(verses)</p>
        <p><span epub:type="pagebreak" title="55"/>High water.</p>
        """,
        ##"<h1>Notes</h1><p>\##(verses)</p><p id="n1">A shellfish. See <a href="2.xhtml">the flood</a>.</p>"##,
    ])
    try shelf.json("add", "book", "--file", shelf.scratch.write("a.epub", bytes: book.bytes).text)
    return shelf
}

extension PseudoTerminal {
    func converse(_ steps: KeyValuePairs<String, String>) throws {
        for (keys, shown) in steps {
            try type(keys)
            try expect(shown)
        }
    }

    /// The first line of a fresh screen.
    fileprivate func topLine() throws -> Substring {
        try converse(["?": "any key goes on"])
        try type("x")
        return try expect("\n").drop { $0 == " " }.dropLast()
    }
}

@Suite struct ReaderDialogueTests {
    @Test func theLinksOfAnIndexedPDFAreFollowed() throws {
        let shelf = try ShelfProgram()
        var first = TestPDF.Page(lines: [.init("See the tables.", y: 100, font: .courier)])
        first.links = [.init(x: 124...165, y: 100, to: .page(2, y: 190))]
        let second = TestPDF.Page(lines: [.init("Nets", y: 100), .init("High water at noon", y: 200)])
        try shelf.json("import", shelf.scratch.write("a.pdf", bytes: TestPDF(layout: [first, second]).bytes).text)
        let terminal = try PseudoTerminal(shelf, ["read", "1"])
        try terminal.expect("See the")
        try terminal.converse(["\t": "→ p. 2: High water at noon", "\r": "' goes back."])
    }

    @Test func aWordThatIsOnlyInTheMarginsIsFound() throws {
        let shelf = try ShelfProgram()
        let pages = ["cod", "ling", "hake"].map { fish in
            TestPDF.Page(lines: [
                .init("Almanac", y: 50), .init("The boats brought \(fish)", y: 100), .init("to the quay.", y: 113),
            ])
        }
        try shelf.json("import", shelf.scratch.write("a.pdf", bytes: TestPDF(layout: pages).bytes).text)
        let terminal = try PseudoTerminal(shelf, ["read", "1"])
        try terminal.expect("brought cod")
        try terminal.converse(["/almanac\r": "at the head or foot of page 2"])
    }

    @Test func unmarkingAPageCountsItsNotes() throws {
        let terminal = try PseudoTerminal(withEPUB(), ["read", "1"])
        try terminal.expect("Tide Tables · Ebb")
        try terminal.converse([
            "Mfirst\r": "Bookmarked", "jMsecond\r": "Bookmarked", "m": "Remove all 2 notes",
            "y\r": "Removed 2 bookmarks",
        ])
    }

    @Test func aComicOpensOnItsPictureAndKeepsItsPlace() throws {
        let shelf = try ShelfProgram()
        var comic = TestZip()
        comic.files = ["1.png", "2.png"].map { ($0, TestEPUB.picture) }
        try shelf.json("import", shelf.scratch.write("a.cbz", bytes: comic.bytes).text)
        let terminal = try PseudoTerminal(shelf, ["read", "1"])
        try terminal.expect("← → turn")
        try terminal.converse(["]": "← → turn", "q": "The key i shows it"])
        try terminal.type("q")
        try waitUntil { terminal.process.poll() != nil }
        #expect(try shelf.json("read", "1")["pages"].list.first?["page"].int == 2)
    }

    @Test func theStatusLineShowsANotePastItsLeadIn() throws {
        let shelf = try ShelfProgram()
        let book = TestEPUB(chapters: [
            ##"<p><a href="#n">See</a></p><p id="n">Compare Vell:</p><p>Low water.</p><p>Next</p>"##
        ])
        try shelf.json("import", shelf.scratch.write("a.epub", bytes: book.bytes).text)
        let terminal = try PseudoTerminal(shelf, ["read", "1"])
        try terminal.expect("Next")
        try terminal.converse(["\t": "→ p. 1: Compare Vell: Low water."])
    }

    @Test func linksAreFollowedAndEachJumpIsTakenBack() throws {
        let terminal = try PseudoTerminal(withEPUB(), ["read", "1"])
        try terminal.expect("Tide Tables · Ebb")
        try terminal.converse([
            "\t": "→ p. 3: A shellfish.", "\r": "' goes back.", "\t": "→ p. 2: Flood", "\r": "moor --fast",
            "'": "A shellfish", "'": "Cockles[1]", "\t": "https://books.example/whelks", "\r": "does not open it",
            "x\t": "Enter shows the picture", "\r": "any key goes back", "x": "▣ A gull", "\u{1B}[Z": "books.example",
        ])
        try terminal.type("q")
        #expect(terminal.finish() == .exited(0))
    }

    @Test func keysGoByChapterToAPrintedPageAndSideways() throws {
        let terminal = try PseudoTerminal(withEPUB(), ["read", "1"])
        try terminal.expect("Tide Tables · Ebb")
        try terminal.converse([
            "}": "↪ --fast", ">": "--fast --last", "<}": "· Notes", "}": "This is the last chapter", "{": "· Flood",
            "55p": "High water", "x": "? lists the keys", "{": "moor", "pxii\r": "No page is printed “xii”",
            "i": "No picture is on the screen",
        ])
    }

    @Test(arguments: [nil, SIGTERM, SIGHUP] as [Int32?])
    func theBookOpensAtTheSameLineAtAnotherWidth(signal: Int32?) throws {
        let shelf = try withEPUB()
        let first = try PseudoTerminal(shelf, ["read", "1"])
        try first.type(String(repeating: "j", count: 20))
        #expect(try first.topLine() == "verse 15 ends")
        if let signal { first.process.send(signal) } else { try first.type("q") }
        first.finish()
        #expect(try PseudoTerminal(shelf, ["continue"], columns: 50).topLine() == "verse 15 ends")
    }

    @Test func aBookmarkKeepsItsLine() throws {
        let terminal = try PseudoTerminal(withEPUB(), ["read", "1"])
        try terminal.type(String(repeating: "j", count: 20) + "mGB\r")
        #expect(try terminal.topLine() == "verse 15 ends")
    }

    @Test func lookingAroundAHitLeavesThePlaceAlone() throws {
        let shelf = try withEPUB()
        try shelf.json("read", "1", "1")
        for (keys, position) in [("jkkq", 1), ("[q", 2)] {
            try shelf.json("search", "shellfish")
            let terminal = try PseudoTerminal(shelf, ["read", "@1"])
            try terminal.expect("A shellfish")
            try terminal.type(keys)
            terminal.finish()
            #expect(try shelf.json("show", "1")["position"].int == position)
        }
    }

    @Test func theRealPageIsShownAndTurned() throws {
        let shelf = try ShelfProgram()
        try shelf.importBook("Tide Tables", pages: ["The boats lay still in the har-", "bour all day.", "Night fell."])
        let terminal = try PseudoTerminal(shelf, ["read", "1"])
        try terminal.expect("in the harbour all day.")
        try terminal.converse(["i": "← → turn", "]": "p. 2 of 3", "q": "Night fell."])
    }

    @Test func theWidthIsASettingAndHelpListsTheKeys() throws {
        let shelf = try withEPUB()
        #expect(try shelf.run("config", "reader-width", "5").errors.contains("from 20 to 1000"))
        try shelf.json("config", "reader-width", "40")
        try PseudoTerminal(shelf, ["read", "1"]).expect("\n" + String(repeating: " ", count: 20) + "Cockles")
        #expect(try shelf.run("help", "keys").output.contains("next and previous chapter"))
        #expect(try shelf.json("help", "keys")["keys"].each("keys").contains("Tab"))
    }
}
