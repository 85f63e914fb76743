import Database
import LibraryTestSupport
import Support
import TestSupport
import Testing

@Suite struct SameBookTests {
    @Test(arguments: [[], ["--copy"]])
    func filesOfOneNameAreOneBookThatTheEPUBDescribes(flags: [String]) throws {
        let shelf = try ShelfProgram()
        try shelf.writePDF("in/tides.pdf", title: "Draft Seven", author: "Typesetter", pages: ["one"])
        try shelf.writeEPUB("in/tides.epub")
        let line = ["import", shelf.scratch["in"].text] + flags
        let reply = try shelf.json(line)
        #expect(reply.counts == [1, 0, 0] && reply["joined"].int == 1 && reply["merged"].int == 0)
        let book = try shelf.json("show", "1")
        #expect(book["title"] == "Tide Tables" && book["authors"] == ["Ana Vell"])
        #expect(book["files"].each("format") == ["pdf", "epub"])
        let again = try shelf.json(line)
        #expect(again.counts == [0, 0, 1] && again["notices"] == [])
    }

    @Test(arguments: [["a.epub", "a.pdf"], ["a.pdf", "a.epub"]])
    func aLaterFormatLeavesTheMainFileAlone(order: [String]) throws {
        let shelf = try ShelfProgram()
        try shelf.writePDF("a.pdf", title: "Draft Seven", pages: ["one"])
        try shelf.writeEPUB("a.epub")
        for name in order { try shelf.json("import", shelf.scratch[name].text) }
        #expect(try shelf.fileNames() == [order] && shelf.titles("books") == ["Tide Tables"])
        try shelf.json("undo")
        #expect(try shelf.fileNames() == [[order[0]]])
    }

    @Test func aTitleJoinsFormatsButNotEditionsTranslationsOrMereNames() throws {
        let shelf = try ShelfProgram()
        try shelf.writeEPUB("in/a/manual.es.epub", "Manual", language: "es")
        try shelf.writeEPUB("in/a/manual.x.epub", "Manual", language: "deu")
        try shelf.writePDF("in/b/manual.de.a4.pdf", title: "Manual", author: "Ana Vell", pages: ["eins"])
        try shelf.writePDF("in/b/unsure.pdf", title: "Manual", author: "Ana Vell", pages: ["un"])
        try shelf.writeEPUB("in/c/first.epub")
        try shelf.writePDF("in/c/second.pdf", title: "Tide Tables", author: "Ana Vell", pages: ["two"])
        try shelf.writeEPUB("in/d/second.epub", chapters: ["<p>revised</p>"])
        try shelf.writePDF("in/d/zz.pdf", title: "Bees", author: "Bo Tarn", pages: ["bees"])
        try shelf.writeEPUB("in/e/notes.epub", "", by: [])
        try shelf.writePDF("in/f/notes.pdf", pages: [""])
        try shelf.importFolder()
        #expect(
            try shelf.fileNames() == [
                ["manual.de.a4.pdf", "manual.x.epub"], ["manual.es.epub"], ["notes.epub"], ["notes.pdf"],
                ["second.epub"], ["second.pdf", "first.epub"], ["unsure.pdf"], ["zz.pdf"],
            ])
    }

    @Test(arguments: [["list.csv", "a.epub"], ["a.epub", "list.csv"]])
    func anISBNJoinsAFileToAListsEntry(order: [String]) throws {
        let shelf = try ShelfProgram()
        try shelf.scratch.write("list.csv", "title,author,isbn\nTides: A Guide,A. Vell,0306406152\n")
        try shelf.writeEPUB("a.epub", metadata: "<dc:identifier>urn:isbn:9780306406157</dc:identifier>")
        for name in order { try shelf.json("import", shelf.scratch[name].text) }
        #expect(try shelf.fileNames() == [["a.epub"]] && shelf.titles("books") == ["Tides: A Guide"])
    }

    @Test func aFurtherFileIsFollowedWhenItMovesOrChanges() throws {
        let shelf = try ShelfProgram.withTwoFormats()
        try shelf.scratch["in/tides.epub"].move(to: shelf.scratch["in/moved.epub"])
        #expect(try shelf.run("doctor").output.contains("The EPUB file of book 1"))
        #expect(try shelf.importFolder().counts == [0, 1, 0] && shelf.fileNames() == [["tides.pdf", "moved.epub"]])
        try shelf.writeEPUB("in/moved.epub", chapters: ["<p>only</p>"])
        try shelf.json("index")
        #expect(try shelf.json("show", "1")["files"].list.map { $0["pages"].int } == [3, 1])
    }

    private func calibre(_ formats: [String]) throws -> ShelfProgram {
        let shelf = try ShelfProgram()
        try shelf.writePDF("in/t/Tides.pdf", pages: ["one"])
        try shelf.writeEPUB("in/t/Tides.epub")
        try shelf.scratch.write("in/t/Tides.rtf", "{}")
        try Connection(shelf.scratch["in/metadata.db"], access: .create, subject: testFile).execute(
            script: """
                CREATE TABLE books (id INTEGER PRIMARY KEY, title, path, has_cover, timestamp, pubdate, uuid);
                CREATE TABLE books_authors_link (id, book, author); CREATE TABLE data (book, format, name);
                INSERT INTO books VALUES (1, 'Tides', 't', 0, '', '', 'u1');
                INSERT INTO data VALUES \(formats.map { "(1, '\($0)', 'Tides')" }.joined(separator: ","));
                """)
        try shelf.importFolder("--no-index")
        return shelf
    }

    @Test func aCalibreRecordBringsEveryFormatUnlessTheUserTookOneAway() throws {
        let shelf = try calibre(["RTF", "EPUB", "PDF"])
        #expect(try shelf.formats(of: 1) == ["pdf", "epub", "rtf"])
        try shelf.alter("DELETE FROM file WHERE role = 'other'")
        #expect(try shelf.importFolder()["joined"].int == 2 && shelf.formats(of: 1) == ["pdf", "epub", "rtf"])
        try shelf.importFolder("--copy")
        #expect(
            try shelf.library.appending("files").children().map(\.fileExtension).sorted() == ["epub", "pdf", "rtf"])
        #expect(try shelf.importFolder().counts == [0, 0, 1])
        try #require(shelf.run(input: "split 1 pdf\nedit 1 --remove-file rtf\n").status == 0)
        try shelf.importFolder()
        #expect(try shelf.formats(of: 1) == ["epub"] && shelf.formats(of: 2) == ["pdf"])
    }

    @Test(arguments: ["import ~/in", "index", "read 1"])
    func anEPUBThatWasOnlyKeptBecomesReadable(command: String) throws {
        let shelf = try calibre(["EPUB"])
        try shelf.alter(
            "UPDATE file SET hash = NULL, page_count = NULL; UPDATE book SET has_hash = 0; DELETE FROM file_stamp")
        #expect(try shelf.run(input: command).status == 0 && shelf.json("show", "1")["pages"].int == 2)
        #expect(try shelf.json("search", "mussels")["total"].int == 1 && shelf.titles("books") == ["Tides"])
    }
}
