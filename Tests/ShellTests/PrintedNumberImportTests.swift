import Support
import TestSupport
import Testing

@Suite struct PrintedNumberImportTests {
    private static let imprint: String = "Copyright 2011 Ana Vell\nISBN 978-0-306-40615-7\nDOI: 10.5555/tides"

    private let shelf: ShelfProgram

    init() throws { shelf = try ShelfProgram() }

    private func epub(_ title: String, _ text: String, metadata: String = "") throws -> Path {
        var book = TestEPUB(title, chapters: [text.split(separator: "\n").map { "<p>\($0)</p>" }.joined()])
        book.metadata += metadata
        return try shelf.scratch.write("other/\(title).epub", bytes: book.bytes)
    }

    @Test func everyFormatGivesThem() throws {
        try shelf.importBook("One", pages: ["One", Self.imprint])
        try shelf.json("import", epub("Two", Self.imprint).text)
        try shelf.json("import", "--documents", shelf.scratch.write("three.txt", Self.imprint).text)
        for id in ["1", "2", "3"] {
            let details = try shelf.json("show", id)["details"]
            #expect(details["isbn"] == "9780306406157" && details["doi"] == "10.5555/tides")
        }
    }

    @Test func theFilesOwnDescriptionComesFirst() throws {
        let metadata = "<dc:identifier>urn:isbn:9780140449136</dc:identifier>"
        try shelf.json("import", epub("Two", Self.imprint, metadata: metadata).text)
        #expect(try shelf.json("show", "1")["details"]["isbn"] == "9780140449136")
    }

    @Test(arguments: [false, true]) func anotherNumberSplitsNoBook(isReversed: Bool) throws {
        let paths = [
            try shelf.writePDF("a.pdf", title: "Tides", author: "Ana Vell", pages: [Self.imprint]),
            try epub("Tides", "Copyright 2011\nISBN 9781861972712\nDOI: 10.5555/other"),
            try shelf.scratch.write("list.csv", "Title,Author,ISBN\nTides,Ana Vell,9780140449136\n"),
        ]
        for path in (isReversed ? paths.reversed() : paths) + paths { try shelf.json("import", path.text) }
        #expect(try shelf.titles("books") == ["Tides"])
        #expect(try shelf.run("show", "2").status == 1)
    }

    @Test(arguments: [false, true]) func theSameNumberJoinsNoOtherTitle(isReversed: Bool) throws {
        let paths = [
            try shelf.writePDF("a.pdf", title: "Sample Chapter", pages: [Self.imprint]),
            try epub("Tides", "Text", metadata: "<dc:identifier>urn:isbn:9780306406157</dc:identifier>"),
        ]
        for path in isReversed ? paths.reversed() : paths { try shelf.json("import", path.text) }
        #expect(try shelf.titles("books").sorted() == ["Sample Chapter", "Tides"])
    }

    @Test func aSequelThatAdvertisesTheFirstBookStaysApart() throws {
        try shelf.importBook("Tides", author: "Ana Vell", pages: [Self.imprint])
        try shelf.json("import", epub("Children of Tides", "Read the first book!\nISBN 978-0-306-40615-7").text)
        #expect(try shelf.titles("books").sorted() == ["Children of Tides", "Tides"])
    }

    @Test func aFileWithoutATitleJoinsTheBookThatLacksOne() throws {
        try shelf.json("import", shelf.scratch.write("list.csv", "Title,Author,ISBN\nTides,Ana Vell,0306406152\n").text)
        try shelf.json("import", shelf.writePDF("scan0001.pdf", pages: ["", Self.imprint]).text)
        #expect(try shelf.titles("books") == ["Tides"] && shelf.titles("books", "has:file") == ["Tides"])
    }

    @Test func theSameNumberJoinsALikeTitle() throws {
        try shelf.importBook("Tides", pages: [Self.imprint])
        let list = try shelf.scratch.write("list.csv", "Title,Author,ISBN\nTides: A Guide,Ana Vell,0306406152\n")
        #expect(try shelf.json("import", list.text).counts == [0, 1, 0])
    }
}
