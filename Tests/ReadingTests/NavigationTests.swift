import Documents
import Model
import Search
import Support
import TestSupport
import Testing

@Suite struct NavigationTests {
    @Test func anIndexedBookIsReadWithoutItsFileBeingOpened() throws {
        let shelf = try ShelfProgram.with()
        try shelf.spoil(shelf.scratch["tides.epub"])
        #expect(try shelf.json("toc", "1")["entries"].each("title") == ["Preface", "Ebb", "Slack Water", "Flood"])
        #expect(
            try shelf.json("read", "1", "1-")["pages"].each("section") == ["Preface", "Ebb", "Slack Water", "Flood"])
        #expect(try shelf.page("read", "1", "--printed", "55")["page"].int == 2)
        #expect(try shelf.page("read", "1")["margins"] == "")
    }

    @Test func textThatWasStoredWithoutNavigationGainsItAtFirstUse() throws {
        let shelf = try ShelfProgram.with()
        try shelf.alter("text.sqlite", "DROP TABLE navigation")
        #expect(try shelf.json("search", "limpets")["hits"].list.first?["section"] == .null)
        #expect(try shelf.page("read", "1", "4")["section"] == "Flood")
        try shelf.spoil(shelf.scratch["tides.epub"])
        #expect(try shelf.json("toc", "1")["entries"].list.count == 4)
    }

    @Test func aHitHasTheSectionAndPrintedPageOfItsPassage() throws {
        let shelf = try ShelfProgram.with()
        for (word, section, label) in [("whelks", "Ebb", "54"), ("limpets", "Slack Water", "55")] {
            let hits = try shelf.json("search", word)["hits"]
            #expect(hits.each("section") == [section] && hits.each("label") == [label])
        }
        #expect(try shelf.run("search", "limpets").output.contains("Tide Tables › Slack Water, p. 2 (55)"))
    }

    @Test func aPrintedPageIsFoundOrTheErrorSaysWhichThereAre() throws {
        let shelf = try ShelfProgram.with()
        #expect(try shelf.page("read", "1", "--printed", "III")["page"].int == 1)
        #expect(try shelf.run("read", "1", "--printed", "99").errors.contains("from “iii” to “55”"))
        #expect(try shelf.run("read", "1", "2", "--printed", "55").status == 2)
        let plain = try ShelfProgram.with(TestEPUB(chapters: ["<p>Salt.</p>"]))
        #expect(try plain.run("read", "1", "--printed", "1").errors.contains("does not say where printed pages begin"))
    }

    @Test func thePrintedPagesOfAPDFAreItsLabels() throws {
        let shelf = try ShelfProgram()
        try shelf.spoil(shelf.importBook("Tide Tables", pages: ["one", "two", "three"]))
        try shelf.alter("text.sqlite", "UPDATE page SET label = 'ii' WHERE label = '2'")
        #expect(try shelf.page("read", "1", "--printed", "ii")["text"] == "two")
    }

    @Test func aDocumentThatWasStoredWholeIsNotReadAgain() throws {
        let shelf = try ShelfProgram()
        let file = try shelf.writePDF("tides.pdf", title: "Tide Tables", pages: ["one"])
        try shelf.json("import", file.text, "--no-index")
        let page = Page(number: 1, label: "i", text: PageText(blocks: [PageText.Block(.paragraph, "razor clams")]))
        let text = WholeText(
            pages: [page], navigation: Navigation(outline: [OutlineEntry(title: "Sand", page: 1, depth: 0)]))
        let keep = try IndexAccess(folder: LibraryFolder(shelf.library)).keeper()
        try keep([(text, ItemFile(path: file, hash: Digest.of(file: file)))])
        #expect(try shelf.json("index")["pages"].int == 0)
        #expect(try shelf.json("search", "clams")["hits"].each("section") == ["Sand"])
    }

    @Test func aMissingFileIsNamedEvenIfItsTextIsStored() throws {
        let shelf = try ShelfProgram.with()
        try shelf.scratch["tides.epub"].remove()
        let result = try shelf.run("read", "1", "4")
        #expect(result.status == 1 && result.errors.contains("missing: \(shelf.scratch["tides.epub"])"))
    }
}
