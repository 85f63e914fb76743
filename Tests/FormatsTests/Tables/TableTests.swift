import Formats
import Model
import Support
import Testing

@Suite struct TableTests {
    private func items(_ text: String) throws -> [Item] {
        #expect(Format.recognise(start: Array(text.utf8), fileName: "a.csv") == .table)
        let parsed = try Format.table.read(text)
        #expect(parsed.problems.isEmpty)
        return parsed.drafts.map(\.item)
    }

    @Test(arguments: [
        "Title,Author,Tags\n\"Salt, Tin\",Ana Vell & Bo Tarn,\"sea, memoir\"",
        "\u{FEFF}sep=;\r\nTAGS;Authors;Name\r\nsea, memoir;\"Ana Vell; Bo Tarn\";Salt, Tin\r\n;;\r\n",
        "Title\n\nMy books\t\t\n\tBook title \tAuthor(s)\tGenre\n\n\tSalt, Tin\tAna Vell, Bo Tarn\tsea;memoir\t\n",
        "title,author,tags\n \"Salt, Tin\" , \"Ana Vell\nBo Tarn\",sea|memoir\ntitle,author,tags\n",
        "```csv\nTitle|Author|Tags\nSalt, Tin|Ana Vell and Bo Tarn|sea, memoir\nTotal||\n```",
    ])
    func theLayoutMakesNoDifference(text: String) throws {
        let book = Book(authors: ["Ana Vell", "Bo Tarn"])
        #expect(try items(text) == [Item(title: "Salt, Tin", content: .book(book), tags: ["sea", "memoir"])])
    }

    @Test(arguments: [
        ("Name,URL\nA,http://a.example", Kind.station), ("Title,Artist,Lyrics\nA,B,C", .song),
        ("Title,URL\nA,http://a.example/a.PDF", .book), ("Title,Channel,URL\nA,B,http://a.example", .video),
        ("Kind,Title\nBook,A", .book),
    ])
    func theColumnsDecideTheKindUnlessOneIsChosen(text: String, kind: Kind) throws {
        #expect(try items(text).map(\.kind) == [kind])
        let chosen = try Format.table.read(Array(text.utf8), from: .file("/a"), options: ParsingOptions(kind: .book))
        #expect(chosen.drafts.map(\.item.kind) == [.book])
    }

    @Test(arguments: ["date,amount\n1,2", "name,age\nAna,3", "Title,Artist\nA,B", "name,kind\nRex,dog", ""])
    func anUnrelatedTableIsPassedOverOrToldWhatIsNeeded(text: String) throws {
        #expect(Format.recognise(start: Array(text.utf8), fileName: "a.csv") == nil)
        #expect(try Format.table.read(text).problems.map { $0.message.contains("Artist and Lyrics") } == [true])
    }

    @Test func aListOfPasswordsIsNotTakenForStations() {
        let text = "name,url,username,password\nBank,https://a.example,ana,secret"
        #expect(Format.recognise(start: Array(text.utf8), fileName: "a.csv") == nil)
    }

    @Test func badRowsAreReportedWithTheirLines() throws {
        let text = "Title,Author\n\"A\nB\",x\n,y\nC,D,E\n\"Open,z\n\"Heroes\" live,w\n\"F, G\",v"
        let parsed = try Format.table.read(text)
        #expect(parsed.drafts.map(\.item.title) == ["A\nB", "\"Heroes\" live", "F, G"])
        #expect(parsed.problems.map(\.line) == [4, 5, 6])
    }

    @Test func unknownColumnsAndUnusableValuesAreNamed() throws {
        let parsed = try Format.table.read("Title,Mood,ISBN,Room,File,Rating\nA,calm,9.78E+12,4,100%25.pdf,\"4,50\"")
        #expect(parsed.notices.count == 2 && parsed.notices.first?.contains("“Mood” and “Room”") == true)
        #expect(parsed.drafts.first?.item.details == ["rating": "4.5"])
        #expect(parsed.drafts.first?.item.book?.file?.path == Path("/lists/100%25.pdf"))
    }

    @Test func aTableFromTheWebNamesNoLocalFile() throws {
        let parsed = try Format.table.read("Title,File\nA,/a.pdf\nB,file:///b.pdf", from: .web("http://a.example/t"))
        #expect(parsed.drafts.map(\.item.book) == [Book(url: "http://a.example/a.pdf")] && parsed.problems.count == 1)
    }

    @Test func calibreKeepsCommasAndAmpersandsInNames() throws {
        let text = """
            author_sort,authors,identifiers,pubdate,rating,series,series_index,size,title,uuid
            "x","Ana Vell, Bo Tarn & Salt && Tin","isbn:978-0-00-000000-2","0101-01-01T00:00:00","4.5","","1.0","9","A","u1"
            """
        let parsed = try Format.table.read(text)
        let draft = try #require(parsed.drafts.first)
        #expect(draft.item.creators == ["Ana Vell, Bo Tarn", "Salt & Tin"] && parsed.notices.isEmpty)
        #expect(draft.item.details == ["isbn": "9780000000002", "rating": "4.5"])
        #expect(draft.origin == Origin(source: "calibre", key: "u1"))
    }

    @Test func goodreadsShelvesBecomeTags() throws {
        let text = #"""
            Book Id,Title,Author,Additional Authors,ISBN,ISBN13,My Rating,Bookshelves,Exclusive Shelf
            7,"Tides (Harbour, #2)",Ana Vell,"Bo, Mira","=""0000000019""","=""""",0,"sea, read",read
            """#
        let draft = try #require(try Format.table.read(text).drafts.first)
        #expect(draft.item.title == "Tides" && draft.item.creators == ["Ana Vell", "Bo", "Mira"])
        #expect(draft.item.tags == ["sea", "read"] && draft.origin == Origin(source: "goodreads", key: "7"))
        #expect(
            draft.item.details == [
                "isbn": "0000000019", "series": "Harbour", "series_index": "2", "status": "finished",
            ])
    }

    @Test(arguments: ["4.5", "4,50", "4.5E+00", "４.５"])
    func aNumberHasOneSpelling(rating: String) throws {
        #expect(try items("Title;Author;Rating\nA;B;\(rating)").map(\.details) == [["rating": "4.5"]])
    }

    @Test func tooManyColumnsAreRefused() {
        #expect(failureKind { try Format.table.read("Title,Author\n" + String(repeating: ",", count: 1000)) } == .limit)
    }
}

@Test func anEnormousLineInALegacyEncodingIsRefusedBeforeItIsConverted() {
    let bytes = Array("title,author\n".utf8) + [UInt8](repeating: 0xE9, count: 9 << 20)
    let failure = #expect(throws: Failure.self) { try Format.table.read(bytes, from: .file("/a.csv")) }
    #expect(failure?.kind == .limit && failure?.reason.contains("8 MB") == true)
}
