import Model
import Support
import TestSupport
import Testing

@testable import Documents

@Suite struct BookLimitTests {
    private let source: DocumentSource = DocumentSource(Path("/books/tides.epub"))

    private func bytes(of body: String, in name: String) -> [UInt8] {
        switch name {
        case "a.epub": TestEPUB(chapters: [body]).bytes
        case "a.fb2": Array("<FictionBook><body>\(body)</body></FictionBook>".utf8)
        default: Array(body.utf8)
        }
    }

    @Test(arguments: [("a.epub", "<p>"), ("a.html", "<br>"), ("a.fb2", "<v>")])
    func tooManyParagraphsAreRefused(name: String, tag: String) throws {
        let book: [UInt8] = bytes(of: String(repeating: tag, count: 2_000_001), in: name)
        let refusal = try failure { try WholeBook(name, bytes: book) }
        #expect(refusal.kind == .limit && refusal.reason.contains("more than 2,000,000 paragraphs"))
    }

    @Test func paragraphsAddUpOverChapters() throws {
        var tally = FlowTally(of: source)
        let block = PageText.Block(.paragraph, "Salt.")
        let half = FlowPart(blocks: Array(repeating: block, count: 1_000_000))
        try tally.count(half)
        try tally.count(half)
        try tally.count(markup: Array("<pre><b>a</b><var>b</var></pre>".utf8))
        #expect(try failure { try tally.count(markup: Array("<P class='a'>b".utf8)) }.kind == .limit)
        #expect(try failure { try tally.count(FlowPart(blocks: [block])) }.kind == .limit)
    }

    @Test func tagsAddUpOverChapters() throws {
        var tally = FlowTally(of: source)
        let chapter: [UInt8] = Array(repeating: UInt8(ascii: "<"), count: 2_000_000)
        for _ in 1...6 { try tally.count(markup: chapter) }
        #expect(try failure { try tally.count(markup: Array("<i>".utf8)) }.reason.contains("12,000,000 tags"))
    }

    @Test func aBuilderKeepsJustEnoughToShowThatItIsPastTheLimit() {
        let builder = FlowBuilder(mostBlocks: 5)
        builder.open(.code)
        for _ in 1...100 { builder.add("salt\n") }
        builder.close()
        for _ in 1...100 { builder.addPicture(nil, caption: "Quay") }
        builder.addRule()
        #expect((6...8).contains(builder.finish().blocks.count))
    }

    @Test func aLargeMOBIThatIsCutShortIsRefused() throws {
        var start: [UInt8] = Array(repeating: 0, count: 60) + "BOOKMOBI".utf8 + repeatElement(0, count: 9) + [4]
        for offset in [200, 300, 400, 300 << 20] { start += TestMOBI.big(offset) + [0, 0, 0, 0] }
        #expect(try PalmDatabase(start: start, size: 256 << 20, of: source).isCutShort)
        #expect(try !PalmDatabase(start: start, size: 301 << 20, of: source).isCutShort)
        let refusal = try failure { try PalmDatabase(start: start, size: 257 << 20, of: source) }
        #expect(refusal.kind == .limit && refusal.reason.contains("256 MB"))
    }

    @Test(arguments: [false, true])
    func theContentsHave64Levels(inNCX: Bool) throws {
        var epub = TestEPUB(chapters: ["<p>Salt.</p>"])
        func nested(_ start: String, _ end: String) -> String {
            String(repeating: start, count: 70) + String(repeating: end, count: 70)
        }
        let list: String = nested(#"<li><a href="1.xhtml">Ebb</a><ol>"#, "</ol></li>")
        if !inNCX { epub.navigation = #"<nav epub:type="toc"><ol>\#(list)</ol></nav>"# }
        var zip: TestZip = epub.zip
        let points: String = nested(#"<navPoint><content src="1.xhtml"/>"#, "</navPoint>")
        zip["OPS/toc.ncx"] = "<ncx><navMap>\(points)</navMap></ncx>"
        zip["OPS/book.opf"] = zip["OPS/book.opf"]?.replacing(
            "</manifest>", with: #"<item id="n" href="toc.ncx"/></manifest>"#)
        #expect(try WholeBook("a.epub", bytes: zip.bytes).outline.map(\.depth) == Array(0..<64))
    }

    @Test(arguments: [0, 1])
    func metadataThatIsCutIsNamed(excess: Int) throws {
        func letters(_ count: Int) -> String { String(repeating: "ж", count: count + excess) }
        let numbers: Range<Int> = 0..<100 + excess
        var epub = TestEPUB(letters(300), by: numbers.map { "Ana Vell\($0)" }, chapters: ["<p>Salt.</p>"])
        epub.metadata =
            numbers.map { "<dc:subject>sea\($0)</dc:subject>" }.joined()
            + "<dc:description>\(letters(20_000))</dc:description><dc:publisher>\(letters(500))</dc:publisher>"
        let cut: [String] = [
            "100 of its authors", "100 of its subjects", "300 characters of its title",
            "20,000 characters of its description", "500 characters of its publisher",
        ]
        let expected: [String] = excess == 0 ? [] : cut.map { "Only the first \($0) are kept." }
        #expect(try WholeBook("a.epub", bytes: epub.bytes).facts.notices == expected)
    }

    @Test func cutsAreNamedInEveryFormat() throws {
        let people: String = (0...100).map { "<author><last-name>Vell\($0)</last-name></author>" }.joined()
        let fb2 =
            "<FictionBook><description><title-info>\(people)</title-info></description><body><p>Salt.</p></body></FictionBook>"
        #expect(
            try WholeBook("a.fb2", bytes: Array(fb2.utf8)).facts.notices == [
                "Only the first 100 of its authors are kept."
            ])
        let html = "<html><title>\(String(repeating: "salt ", count: 70))</title><p>Salt.</p></html>"
        #expect(
            try WholeBook("a.html", bytes: Array(html.utf8)).facts.notices
                == ["Only the first 300 characters of its title are kept."])
    }

    @Test(arguments: [100, 101])
    func manySubjectsMayShareAnElement(count: Int) throws {
        let subjects: [String] = (1...count).map { "northern seas \($0)" }
        var epub = TestEPUB(chapters: ["<p>Salt.</p>"])
        epub.metadata = "<dc:subject>\(subjects.joined(separator: ", "))</dc:subject>"
        let facts = try WholeBook("a.epub", bytes: epub.bytes).facts
        #expect(facts.tags == Array(subjects.prefix(100)) && facts.notices.count == count - 100)
    }

    @Test func contentsThatAreCutAreNamed() {
        let entry = FlowBook.Entry(title: "Ebb", target: FlowBook.Target(part: 0))
        let book = FlowBook(parts: [FlowPart()], contents: Array(repeating: entry, count: 100_001)) { _, _ in nil }
        #expect(book.notices == ["Only the first 100,000 entries of its contents are listed."])
    }
}
