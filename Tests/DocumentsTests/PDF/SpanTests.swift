import Documents
import Model
import Support
import TestSupport
import Testing

@Suite struct SpanTests {
    private func spans(of page: Page) -> [(text: String, style: PageText.Span.Style)] {
        page.text.blocks.flatMap { block in
            let scalars = Array(block.text.unicodeScalars)
            return block.spans.map { (String(String.UnicodeScalarView(scalars[$0.range])), $0.style) }
        }
    }

    @Test func linksLeadToBlocksAndAddresses() throws {
        var first = TestPDF.Page(lines: column(["See the tables or the site or"], font: .courier))
        // A letter is 6.6 points wide.
        first.links = [
            TestPDF.Link(x: 124...165, y: 100, to: .page(2, y: 190)),
            TestPDF.Link(x: 217...244, y: 100, to: .address("https://example.org/\u{1B}[2Jtides")),
            TestPDF.Link(x: 72...92, y: 100, to: .program("tides")),
        ]
        let bench = try Bench()
        let source = try bench.write(
            TestPDF(layout: [first, TestPDF.Page(lines: column(["Nets"]) + column(["Tables"], y: 200))]))
        let page = try bench.reader.pageWithSpans(1, of: source)
        #expect(spans(of: page).map(\.text) == ["tables", "site"])
        #expect(
            spans(of: page).map(\.style) == [.link(.page(2, block: 1)), .link(.address("https://example.org/tides"))])
        #expect(try page.text.searchable == bench.reader.page(1, of: source).text.stored)
    }

    @Test func fontsGiveEmphasisAcrossABrokenWord() throws {
        let content = """
            BT /F 11 Tf 72 700 Td (The boats lay ) Tj /B 11 Tf (still) Tj /F 11 Tf ( behind the ) Tj
            /I 11 Tf (old break-) Tj 0 -13 Td (water) Tj /F 11 Tf ( all day.) Tj ET
            """
        let bench = try Bench()
        let source = DocumentSource(try bench.scratch.write("raw.pdf", bytes: RawPDF(pages: [content]).bytes))
        let spans = spans(of: try bench.reader.pageWithSpans(1, of: source))
        #expect(spans.map(\.text) == ["old break\u{AD}water", "still"] && spans.map(\.style) == [.emphasis, .strong])
    }

    @Test(arguments: [("Nets", 2), ("2.1 Nets", 2), ("Ropes", 3), ("Sails", nil), ("Old nets", 0)] as [(String, Int?)])
    func anEntryOfTheContentsFindsItsHeading(title: String, block: Int?) {
        let text = PageText(stored: ":Old nets\n\n:Nets\n\n=2.1 Nets\n\n:Appendix B: Ropes\n\n:We mend sails\n\n~Sails")
        #expect(text.block(headed: title) == block)
    }

    @Test func anEntryOfAReferenceManualLeadsToItsDefinition() {
        let text = PageText(
            stored: "~moor   12\n\n:moor ships here\n\n:  moor   Tie a ship up\n\n|moor(ship)\n\n|hauler(Net)\n\n"
                + "|haul(Net) -> Fish\n\n|haul(Net, Depth) -> Fish")
        let entries = ["Harbour", "moor", "haul/1", "haul/2", "drift/0"].map {
            OutlineEntry(title: $0, page: 1, depth: 0)
        }
        let placed = Navigation(outline: entries).placedAtHeadings { _ in text }
        #expect(placed.outline.map(\.block) == [0, 2, 5, 6, 6])
    }

    @Test(arguments: ["Quay", "Ebb/Flood", "Ebb (tide)", "/2"])
    func proseAndTablesThatOpenWithATitleAreNoDefinition(title: String) {
        let text = PageText(stored: ":Nets\n\n:Quay (1859) wrote\n\n+Quay\t12\n\n|Quay   12\n\n:Ebb(s) and Ebb  tides")
        #expect(text.block(defining: title) == nil)
    }
}
