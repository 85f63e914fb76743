import Documents
import Model
import Support
import TestSupport
import Testing

@Suite struct EPUBPackageTests {
    private let bench: Bench
    private let plain = TestEPUB(chapters: ["<p>One</p>", "<p>Two</p>"])

    init() throws { bench = try Bench() }

    private func facts(_ zip: TestZip) throws -> DocumentFacts { try bench.reader.facts(of: bench.write(zip)) }

    @Test func theMetadataOfEPUB3IsRead() throws {
        var book = plain
        book.metadata = """
            <dc:creator id="t">Bo Tarn</dc:creator><meta refines="#t" property="role">trl</meta>
            <dc:identifier>1234567890123</dc:identifier><dc:identifier>urn:isbn:978-0-306-40615-7</dc:identifier>
            <dc:language>de-AT</dc:language><dc:publisher>Gull</dc:publisher><dc:date>1999-04-01T00:00:00Z</dc:date>
            <dc:description>&lt;p&gt;Wet.&lt;/p&gt;&lt;p&gt;Cold.&lt;/p&gt;</dc:description>
            <dc:subject>Sea, tides</dc:subject><dc:subject>Vell, Ana -- Diaries</dc:subject>
            <meta property="belongs-to-collection" id="s">Harbours</meta><meta refines="#s" property="collection-type">series</meta>
            <meta refines="#s" property="group-position">2.2.1</meta>
            """
        let facts = try facts(book.zip)
        #expect(facts.title == "Tide Tables" && facts.authors == "Ana Vell" && !facts.isTitleFromName)
        #expect(facts.tags == ["Sea", "tides", "Vell Ana -- Diaries"])
        #expect(
            facts.details == [
                "translator": "Bo Tarn", "isbn": "9780306406157", "language": "de-AT", "publisher": "Gull",
                "published": "1999-04-01", "description": "Wet.\n\nCold.", "series": "Harbours",
                "series_index": "2.2.1",
            ])
    }

    @Test func calibresWordsForNothingAreNothing() throws {
        var book = TestEPUB("Unknown", by: ["Unknown"], chapters: ["x"])
        book.metadata = """
            <dc:date>0101-01-01T00:00:00+00:00</dc:date><dc:language>UND</dc:language>
            <meta name="calibre:series" content="Harbours"/><meta name="calibre:series_index" content="3.0"/>
            """
        let facts = try facts(book.zip)
        #expect(facts.title == "The book" && facts.isTitleFromName && facts.authors.isEmpty)
        #expect(facts.details == ["series": "Harbours", "series_index": "3"])
    }

    @Test(arguments: [
        #"<meta name="cover" content="picture"/>"#, #"<meta name="cover" content="picture.png"/>"#,
        #"<reference type="cover" href="1.xhtml"/>"#,
    ])
    func theCoverIsFoundInEveryWay(element: String) throws {
        var book = TestEPUB(chapters: [
            #"<svg xmlns:l="http://www.w3.org/1999/xlink"><image l:href="picture.png"/></svg>"#
        ])
        #expect(try !facts(book.zip).hasCover)
        book.metadata = element
        #expect(try facts(book.zip).hasCover && bench.reader.cover(of: bench.write(book.zip)) == TestEPUB.picture)
    }

    @Test(arguments: [
        ("a%20b.xhtml", "OPS/a b.xhtml"), ("100%25.xhtml", "OPS/100%25.xhtml"), ("../x/./é.xhtml", "x/e\u{301}.xhtml"),
        ("Text/ONE.xhtml", #"OPS\text\one.xhtml"#), ("/top.xhtml", "top.xhtml"),
    ])
    func aChapterIsFoundHoweverItIsNamed(address: String, name: String) throws {
        var zip = plain.zip
        zip[name] = zip["OPS/1.xhtml"]
        zip["OPS/1.xhtml"] = nil
        zip["OPS/book.opf"]?.replace("1.xhtml", with: address)
        #expect(try bench.allText(of: zip) == "One\n\nTwo")
    }

    @Test func aFileThatTheSpineRepeatsIsReadOnce() throws {
        var zip = plain.zip
        zip["OPS/book.opf"]?.replace(
            "</manifest><spine>", with: ##"<item id="r" href="1.xhtml#b"/></manifest><spine><itemref idref="r"/>"##)
        #expect(try bench.allText(of: zip) == "One\n\nTwo")
    }

    @Test func thePackageIsFoundWithoutAContainer() throws {
        var zip = plain.zip
        zip["META-INF/container.xml"] = nil
        zip.files.insert(("__MACOSX/._book.opf", [0, 5]), at: 0)
        #expect(try bench.allText(of: zip) == "One\n\nTwo")
    }

    @Test func aBookThatIsCutShortGivesWhatItHasAndSaysSo() throws {
        let bytes = plain.bytes
        let source = try bench.write(
            epubBytes: Array(bytes[..<#require(bytes.firstRange(of: "<p>Two".utf8)).lowerBound]))
        #expect(try bench.allPages(of: source).map(\.text.plain) == ["One"])
        #expect(
            try bench.reader.facts(of: source).notices == [
                "Not all of its text could be read: “2.xhtml” is missing from it."
            ])
    }

    @Test func aDamagedChapterCostsOnlyItself() throws {
        let source = try bench.write(epubBytes: plain.bytes.replacing("<p>One".utf8, with: "<p>Oxe".utf8))
        #expect(try bench.allPages(of: source).map(\.text.plain) == ["Two"])
        #expect(try bench.reader.facts(of: source).notices.first?.contains("“OPS/1.xhtml” in it is damaged") == true)
    }

    @Test func whatIsNoEPUBIsToldWhy() throws {
        var hollow = plain.zip
        hollow.files.removeAll { $0.name.hasSuffix("1.xhtml") || $0.name.hasSuffix("2.xhtml") }
        let reasons = try [[], Array("<html>".utf8), TestZip(["a.txt": "x"]).bytes, hollow.bytes].map { bytes in
            try failure { try bench.reader.facts(of: bench.write(epubBytes: bytes)) }.reason
        }
        #expect(
            reasons == [
                "it is empty", "it is not an EPUB", "it is a ZIP archive, but not an EPUB",
                "“1.xhtml” is missing from it",
            ])
    }

    @Test func limitsOfSizeAndNestingHold() throws {
        let deep = TestEPUB(chapters: ["<p>Top</p>" + String(repeating: "<div>", count: 5000) + "Lost"]).zip
        #expect(try bench.allText(of: deep) == "Top" && facts(deep).notices.first?.contains("1,000 levels") == true)
        var bytes = plain.bytes
        let entry = try #require(bytes.ranges(of: "OPS/2.xhtml".utf8).last).lowerBound
        bytes[entry - 19] = 0x7F
        let refusal = try failure { try bench.reader.facts(of: bench.write(epubBytes: bytes)) }
        #expect(refusal.kind == .limit && refusal.reason.contains("128 MB"))
    }

    @Test func onlyEncryptedChaptersAreDRM() throws {
        var zip = plain.zip
        zip["rights.xml"] = "<rights/>"
        zip["META-INF/encryption.xml"] = """
            <encryption><EncryptedData><EncryptionMethod Algorithm="http://www.w3.org/2001/04/xmlenc#aes128-cbc"/>
            <CipherData><CipherReference URI="OPS/2.xhtml"/></CipherData></EncryptedData></encryption>
            """
        #expect(try facts(zip).pageCount == 2)
        zip["OPS/2.xhtml"] = "\u{3}é\u{19}Zq"
        for without in ["rights.xml", "META-INF/encryption.xml"] {
            var protected = zip
            protected[without] = nil
            let facts = try facts(protected)
            #expect(facts.hasDRM && facts.title == "Tide Tables" && facts.pageCount == nil && !facts.isLocked)
            #expect(try failure { try bench.reader.page(1, of: bench.write(protected)) }.reason.contains("DRM"))
        }
    }
}
