import Database
import LibraryStore
import LibraryTestSupport
import Support
import TestSupport
import Testing

private let isbn: String = "9780306406157"
private let otherISBN: String = "9780140449136"

extension ShelfProgram {
    /// An EPUB or an FB2, by its name.
    @discardableResult
    fileprivate func writeBook(_ name: String, _ title: String, by author: String = "Ana Vell", isbn: String = "")
        throws -> String
    {
        guard name.hasSuffix(".fb2") else {
            let metadata: String = isbn.isEmpty ? "" : "<dc:identifier>urn:isbn:\(isbn)</dc:identifier>"
            return try writeEPUB(name, title, by: [author], metadata: metadata, chapters: ["<p>\(name)</p>"]).text
        }
        return try scratch.write(
            name,
            """
            <FictionBook><description><title-info><author><nickname>\(author)</nickname></author>
            <book-title>\(title)</book-title><lang>en</lang></title-info><publish-info><isbn>\(isbn)</isbn></publish-info>
            </description><body><section><p>\(name)</p></section></body></FictionBook>
            """
        ).text
    }

    fileprivate func writeList(_ row: String) throws -> String {
        try scratch.write("list.csv", "title,author,isbn,rating\n\(row),\(isbn),5\n").text
    }

    fileprivate func writeCalibre(_ script: String) throws {
        try Connection(scratch["in/metadata.db"], access: .create, subject: testFile).execute(
            script: """
                CREATE TABLE IF NOT EXISTS books (id INTEGER PRIMARY KEY, title, path, has_cover, timestamp, pubdate, uuid);
                CREATE TABLE IF NOT EXISTS books_authors_link (id, book, author);
                CREATE TABLE IF NOT EXISTS data (book, format, name);
                INSERT OR IGNORE INTO books VALUES (1, 'Tides', 't', 0, '', '', 'u1');
                \(script)
                """)
    }
}

@Suite struct DoubtfulMatchTests {
    @Test func calibresOtherIdentifiersAndACopiedCoverAreKept() throws {
        let shelf = try ShelfProgram()
        try shelf.scratch.write("in/t/cover.jpg", bytes: TestEPUB.picture)
        try shelf.writeBook("in/t/tides.epub", "Tides")
        try shelf.writeCalibre(
            """
            UPDATE books SET has_cover = 1;
            INSERT INTO data VALUES (1, 'EPUB', 'tides');
            CREATE TABLE identifiers (book, type, val);
            INSERT INTO identifiers VALUES (1, 'goodreads', '7'), (1, 'doi', '10.1000/182'), (1, 'amazon', 'B0');
            """)
        try shelf.json("import", shelf.scratch["in"].text, "--copy")
        try shelf.writeCalibre("UPDATE books SET title = 'Neap Tides';")
        try shelf.importFolder()
        let book = try shelf.json("show", "1")
        #expect(book["title"] == "Neap Tides" && book["details"]["doi"] == "10.1000/182")
        #expect(book["details"]["identifiers"] == "amazon:B0, goodreads:7")
        #expect(try Library(shelf.folder).item(1)?.picture.path?.parent == shelf.folder.files)
    }

    @Test func volumesThatShareAnISBNStayApart() throws {
        let shelf = try ShelfProgram()
        let files = try [("1.epub", 1), ("b.fb2", 2), ("2.epub", 2)].map {
            try shelf.writeBook($0.0, "Saga Volume \($0.1)", isbn: isbn)
        }
        try shelf.json(["import"] + files)
        #expect(try shelf.json("import", shelf.writeList("Saga Volume 2,Ana Vell")).counts == [0, 1, 0])
        #expect(try shelf.fileNames() == [["1.epub"], ["2.epub", "b.fb2"]])
        #expect(try shelf.json("show", "1")["title"] == "Saga Volume 1")
        #expect(try shelf.json("show", "2")["details"]["rating"] == "5")
    }

    @Test func anISBNThatSeveralBooksHaveNamesNone() throws {
        let shelf = try ShelfProgram()
        try shelf.writeBook("in/a.epub", "Bees", isbn: isbn)
        try shelf.writeBook("in/b.epub", "Gulls", isbn: isbn)
        try shelf.importFolder()
        #expect(try shelf.json("import", shelf.writeList("Whelks,Ana Vell")).counts == [1, 0, 0])
    }

    @Test(arguments: [false, true], ["Ana Vell", "Bo Tarn"])
    func anEntryJoinsAFileOfAnotherTitleOnlyByItsAuthorAndSaysSo(isListFirst: Bool, author: String) throws {
        let shelf = try ShelfProgram()
        let sources = try [shelf.writeBook("a.epub", "Cooking", isbn: isbn), shelf.writeList("War Stories,\(author)")]
        try shelf.json("import", sources[isListFirst ? 1 : 0])
        let notices = try shelf.json("import", sources[isListFirst ? 0 : 1])["notices"].strings
        let isJoined = author == "Ana Vell"
        #expect(try shelf.fileNames() == (isJoined ? [["a.epub"]] : [[], ["a.epub"]]))
        #expect(notices.contains { $0.contains("has the same ISBN") } == isJoined)
    }

    @Test(arguments: [[2, 0, 1], [0, 2, 1], [1, 0, 2], [0, 1, 2]])
    func anISBNBeatsATitleInAnyOrder(order: [Int]) throws {
        let shelf = try ShelfProgram()
        let files = try [("a.epub", otherISBN), ("b.epub", isbn), ("c.fb2", isbn)].map {
            try shelf.writeBook($0.0, "Poems", isbn: $0.1)
        }
        try shelf.json(["import"] + order.map { files[$0] })
        #expect(try shelf.fileNames() == [["a.epub"], ["b.epub", "c.fb2"]])
    }

    @Test func aFormatsOwnISBNIsKept() throws {
        let shelf = try ShelfProgram()
        try shelf.json(
            "import", shelf.writeBook("a.fb2", "Poems", isbn: otherISBN), shelf.writeBook("b.epub", "Poems", isbn: isbn)
        )
        let details = try shelf.json("show", "1")["details"]
        #expect(details["isbn"].string == isbn && details["other_isbns"].string == otherISBN)
    }

    @Test(arguments: ["epub", "fb2"])
    func anotherBookSavedOverOneFileIsPointedOut(format: String) throws {
        let shelf = try ShelfProgram()
        for name in ["in/a.epub", "in/a.fb2"] { try shelf.writeBook(name, "First") }
        try shelf.importFolder()
        try shelf.writeBook("in/a.\(format)", "The Second", by: "Bo Tarn")
        #expect(try shelf.importFolder()["notices"].strings.contains { $0.contains("`split 1 \(format)`") })
        #expect(try shelf.json("split", "1", format)["title"] == "The Second")
        #expect(try shelf.json("show", "1")["title"] == "First")
    }

    @Test func aFileOfAMergedRecordIsNamedWithTheBookThatHasIt() throws {
        let shelf = try ShelfProgram()
        try shelf.writeBook("in/t/a.epub", "Tides")
        let file = try shelf.writeBook("in/t/b.fb2", "Tides")
        try shelf.writeCalibre(
            """
            INSERT INTO books VALUES (2, 'Tides', 't', 0, '', '', 'u2');
            INSERT INTO data VALUES (1, 'EPUB', 'a'), (2, 'FB2', 'b');
            """)
        try shelf.importFolder()
        try shelf.writeCalibre("DELETE FROM books WHERE id = 2; UPDATE data SET book = 1;")
        #expect(try shelf.importFolder()["notices"].strings.contains { $0.contains("`remove 2`") })
        #expect(try shelf.run("edit", "1", "--add-file", file).errors.contains("`remove 2`"))
        try #require(shelf.run("remove", "2").status == 0)
        try shelf.importFolder()
        #expect(try shelf.fileNames() == [["a.epub", "b.fb2"]])
    }

    @Test func aMainFileThatWasOnlyKeptIsChosenAgain() throws {
        let shelf = try ShelfProgram()
        try shelf.scratch.write("in/t/a.txt", "cockles")
        try shelf.writeBook("in/t/a.fb2", "Tides")
        try shelf.writeCalibre("INSERT INTO data VALUES (1, 'TXT', 'a');")
        try shelf.importFolder("--no-index")
        try shelf.alter(
            "UPDATE file SET hash = NULL, page_count = NULL; UPDATE book SET has_hash = 0; DELETE FROM file_stamp")
        try shelf.writeCalibre("INSERT INTO data VALUES (1, 'FB2', 'a');")
        try shelf.importFolder()
        #expect(try shelf.formats(of: 1) == ["fb2", "txt"])
    }

    @Test func calibresOriginalsAreNoBooks() throws {
        let shelf = try ShelfProgram()
        for name in ["in/a.epub", "in/a.original_epub"] { try shelf.writeBook(name, "Tides") }
        #expect(try shelf.importFolder()["passed_over"]["original_epub"].int == 1 && shelf.fileNames() == [["a.epub"]])
    }

    @Test func anOlderExportsBookmarksFollowAFileThatWasSplitOff() throws {
        let shelf = try ShelfProgram.withTwoFormats()
        try #require(shelf.run(input: "read 1 2 --format epub\nmark screen\n").status == 0)
        let export = shelf.scratch["old.json"].text
        try shelf.json("export", "--output", export)
        try shelf.json("split", "1", "epub")
        let before = try shelf.everything()
        try shelf.json("import", export)
        let books = try JSON(parsing: shelf.everything())["items"].list
        #expect(books.map { $0["bookmarks"].each("note") } == [[], ["screen"]])
        #expect(try books.map { $0["places"] } == JSON(parsing: before)["items"].list.map { $0["places"] })
    }

    @Test(arguments: ["/book.epub", "/download"])
    func aDownloadReplacesNoFileAndLeavesTheMainOne(address: String) throws {
        let shelf = try ShelfProgram.withTwoFormats()
        let bytes = TestEPUB("Other", by: [], chapters: ["<p>whelks</p>"]).bytes
        let server = try StandInServer { _ in .bytes(bytes) }
        try shelf.json("edit", "1", "--url", server.url + address)
        try shelf.scratch["in/tides.pdf"].remove()
        #expect(try shelf.run("fetch", "1").errors.contains("--main epub") && shelf.run("read", "1").status == 1)
        #expect(try shelf.fileNames() == [["tides.pdf", "tides.epub"]] && !shelf.library.appending("files").exists)
        try shelf.scratch["in/tides.epub"].remove()
        try shelf.run("fetch", "1")
        #expect(try shelf.formats(of: 1) == ["pdf", "epub"])
        #expect(try shelf.run("read", "1", "--format", "epub").output.contains("whelks"))
    }
}
