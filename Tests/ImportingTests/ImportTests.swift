import Glibc
import Support
import TestSupport
import Testing

@Test func theSampleDataLoadsWholeAndOnlyOnce() throws {
    let shelf = try ShelfProgram()
    try shelf.json("import", Project.sampleData.text)
    #expect(try ["books", "songs", "stations"].map { try shelf.titles($0).count } == [7, 12, 5])
    #expect(
        try shelf.json("read", "skerrow", "--printed", "4")["pages"].list.first?["section"].string == "The Fourth Pint")
    #expect(try shelf.json("show", "tide tables")["pages"].int == 4)
    #expect(try shelf.json("import", Project.sampleData.text).counts == [0, 0, 24])
    try shelf.json("undo")
    #expect(try shelf.titles("songs").isEmpty)
}

@Test(.enabled(if: Project.publicFiles != nil))
func theRealFeedGivesThirtyBooksInSixtyTwoSections() throws {
    let shelf = try ShelfProgram()
    let feed = try #require(Project.publicFiles).appending("hackerbooks/books_readable.json").text
    #expect(try shelf.json("import", feed).counts == [30, 0, 0])
    #expect(try shelf.json("books").sections.count == 62)
    #expect(try shelf.json("books", "--by", "author").sections.count == 35)
    #expect(try shelf.titles("books", "tag:programming").count == 7 && shelf.titles("books", "tag:java").count == 2)
    try shelf.json("fav", "pro", "git")
    #expect(try shelf.json("import", feed).counts == [0, 0, 30])
    #expect(try shelf.json("books").sections.first?.titles == ["Pro Git"])
}

@Test func oddPathsAreImportedAndClutterIsPassedOver() throws {
    let shelf = try ShelfProgram()
    let names = [
        "A.PDF", "é f/with space.pdf", String(losslessBytes: [0xE9, 0xFF]) + ".pdf", "no-extension", "._a.pdf",
        ".hidden/a.pdf",
    ]
    for (number, name) in names.enumerated() {
        try shelf.writePDF("in/" + name, title: "Volume \(number)", pages: ["page \(number)"])
    }
    try shelf.writePDF("in/twin.pdf", title: "Volume 0", pages: ["page 0"])
    try shelf.scratch.write("in/README.md", "Notes")
    symlink(".", shelf.scratch["in/loop"].text)
    symlink("self", shelf.scratch["in/self"].text)
    let result = try shelf.run("import", shelf.scratch["in"].text, "--no-index")
    #expect(result.status == 0 && result.errors.split(separator: "\n").map { $0.contains("twin.pdf") } == [true])
    #expect(result.output == "Added 4 books. Merged 1 repeat.\nPassed over 1 file: 1 .md.\n")
    #expect(try shelf.run("read", "volume 2").output.contains("page 2"))
}

@Test func aBookFollowsItsFileAndKeepsWhatIsTheUsers() throws {
    let shelf = try ShelfProgram()
    let folder = shelf.scratch["in"].text
    let old = try shelf.writePDF("in/a.pdf", title: "Tide Tables", pages: ["one", "two"])
    try shelf.run(input: "import \(folder)\nfav 1\ntag 1 --add sea\nread 1 2\n")
    try old.move(to: shelf.scratch["in/b.pdf"])
    #expect(try shelf.run("read", "1").errors.contains("missing: \(old)"))
    try shelf.writePDF("in/a.pdf", title: "Another Book", pages: ["other"])
    #expect(try shelf.json("import", folder).counts == [1, 1, 0])
    let read = try shelf.json("read", "1")
    #expect(
        read["pages"].each("text") == ["two"] && read["item"]["favourite"].bool == true
            && read["item"]["tags"] == ["sea"])

    try shelf.writePDF("in/b.pdf", title: "Tide Tables", pages: ["one", "revised", "three"])
    #expect(try shelf.json("import", folder).counts == [0, 1, 1])
    #expect(try shelf.json("show", "1")["pages"].int == 3)
}

@Test func aBadFileIsNamedAndTheRestAreImported() throws {
    let shelf = try ShelfProgram()
    let good = try shelf.writePDF("in/good.pdf", title: "Good Book", pages: ["text"])
    try shelf.scratch.write("in/empty.pdf", "")
    try shelf.scratch.write("in/page.pdf", "<html>Not found</html>")
    try shelf.scratch.write("in/short.pdf", bytes: good.readStart(count: 60))
    try shelf.scratch.write("in/feed.json", "[{\"title\":\"One\"},\n{\"authors\":\"Ana\"},\n{\"title\":\"Two\"}]")
    let result = try shelf.run("--json", "import", shelf.scratch["in"].text, shelf.scratch["nowhere"].text)
    #expect(result.status == 1 && result.json.counts == [3, 0, 0])
    let problems = result.json["problems"]
    #expect(
        problems.each("source").map { Path($0).name } == ["empty.pdf", "feed.json", "page.pdf", "short.pdf", "nowhere"])
    #expect(problems.list[1]["line"].int == 2 && result.errors.split(separator: "\n").count == 5)
}

@Test func aNamedFileThatIsNotQuiteJSONGetsItsLine() throws {
    let shelf = try ShelfProgram()
    let result = try shelf.run("import", shelf.scratch.write("a.json", "// mine\n[{\"title\":\"One\"}]").text)
    #expect(result.status == 1 && result.errors.contains("line 1") && result.errors.contains("not valid JSON"))
}

@Test func lyricsFromAWebPageGetOrdinarySpaces() throws {
    let shelf = try ShelfProgram()
    try shelf.json("import", shelf.scratch.write("Ana - Salt.lrc", "[00:01.00]salt\u{A0}road").text)
    #expect(try shelf.json("show", "1")["lyrics"].string == "salt road")
}

@Test func aFeedEntryAndItsPDFAreOneBookWhicheverComesFirst() throws {
    for order in [["feed.json", "a.pdf"], ["a.pdf", "feed.json"]] {
        let shelf = try ShelfProgram()
        try shelf.writePDF("a.pdf", title: "Draft Seven", pages: ["text"])
        try shelf.scratch.write("feed.json", #"{"Title":"Tide Tables","tags":["sea"],"pdf_url":"a.pdf"}"#)
        for name in order + order { try shelf.json("import", shelf.scratch[name].text) }
        #expect(try shelf.json("books").sections.map(\.titles) == [["Tide Tables"]])
    }
}

@Test func aCopyOutlivesTheOriginalAndMovesWithTheLibrary() throws {
    let shelf = try ShelfProgram()
    let original = try shelf.writePDF("a.pdf", title: "Tide Tables", pages: ["kept"])
    #expect(try shelf.json("import", original.text, "--copy", "--dry-run").counts == [1, 0, 0])
    #expect(try shelf.titles("books").isEmpty && !shelf.library.appending("files").exists)
    try shelf.json("import", original.text, "--copy")
    #expect(try shelf.json("import", original.text).counts == [0, 0, 1])
    try original.remove()
    try shelf.library.move(to: shelf.scratch["moved"])
    #expect(try shelf.json("read", "1", "--library", shelf.scratch["moved"].text)["pages"].each("text") == ["kept"])
}

@Test func aMovedFolderFindsItsEditedSongsAndStations() throws {
    let shelf = try ShelfProgram()
    try shelf.scratch.write("old/Ana - Salt.lrc", "[00:01.00]salt")
    try shelf.scratch.write("old/radio.m3u", "#EXTINF:-1,Night\nhttp://radio.example/a\n")
    try #require(
        shelf.run(input: "import ~/old\nedit salt --lyrics tin\nedit night --url http://radio.example/b\n").status == 0)
    try shelf.scratch["old"].move(to: shelf.scratch["new"])
    #expect(try shelf.json("import", shelf.scratch["new"].text).counts == [0, 0, 2])
}

@Test func notesWithATableInThemArePassedOver() throws {
    let shelf = try ShelfProgram()
    try shelf.scratch.write("in/README.md", "# Notes\n\n| Title | Author |\n|---|---|\n| Dune | Ana Vell |\n")
    #expect(try shelf.json("import", shelf.scratch["in"].text).counts == [0, 0, 0])
}

@Test func aBookAddedByHandIsIndexedAtOnce() throws {
    let shelf = try ShelfProgram()
    try shelf.json(
        "add", "book", "--file", shelf.writePDF("a.pdf", pages: ["cockles"]).text, "--author", "Vell, Ana", "--author",
        "Bo")
    #expect(
        try shelf.json("search", "cockles")["total"].int == 1 && shelf.run("books").output.contains("Vell, Ana; Bo"))
    try shelf.json("edit", "1", "--file", shelf.writePDF("b.pdf", pages: ["mussels"]).text)
    #expect(try shelf.json("search", "mussels")["total"].int == 1)
}

@Test func theSampleBookInTwoColumnsReadsInWholeParagraphs() throws {
    let text = try ShelfProgram.withSampleData().run("read", "puddles", "2-").output
    #expect(
        [
            "A puddle is a map of a mistake.", "Any puddle that lasts a week has tenants",
            "without getting off your knees.",
        ].allSatisfy(text.contains))
}
