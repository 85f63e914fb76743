import Documents
import Model
import Support
import TestSupport
import Testing

@Suite struct MOBITests {
    private func fixture(_ name: String) throws -> [UInt8] {
        try Project.root.appending("Tests/Fixtures/kindle/\(name)").read(limit: .book)
    }

    @Test func itsHeaderGivesItsFactsAndItsCover() throws {
        var mobi = TestMOBI("<p>Low water.</p><img recindex=\"00002\"><img recindex=\"00009\">")
        let texts = [
            (100, "Ana Vell"), (100, "Tom Reed"), (101, "Salt &amp; Co"), (103, "<p>Of tides.</p>"),
            (104, "978-0-00-000000-2"), (105, "Sea"), (106, "2019-03-04T00:00:00+00:00"), (524, "de-DE"),
        ]
        mobi.fields = texts.map { ($0, Array($1.utf8)) } + [(201, TestMOBI.big(0))]
        mobi.pictures = [TestEPUB.picture, TestEPUB.picture + [0]]
        let book = try WholeBook("a.azw", bytes: mobi.bytes)
        #expect(book.facts.title == "Tide Tables" && book.facts.authors == "Ana Vell; Tom Reed")
        #expect(
            book.facts.details == [
                "publisher": "Salt & Co", "description": "Of tides.", "isbn": "9780000000002",
                "published": "2019-03-04", "language": "de",
            ])
        #expect(book.facts.tags == ["Sea"] && book.facts.hasCover && book.facts.notices.isEmpty)
        #expect(try book.cover() == TestEPUB.picture)
        #expect(try book.pictures() == [TestEPUB.picture + [0], nil])
    }

    @Test(arguments: [65001, 1252])
    func anOldBookHasChaptersLinksAndTheContentsOfItsOwnPage(codePage: Int) throws {
        // A letter is two bytes in UTF-8, and must count as one in the other encoding.
        var mobi = TestMOBI(
            linking: """
                <html><head><guide><reference type="toc" filepos=@ /></guide></head><body>^<p>What is inside</p>\
                <p><a filepos=@>One</a></p><blockquote><a filepos=@>Ebb</a> tide</blockquote><p><a filepos=@>Two</a></p>\
                <mbp:pagebreak/>^<p><font size="5"><b>ONE</b></font></p><p>Caf\(codePage == 1252 ? "~" : "é")\
                <sup><a filepos=@>1</a></sup></p>^<p>It ebbs.</p>^<mbp:pagebreak/><p>Two</p>^<p>A note.</p></body></html>
                """)
        mobi.text = mobi.text.map { $0 == UInt8(ascii: "~") ? 0xE9 : $0 }
        mobi.codePage = codePage
        let book = try WholeBook("a.prc", bytes: mobi.bytes)
        #expect(book.pages.count == 3 && book.lines.suffix(5) == ["=ONE", ":Café[1]", ":It ebbs.", "=Two", ":A note."])
        #expect(book.contents == ["One", " Ebb tide", "Two"] && book.contentsTargets == ["ONE", "It ebbs.", "Two"])
        #expect(book.links.last == "[1] > A note.")
    }

    @Test(arguments: ["tides.azw3", "hybrid.mobi"])
    func aNewBookHasItsIndexLinksStylesAndPictures(name: String) throws {
        let book = try WholeBook(name, bytes: fixture(name))
        #expect(book.facts.title == "Tide Tables" && book.facts.authors == "Ana Vell" && book.facts.notices.isEmpty)
        #expect(book.contents == ["The Moon", " Springs", "Notes"])
        #expect(book.contentsTargets == ["The Moon", "Springs", "Notes"])
        #expect(book.links == ["[1] > Or a little before."] && book.texts(in: .emphasis) == ["high water"])
        #expect(book.lines.contains("#A grey chart") && book.text.contains("The café shuts"))
        #expect(try book.pictures().map { $0 != nil } == [true])
    }

    @Test func aHybridWhoseNewerHalfIsDamagedIsReadFromTheOlder() throws {
        var bytes = try fixture("hybrid.mobi")
        let boundary = try #require(bytes.firstRange(of: "BOUNDARY".utf8)).upperBound
        for index in bytes.ranges(of: "INDX".utf8) where index.lowerBound > boundary { bytes[index.lowerBound] = 0 }
        let book = try WholeBook("a.mobi", bytes: bytes)
        #expect(book.contentsTargets == ["The Moon", "Springs", "Notes"] && book.facts.notices.isEmpty)
        #expect(book.links == ["[1] > Or a little before."])
    }

    @Test func withoutItsIndexesANewBookStillHasItsText() throws {
        var bytes = try fixture("tides.azw3")
        for index in bytes.ranges(of: "INDX".utf8) { bytes[index.lowerBound] = 0 }
        let book = try WholeBook("a.azw3", bytes: bytes)
        #expect(book.text.contains("The café shuts") && book.text.hasSuffix("Or a little before."))
        #expect(book.facts.notices == ["Some of its contents, links or pictures may be missing: it is damaged."])
    }

    @Test func huffmanCodesAreUnpacked() throws {
        var mobi = TestMOBI("<p>Slack water, café.</p>")
        mobi.usesHuffman = true
        #expect(try WholeBook("a.mobi", bytes: mobi.bytes).lines == [":Slack water, café."])
    }

    @Test func aPalmDOCIsPlainText() throws {
        var mobi = TestMOBI("Chapter 1\n\nIf a < b, sail.\n")
        mobi.isPalmDOC = true
        let book = try WholeBook("a.prc", bytes: mobi.bytes)
        #expect(book.facts.title == "Tide Tables" && book.lines == ["=Chapter 1", ":If a < b, sail."])
        #expect(book.facts.notices.isEmpty)
    }

    @Test func aBookWithDRMGivesOnlyItsFacts() throws {
        var mobi = TestMOBI("scrambled")
        mobi.isEncrypted = true
        let book = try WholeBook("a.mobi", bytes: mobi.bytes)
        #expect(book.facts.hasDRM && book.facts.pageCount == nil && book.facts.title == "Tide Tables")
        #expect(try failure { try book.firstPage() }.reason.contains("DRM"))
    }

    @Test func aBookThatIsCutShortGivesItsStartAndSaysSo() throws {
        let whole = TestMOBI((1...2000).map { "<p>Wave \($0)</p>" }.joined()).bytes
        let book = try WholeBook("a.mobi", bytes: Array(whole.prefix(whole.count / 2)))
        #expect(book.lines.contains(":Wave 700") && !book.lines.contains(":Wave 1500"))
        #expect(book.facts.notices == ["Not all of its text could be read: it is cut short."])
    }

    @Test func otherKindleFormatsAreNamed() throws {
        let files: [(String, [UInt8])] = [
            ("KFX", Array("CONT\u{2}".utf8)), ("KFX", [0xEA] + "DRMION".utf8), ("Topaz", Array("TPZ0".utf8)),
            ("Print Replica", TestMOBI("%MOP" + String(repeating: "\u{1}", count: 40)).bytes),
            ("not a MOBI", Array("<html>".utf8)), ("empty", []), ("cut short", Array(TestMOBI("a").bytes.prefix(100))),
        ]
        for (name, bytes) in files {
            #expect(try failure { try WholeBook("a.azw", bytes: bytes) }.reason.contains(name))
        }
    }

    @Test func linksToNowhereAndEscapeSequencesAreLeftOut() throws {
        var mobi = TestMOBI(
            "<p><a filepos=4294967295>a</a> <a filepos=-1>b</a> <a href='kindle:pos:fid:VVVV:off:0'>c</a>\u{1B}[2J"
                + "<img recindex=0><img src='/etc/passwd'>")
        mobi.title = "Tide\u{1B}]0;x\u{7}s"
        mobi.fields = [(201, TestMOBI.big(0xFFFF_FFFF))]
        let book = try WholeBook("a.mobi", bytes: mobi.bytes)
        #expect(book.facts.title == "Tides" && book.lines.first == ":a b c" && book.links.isEmpty)
        #expect(try book.pictures() == [nil, nil] && !book.facts.hasCover)
    }
}
