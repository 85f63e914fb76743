import Database
import LibraryTestSupport
import Model
import Support
import TestSupport
import Testing

extension ShelfProgram {
    /// So that any new extraction would fail. Shelf trusts its own copies without reading them.
    fileprivate func spoilOwnPDFs() throws {
        for file in try folder.files.children() where file.fileExtension == "pdf" {
            try file.writeAtomically("rubbish".utf8)
        }
    }

    func alter(_ file: Path, _ script: String) throws {
        try Connection(file, access: .create, subject: testFile).execute(script: script)
    }
}

private func withIndexedBook() throws -> ShelfProgram {
    let shelf = try ShelfProgram()
    try shelf.json("import", shelf.writePDF("tides.pdf", title: "Tides", pages: ["cockles", "whelks"]).text, "--copy")
    return shelf
}

@Suite struct StoredTextTests {
    @Test(arguments: [false, true])
    func theReleasedIndexIsCarriedOver(afterNewICU: Bool) throws {
        let shelf = try ShelfProgram()
        try shelf.copyFixture("format-1/library")
        try shelf.copyReleasedIndex()
        try shelf.spoilOwnPDFs()
        if afterNewICU {
            try shelf.alter(shelf.folder.pageIndex, "UPDATE version SET text = '1, another'")
            #expect(try shelf.json("index")["pages"].int == shelf.json("stats")["pages"].int)
        }
        let hits = try shelf.json("search", "cockles")["hits"].list
        #expect(hits.count == 1 && hits.first?["snippet"].string?.contains("ockles") == true)
        #expect(try shelf.json("index")["pages"].int == 0)
    }

    @Test func withNoRoomToMoveItsTextTheReleasedIndexIsSearchedAndKept() throws {
        let shelf = try ShelfProgram()
        try shelf.copyFixture("format-1/library")
        try shelf.json("stats")
        try shelf.copyReleasedIndex()
        try shelf.spoilOwnPDFs()
        let prlimit = try #require(Environment.program(named: "prlimit"))
        func run(_ arguments: String...) throws -> ShelfProgram.Result {
            try shelf.run(["--fsize=40000", Project.executable.text, "--json"] + arguments, program: prlimit)
        }
        #expect(try run("search", "cockles").json["total"].int == 1 && run("index").status == 1)
        #expect(try !#require(run("doctor", "--fix").json["problems"].array).contains { $0["area"].string == "index" })
        #expect(try shelf.json("search", "cockles")["total"].int == 1 && shelf.json("index")["pages"].int == 0)
    }

    @Test func aDamagedReleasedIndexIsMadeAgain() throws {
        let shelf = try ShelfProgram()
        try shelf.copyFixture("format-1/library")
        try shelf.copyReleasedIndex()
        try Damage.header.apply(to: shelf.folder.pageIndex)
        try shelf.json("index")
        #expect(try shelf.json("search", "cockles")["total"].int == 1)
    }

    @Test(arguments: [Damage.header, .emptied])
    func damagedWordsAreBuiltAgainWithoutTheBooks(damage: Damage) throws {
        let shelf = try withIndexedBook()
        try shelf.spoilOwnPDFs()
        try damage.apply(to: shelf.folder.pageIndex)
        #expect(try shelf.json("index")["pages"].int == 2 && shelf.json("search", "whelks")["total"].int == 1)
    }

    @Test(arguments: Damage.allCases, [["index"], ["doctor", "--fix"]])
    func damagedTextIsExtractedAgain(damage: Damage, command: [String]) throws {
        let shelf = try withIndexedBook()
        try damage.apply(to: shelf.folder.pageText)
        #expect(try shelf.json("read", "1", "2")["pages"].each("text") == ["whelks"])
        try shelf.json(command)
        #expect(try shelf.json("search", "whelks")["hits"].each("snippet") == ["whelks"])
    }

    @Test func textFromAnOlderExtractorServesUntilItIsRefreshed() throws {
        let shelf = try withIndexedBook()
        try shelf.alter(shelf.folder.pageText, "UPDATE document SET extractor = 0; UPDATE page SET text = 'garbled'")
        try shelf.folder.pageIndex.remove()
        try shelf.json("index")
        let plain = try shelf.run("index")
        #expect(plain.status == 0 && plain.errors.contains("`index --refresh`"))
        #expect(
            try shelf.json("import", shelf.writePDF("bees.pdf", title: "Bees", pages: ["honey"]).text)["indexed"].int
                == 1)
        let search = try shelf.run("search", "garbled")
        #expect(search.output.contains("Tides") && !search.errors.contains("not yet indexed"))
        #expect(try shelf.json("read", "1", "2")["pages"].each("text") == ["garbled"])
        #expect(try shelf.json("doctor")["healthy"].bool == true && shelf.json("index")["outdated"].int == 1)

        #expect(try shelf.json("index", "--refresh")["pages"].int == 2 && shelf.json("index")["outdated"].int == 0)
        #expect(
            try shelf.json("search", "whelks")["total"].int == 1 && shelf.json("search", "garbled")["total"].int == 0)
        #expect(try shelf.json("doctor")["healthy"].bool == true)
    }

    @Test func theReaderSaysWhyItHasNoContents() throws {
        let shelf = try withIndexedBook()
        try shelf.spoilOwnPDFs()
        try shelf.alter(shelf.folder.pageText, "DROP TABLE navigation")
        let terminal = try PseudoTerminal(shelf, ["read", "1"])
        try terminal.expect("Could not read the contents: it is not a PDF")
        try terminal.type("]")
        try terminal.expect("whelks")
        try terminal.type("t")
        try terminal.expect("Could not read the contents")
        try terminal.type("q")
        #expect(terminal.finish() == .exited(0))
    }

    @Test func refreshingKeepsTheTextOfABookThatIsAway() throws {
        let shelf = try ShelfProgram()
        try shelf.importBook("Tides", pages: ["cockles"]).remove()
        try shelf.alter(shelf.folder.pageText, "UPDATE document SET extractor = 0")
        #expect(try shelf.run("index", "--refresh").errors.contains("could not be found"))
        #expect(try shelf.json("search", "cockles")["total"].int == 1)
    }

    @Test(
        arguments: [
            "CREATE TRIGGER no BEFORE INSERT ON page BEGIN SELECT RAISE(ABORT, 'refused'); END",
            "ALTER TABLE document RENAME failure TO other", "DROP TABLE store",
        ], [["index"], ["doctor", "--fix"]])
    func anErrorThatIsNoCorruptionKeepsTheText(script: String, command: [String]) throws {
        let shelf = try withIndexedBook()
        try shelf.spoilOwnPDFs()
        try shelf.json("import", shelf.writePDF("bees.pdf", title: "Bees", pages: ["honey"]).text, "--no-index")
        try shelf.alter(shelf.folder.pageText, script)
        let result = try shelf.run(command)
        #expect(script == "DROP TABLE store" || (result.output + result.errors).contains("`index --rebuild`"))
        let text = try Connection(shelf.folder.pageText, access: .create, subject: testFile)
        #expect(try text.int("SELECT count(*) FROM page WHERE text LIKE '%whelks%'") == 1)
    }

    @Test func wordsOfADocumentThatTheTextStoreLostAreNotGivenToAnother() throws {
        let shelf = try withIndexedBook()
        try shelf.json("remove", "1")
        try shelf.alter(shelf.folder.pageText, "DELETE FROM page; DELETE FROM document; DELETE FROM sqlite_sequence")
        try shelf.importBook("Bees", pages: ["honey"])
        #expect(
            try shelf.json("search", "honey")["total"].int == 1 && shelf.json("search", "cockles")["total"].int == 0)
    }
}
