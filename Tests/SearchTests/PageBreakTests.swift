import LibraryTestSupport
import Model
import Search
import Support
import TestSupport
import Testing

@Suite struct PageBreakTests {
    private let shelf: IndexedLibrary

    init() throws { shelf = try IndexedLibrary() }

    @Test func aPhraseIsFoundOnThePageWhereItBegins() throws {
        try shelf.shelf.importBook(
            "Log", pages: ["We rowed out past the old", "iron buoy at dawn.", "The old iron was sold."])
        for phrase in ["old iron", "past the old iron buoy at", "the old iron bu*"] {
            #expect(try shelf.hits(phrase).contains("Log 1"), "\(phrase)")
        }
        #expect(try shelf.hits("new old iron").isEmpty && shelf.hits("old iron gate").isEmpty)
        #expect(
            try shelf.hits("old iron buoy", "rowed") == ["Log 1"] && shelf.hits("old", "-old iron buoy") == ["Log 3"])
        #expect(try shelf.results(["old iron buoy"]).hits.first?.sentence?.marked == ["old iron buoy"])
    }

    @Test func itRunsPastFootnotesMarginsAndAHyphen() throws {
        let bodies = [["They mended the long", "1 With stones."], ["sea wall and the break-"], ["water in one week."]]
        let pages = zip(41..., bodies).map { number, lines in
            let body = lines.enumerated().map { TestPDF.Line($1, y: 100 + 500 * Double($0)) }
            return TestPDF.Page(lines: [.init("Harbour works", y: 50)] + body + [.init("\(number)", x: 300, y: 750)])
        }
        try shelf.shelf.json(
            "import", shelf.shelf.scratch.write("w.pdf", bytes: TestPDF(title: "Walls", layout: pages).bytes).text)
        #expect(try shelf.hits("the long sea wall") == ["Walls 1"] && shelf.hits("the breakwater in") == ["Walls 2"])
    }

    @Test func itsSnippetHasNoTraceOfAWordBrokenAtALinesEnd() throws {
        let lines = ["They mended all of the harbour and its break-", "water, and after that the long"]
        let pages = [lines, ["sea wall."]].map {
            TestPDF.Page(lines: zip(0..., $0).map { .init($1, y: 100 + 14 * Double($0)) })
        }
        try shelf.shelf.json("import", shelf.shelf.scratch.write("w.pdf", bytes: TestPDF(layout: pages).bytes).text)
        let snippets = try shelf.shelf.json("search", "\"the long sea wall\"")["hits"].each("snippet")
        #expect(snippets.map { $0.contains("breakwater, and after that the long sea wall") } == [true], "\(snippets)")
    }

    @Test func itDoesNotRunFromOneBookIntoTheNext() throws {
        try shelf.shelf.importBook("One", pages: ["ends with salt"])
        try shelf.shelf.importBook("Two", pages: ["marsh begins"])
        #expect(try shelf.hits("salt marsh").isEmpty)
    }

    @Test func itLeapsOverNoParagraphAndIntoNoHeading() throws {
        try shelf.book(
            "Log",
            [
                "<p>by the harbour</p><p>1914 was the year.</p>", "<p>Lights went out at 3</p>", "<p>1 boat sailed</p>",
                "<h1>North</h1>",
            ])
        #expect(try ["harbour lights", "3.1", "sailed north"].allSatisfy { try shelf.hits($0).isEmpty })
        #expect(try shelf.hits("at 3 1 boat") == ["Log 2"])
    }

    @Test func itRunsPastARowOfStarsOnEitherSide() throws {
        try shelf.book(
            "Log", ["<p>by the harbour</p><p>* * *</p>", "<p>Lights went out</p>", "<p>* * *</p><p>Morning came</p>"])
        #expect(try shelf.hits("the harbour lights") == ["Log 1"] && shelf.hits("went out morning") == ["Log 2"])
    }

    @Test func aWordOfChineseIsFoundAcrossABreak() throws {
        try shelf.shelf.importBook("Lamp", pages: ["请配置防", "火墙的规则"])
        #expect(try shelf.hits("防火墙") == ["Lamp 1"])
    }
}
