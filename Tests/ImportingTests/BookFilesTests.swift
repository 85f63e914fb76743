import LibraryTestSupport
import Support
import TestSupport
import Testing

@Suite struct BookFilesTests {
    @Test func filesAreAddedChosenAndRemovedAndEachChangeIsUndone() throws {
        let shelf = try ShelfProgram.withTwoFormats()
        let rtf = try shelf.scratch.write("a.rtf", "{}").text
        let other = try shelf.writeEPUB("other.epub", chapters: ["<p>whelks</p>"]).text
        try shelf.json("edit", "1", "--add-file", rtf, "--main", "EPUB")
        #expect(
            try shelf.formats(of: 1) == ["epub", "pdf", "rtf"] && shelf.json("search", "mussels")["total"].int == 1)
        #expect(try shelf.run("show", "1").output.contains("EPUB (main)  2 pp."))
        #expect(try shelf.run("edit", "1", "--add-file", other).errors.contains("has an EPUB already"))
        #expect(try shelf.run("edit", "1", "--main", "mobi").errors.contains("epub, pdf and rtf"))
        try shelf.json("edit", "1", "--remove-file", "epub")
        #expect(try shelf.importFolder()["left_removed"].int == 1 && shelf.fileNames() == [["tides.pdf", "a.rtf"]])
        try shelf.run(input: "undo\nundo\n")
        #expect(try shelf.formats(of: 1) == ["pdf", "epub"])
        try shelf.json("edit", "1", "--file", other)
        #expect(try shelf.fileNames() == [["other.epub", "tides.pdf"]])
        #expect(try shelf.run("add", "book", "--file", shelf.scratch["in/tides.pdf"].text).status == 1)
    }

    @Test func aSplitTakesThePlaceAndBookmarksAlongAndLasts() throws {
        let shelf = try ShelfProgram.withTwoFormats()
        try #require(shelf.run(input: "read 1 3\nmark here\n").status == 0)
        let before = try shelf.everything()
        let new = try shelf.json("split", "tide", "tables", "pdf")
        #expect(new["id"].int == 2 && new["title"] == "Draft Seven" && new["progress"] != .null)
        #expect(
            try shelf.json("show", "2")["bookmarks"].each("note") == ["here"]
                && shelf.json("show", "1")["bookmarks"] == [])
        try shelf.json("undo")
        #expect(try shelf.everything() == before)
        try shelf.json("redo")
        #expect(
            try shelf.json("show", "2")["position"].int == 3 && shelf.json("show", "2")["bookmarks"].list.count == 1)
        try shelf.writeEPUB("in/tides.epub", chapters: ["<p>revised</p>"])
        try shelf.importFolder()
        #expect(
            try shelf.fileNames() == [["tides.epub"], ["tides.pdf"]] && shelf.run("split", "1", "epub").status == 1)
    }

    @Test func anExportCarriesEveryFileWithItsPlaceAndBookmarks() throws {
        let shelf = try ShelfProgram.withTwoFormats()
        try #require(shelf.run(input: "read 1 3\nmark paper\nedit 1 --main epub\nread 1 2\nmark screen\n").status == 0)
        try shelf.alter("UPDATE place SET start = 4; UPDATE annotation SET start = 2")
        let export = try shelf.everything()
        let copy = shelf.scratch["copy"]
        try shelf.json("--library", copy.text, "import", shelf.scratch.write("all.json", export).text)
        #expect(try shelf.everything(in: copy) == export)
        let book = try JSON(parsing: export)["items"].list.first ?? .null
        #expect(book["places"].list.map { $0["offset"].int } == [4, 4])
        #expect(book["bookmarks"].each("format").sorted() == ["epub", "pdf"])
    }

    @Test func aChosenCoverIsCopiedAndOutlastsImports() throws {
        let shelf = try ShelfProgram()
        let feed = try shelf.scratch.write("feed.json", #"[{"title":"Tides","pdf_url":"","image_url":"a.png"}]"#)
        try shelf.json("import", feed.text)
        #expect(try shelf.run("edit", "1", "--cover", feed.text).status == 1)
        try shelf.json("edit", "1", "--cover", shelf.scratch.write("mine.png", bytes: TestEPUB.picture).text)
        try shelf.scratch.write("feed.json", #"[{"title":"Tides","pdf_url":"","image_url":"b.png"}]"#)
        try shelf.json("import", feed.text)
        #expect(try shelf.everything().contains("LIBRARY/files/\(Digest.of(TestEPUB.picture)).png"))
    }

    @Test func mainFilesAreCopiedOutAndNoOtherFileIsOverwritten() throws {
        let shelf = try ShelfProgram()
        try shelf.writeEPUB("in/a.epub", "Tides: Why?")
        try shelf.writeEPUB("in/b.epub", "Tides: Why?", chapters: ["<p>revised</p>"])
        try shelf.writeEPUB("in/c.epub", "Con", by: [])
        try shelf.importFolder("--no-index")
        try shelf.addBook("No File")
        let line = ["export", "--format", "files", "--output", shelf.scratch["out"].text]
        let names = ["Ana Vell - Tides_ Why_.epub", "Ana Vell - Tides_ Why_ [2].epub", "_Con.epub"]
        for _ in 1...2 { #expect(try shelf.json(line)["files"].strings.map { Path($0).name } == names) }
        let changed = try shelf.scratch.write("out/_Con.epub", "mine")
        #expect(try shelf.run(line).errors.contains("--force") && changed.contents() == "mine")
        try shelf.json(line + ["--force"])
        #expect(try Digest.of(file: changed) == Digest.of(file: shelf.scratch["in/c.epub"]))
    }
}
