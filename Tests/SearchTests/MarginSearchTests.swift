import LibraryTestSupport
import Model
import Support
import TestSupport
import Testing

@Suite struct MarginSearchTests {
    private let shelf: IndexedLibrary

    init() throws {
        shelf = try IndexedLibrary()
        let texts = ["They mended the break-", "water with stones.", "The lighthouse was dark."]
        let pages = zip(41..., texts).map { number, text in
            TestPDF.Page(lines: [
                .init("lighthouse keeping", y: 50), .init(text, y: 100), .init("\(number)", x: 300, y: 750),
            ])
        }
        let file = try shelf.shelf.scratch.write("walls.pdf", bytes: TestPDF(title: "Walls", layout: pages).bytes)
        try shelf.shelf.json("import", file.text)
    }

    @Test func aPageThatMatchesOnlyInItsMarginsRanksLast() throws {
        try shelf.song("Far", "a lighthouse far away")
        let results = try shelf.results(["lighthouse"])
        #expect(results.total == 4 && results.hits.suffix(2).map(\.page) == [1, 2])
        #expect(results.hits.last?.snippet?.text == "lighthouse keeping 42")
        #expect(results.hits.first { $0.page == 3 }?.snippet?.text == "The lighthouse was dark.")
    }

    @Test func wordsMayBeDividedBetweenTextAndMargin() throws {
        #expect(try shelf.hits("keeping", "stones") == ["Walls 2"])
        #expect(try shelf.hits("keeping", "-stones") == ["Walls 1", "Walls 3"])
    }

    @Test func aBrokenWordIsJoinedPastTheMargins() throws {
        #expect(try shelf.results(["breakwater"]).hits.map(\.snippet?.text) == ["They mended the breakwater"])
        #expect(try shelf.hits("breaklighthouse").isEmpty)
    }

    @Test func marginsGoWithTheirPages() throws {
        try shelf.shelf.alter(shelf.shelf.folder.pageText, "UPDATE document SET extractor = 0")
        try shelf.shelf.json("index", "--refresh")
        #expect(try shelf.shelf.json("search", "keeping")["total"].int == 3)
        #expect(try shelf.shelf.json("doctor")["healthy"].bool == true)
    }
}
