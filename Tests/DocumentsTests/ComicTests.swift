import Documents
import Model
import Support
import TestSupport
import Testing

@Suite struct ComicTests {
    private let bench: Bench

    init() throws { bench = try Bench() }

    private func comic(_ files: [(name: String, bytes: [UInt8])], information: String? = nil) throws -> DocumentSource {
        var zip = TestZip()
        zip.files = files
        if let information { zip["ComicInfo.xml"] = "<ComicInfo>\(information)</ComicInfo>" }
        return DocumentSource(try bench.scratch.write("night-ferry.cbz", bytes: zip.bytes))
    }

    /// A GIF whose only pixel lies on a screen of that size.
    private func gif(width: Int, height: Int = 1) -> [UInt8] {
        let screen: [UInt8] = [width, height].flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] }
        let rest: [UInt8] = [
            0x80, 0, 0, 0, 0, 0, 255, 255, 255, 0x2C, 0, 0, 0, 0, 1, 0, 1, 0, 0, 2, 2, 0x44, 1, 0, 0x3B,
        ]
        return Array("GIF89a".utf8) + screen + rest
    }

    private func draw(_ page: Int, of source: DocumentSource) throws -> PictureSize {
        try bench.reader.render(page: page, of: source, dpi: 150, to: bench.scratch["page.png"])
    }

    @Test func pagesComeInTheNaturalOrderOfTheirNames() throws {
        let names = [
            "Part 10/1.gif", "Part 2/p10.gif", "Part 9/1.gif", "__MACOSX/._p1.gif", "notes.txt", "Part 2/P9.GIF",
        ]
        let source = try comic(names.map { ($0, $0.hasSuffix("GIF") ? gif(width: 1) : []) } + [("logo.svg", [])])
        let facts = try bench.reader.facts(of: source)
        #expect(facts.pageCount == 4 && facts.isTitleFromName)
        #expect(try draw(1, of: source).width == 1)
        let outline = try bench.reader.navigation(of: source).outline
        #expect(outline.map(\.title) == ["Part 2", "Part 9", "Part 10"] && outline.map(\.page) == [1, 3, 4])
    }

    @Test(arguments: ["png", "jpeg"])
    func aPageIsDrawnPixelForPixelOrScaled(format: String) throws {
        let source = try comic([("1.jpg", TestScan.picture(of: [TestPDF.Line("Ferry", y: 72)], as: ["-" + format]))])
        #expect(try draw(1, of: source).width == 1696)
        #expect(try bench.reader.render(page: 1, of: source, width: 424, to: bench.scratch["small.png"]).height == 150)
    }

    @Test func comicInfoGivesTheFactsAndTheContents() throws {
        let source = try comic(
            [("1.gif", gif(width: 1)), ("2.gif", gif(width: 1))],
            information: """
                <Series>Night Ferry</Series><Number>3</Number><Writer>Ana Vell, Bo Tarn</Writer><Year>1988</Year>
                <Month>4</Month><Day>-1</Day><Genre>Sea, Mystery</Genre>
                <Pages><Page Image="1" Bookmark="Fog"/><Page Image="9223372036854775807" Bookmark="Lost"/></Pages>
                """)
        let facts = try bench.reader.facts(of: source)
        #expect(facts.title == "Night Ferry #3" && facts.authors == "Ana Vell; Bo Tarn")
        #expect(facts.details["published"] == "1988-04" && facts.tags == ["Sea", "Mystery"])
        #expect(try bench.reader.navigation(of: source).outline == [OutlineEntry(title: "Fog", page: 2, depth: 0)])
    }

    @Test func aBadPictureCostsOnlyItsOwnPage() throws {
        let source = try comic([
            ("1.gif", gif(width: 60_000, height: 60_000)), ("2.png", Array("<svg><image href='a.png'/></svg>".utf8)),
            ("3.jpg", [0xFF, 0xD8, 0xFF]), ("4.gif", gif(width: 1)),
        ])
        #expect(try failure { try draw(1, of: source) }.kind == .limit)
        #expect(try failure { try draw(2, of: source) }.reason.contains("not a JPEG"))
        #expect(try failure { try draw(3, of: source) }.reason.contains("damaged"))
        #expect(try draw(4, of: source).width == 1)
    }

    @Test func neitherAPictureNorItsDrawingHasOver64Megapixels() throws {
        let source = try comic([("1.gif", gif(width: 8001, height: 8000)), ("2.gif", gif(width: 1))])
        #expect(try failure { try draw(1, of: source) }.reason.contains("more than 64 megapixels"))
        let refusal = try failure {
            try bench.reader.render(page: 2, of: source, width: 8001, to: bench.scratch["a.png"])
        }
        #expect(refusal.reason.contains("64 megapixels") && refusal.remedy == "Give a width from 1 to 8000.")
    }

    @Test func noSmallPictureIsMadeOfAVastGIF() throws {
        let file: Path = try bench.scratch.write("a.gif", bytes: gif(width: 8001, height: 8000))
        #expect(try failure { try bench.reader.thumbnail(of: file, width: 160) }.reason.contains("64 megapixels"))
    }

    @Test func anArchiveWithoutPicturesIsNoComic() throws {
        let source = try comic([("notes.txt", [])])
        #expect(try failure { try bench.reader.facts(of: source) }.reason == "it holds no pictures")
    }

    @Test(.enabled(if: Project.publicFiles != nil)) func aRealFileGivesItsKnownValues() throws {
        let source = DocumentSource(try #require(Project.publicFiles).appending("ebooks/captain-science.cbz"))
        let facts = try bench.reader.facts(of: source)
        #expect(facts.title == "The Beginning; The End" && facts.authors == "Joe Orlando" && facts.pageCount == 5)
        #expect(["language", "series", "series_index"].map { facts.details[$0] } == ["en", "Captain Science", "1"])
        #expect(try bench.reader.page(5, of: source).text.isEmpty && draw(5, of: source).width > 1)
    }
}
