import Support
import TestSupport
import Testing

@Suite struct EPUBImportTests {
    private let book = TestEPUB(chapters: ["<h1>Neaps</h1><p>Cockles.</p>", "<h1>Springs</h1><p>Mussels.</p>"])

    @Test func pagesThatCameWithTheFactsAreIndexedAndCountedOnce() throws {
        let shelf = try ShelfProgram()
        let file = try shelf.scratch.write("books/tides.epub", bytes: book.bytes)
        try shelf.scratch.write("books/tides copy.epub", bytes: book.bytes)
        #expect(try shelf.run("import", file.parent.text).output.contains("Indexed 2 pages"))
        #expect(try shelf.json("search", "mussels")["hits"].each("section") == ["Springs"])
        #expect(try !shelf.run("import", file.parent.text).output.contains("Indexed"))
    }

    @Test(arguments: ["--no-index", "--dry-run"])
    func noTextIsStoredUnlessItIsWanted(flag: String) throws {
        let shelf = try ShelfProgram()
        try shelf.json("import", shelf.scratch.write("tides.epub", bytes: book.bytes).text, flag)
        #expect(!shelf.library.appending("text.sqlite").exists)
    }
}
