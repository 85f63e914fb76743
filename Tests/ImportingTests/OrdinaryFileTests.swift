import Support
import TestSupport
import Testing

/// Files that look like what a reader tidies away, and are not.
@Suite struct OrdinaryFileTests {
    private func firstItem(_ name: String, _ text: String) throws -> JSON {
        let shelf = try ShelfProgram()
        try shelf.json("import", shelf.scratch.write(name, text).text)
        return try shelf.json("show", "1")
    }

    @Test func bandsThatBeginWithANumberKeepIt() throws {
        let shelf = try ShelfProgram()
        let bands = ["2 Gulls", "3 Nets Down", "4 Tides", "070 Quay", "54-40", "311", "Ana Vell"]
        for band in bands { try shelf.scratch.write("in/\(band) - 22 - Live.txt", "words of \(band)") }
        try shelf.json("import", shelf.scratch["in"].text)
        #expect(try Set(shelf.json("artists")["artists"].each("name")) == Set(bands))
        #expect(try Set(shelf.titles("songs")) == ["22 - Live"])
    }

    @Test(arguments: [
        "see <Brown 1999> for more", "close with </div>", "<canvas>, <script>x</script> and List<String>",
    ])
    func angleBracketsInANoteAreText(note: String) throws {
        let book = try firstItem("a.csv", "title,author,description\nTides,Ana,\"\(note)\"\n")
        #expect(book["details"].stringMap.values.contains(note))
    }

    @Test(arguments: [
        ("[00:01.00]a\n[ana: second voice]", "a\n[ana: second voice]"), ("[00:02.00]D: is for dog", "D: is for dog"),
        ("paid <1,000> for it", "paid <1,000> for it"), ("[00:07.00][la: la la] two", "[la: la la] two"),
    ])
    func lyricsInACellLoseNoWords(cell: String, lyrics: String) throws {
        #expect(try firstItem("a.csv", "title,artist,lyrics\nRope,Ana,\"\(cell)\"\n")["lyrics"].string == lyrics)
    }

    @Test(arguments: [
        ("Vell, Tarn, Roe, Olander", 4), ("Vell, Tarn, Ana Roe", 3), ("Ana Vell, BO TARN", 2),
        ("Ana Vell and Son Bo-mi", 2),
        ("Vell, Anna, Tarn, Peter", 2),
    ])
    func authorsStayApart(cell: String, count: Int) throws {
        #expect(try firstItem("a.csv", "title,author\nTides,\"\(cell)\"\n")["authors"].list.count == count)
    }

    @Test(arguments: [
        #"tvg-name = "A, B""#, #"tvg.id="a,b" group-title="News""#, #"tvg-name="Radio "Z", Live" group-title="G""#,
    ])
    func aCommaInAnAttributeDoesNotBeginTheName(attributes: String) throws {
        let list = "#EXTM3U\n#EXTINF:-1 \(attributes),Gull FM\nhttp://a.example/g\n"
        #expect(try firstItem("a.m3u", list)["title"].string == "Gull FM")
    }

    @Test func aBookWithANumberForATitleIsNoTotal() throws {
        #expect(try firstItem("a.csv", "title,author\n1984,Total\n")["title"].string == "1984")
    }
}
