import Documents
import Model
import Support
import TestSupport
import Testing

@Suite struct EPUBPageTests {
    private let bench: Bench
    private let sentence = "The tide went out, and then it thought better of it. "

    init() throws { bench = try Bench() }

    @Test func pagesEndBetweenParagraphsAndEachChapterStartsOne() throws {
        let paragraph = "<p>\(String(repeating: sentence, count: 8))</p>"
        let book = TestEPUB(chapters: [String(repeating: paragraph, count: 12), "", "<p>Short.</p>"])
        let pages = try bench.allPages(of: bench.write(book.zip))
        #expect(pages.map(\.text.blocks.count) == [5, 5, 2, 1])
        #expect(pages.map(\.label) == ["1", "2", "3", "4"])
    }

    @Test func noTextIsLostOrMovedAtAnyLength() throws {
        var random = SeededGenerator(seed: 12)
        let pieces = [
            sentence, "海の道", "<em>x</em>", String(repeating: "w", count: 900), String(repeating: sentence, count: 30),
        ]
        for _ in 0..<12 {
            let texts = (0..<12).map { _ in "a" + random.text(from: pieces, upTo: 9) }
            let body = texts.map { text in
                let tag = ["p", "h2", "pre", "li", "blockquote"].randomElement(using: &random) ?? "p"
                return "<\(tag)>\(text)</\(tag)>"
            }
            let pages = try bench.allPages(of: bench.write(TestEPUB(chapters: [body.joined()]).zip))
            var joined: [String] = []
            for block in pages.flatMap(\.text.blocks) {
                #expect(
                    block.spans.allSatisfy {
                        block.text(of: $0).trimmingSuffix(PageText.wordBreak).allSatisfy { $0 == "x" }
                    })
                guard block.continuesPrevious, let last = joined.popLast() else {
                    joined.append(String(block.text.trimmingPrefix("•\t")))
                    continue
                }
                let whole = last.trimmingSuffix(PageText.wordBreak)
                joined.append(whole + (whole == last ? " " : "") + block.text)
            }
            #expect(joined == texts.map { $0.replacing("<em>", with: "").replacing("</em>", with: "").trimmed })
            #expect(pages.allSatisfy { $0.text.plain.count <= 2900 })
        }
    }

    @Test func linksContentsAndPrintedPagesLeadToTheirBlocks() throws {
        let long = String(repeating: sentence, count: 70)
        var book = TestEPUB(chapters: [
            #"<p><a href="2.xhtml#n">note</a> <a href="https://example.org/a">out</a> <a href="gone.xhtml">dead</a></p>"#,
            #"<h1 id="i">Two</h1><p>\#(long)<a id="deep"/>\#(long)</p><p id="n">The note.</p>"#,
        ])
        book.navigation = """
            <nav epub:type="toc"><ol><li><span>Part</span><ol><li><a href="2.xhtml#n">The <i>Note</i></a></li></ol></li></ol></nav>
            <nav epub:type="page-list"><ol><li><a href="2.xhtml#i">iii</a></li><li><a href="2.xhtml#deep">55</a></li></ol></nav>
            """
        let source = try bench.write(book.zip)
        let pages = try bench.allPages(of: source)
        #expect(pages.map(\.label) == ["1", "iii", "55", "55", "55"])
        #expect(pages[4].text.blocks[1].text == "The note.")
        #expect(
            pages[0].text.blocks[0].spans.map(\.style) == [
                .link(.page(5, block: 1)), .link(.address("https://example.org/a")),
            ])
        #expect(
            try bench.reader.navigation(of: source).outline == [
                OutlineEntry(title: "Part", page: nil, depth: 0),
                OutlineEntry(title: "The Note", page: 5, block: 1, depth: 1),
            ])
    }

    @Test func theNCXServesWithoutANavigationDocumentAndHeadingsWithoutEither() throws {
        var zip = TestEPUB(chapters: ["<h1>One</h1><h3>In</h3>", #"<h1>Two</h1><p id="p">x</p>"#]).zip
        #expect(
            try bench.reader.navigation(of: bench.write(zip)).outline.map { "\($0.depth)\($0.title)" } == [
                "0One", "1In", "0Two",
            ])
        zip["OPS/book.opf"]?.replace("</manifest>", with: #"<item id="t" href="x/toc.ncx"/></manifest>"#)
        zip["OPS/x/toc.ncx"] = """
            <ncx><navMap><navPoint><navLabel><text>Fish & Chips</text></navLabel><content src="../2.xhtml"/></navPoint></navMap>
            <pageList><pageTarget><navLabel><text>9</text></navLabel><content src="../2.xhtml#p"/></pageTarget></pageList></ncx>
            """
        #expect(
            try bench.reader.navigation(of: bench.write(zip))
                == Navigation(
                    outline: [OutlineEntry(title: "Fish & Chips", page: 2, depth: 0)],
                    printedPages: [PrintedPage(label: "9", page: 2, block: 1)]))
    }

    @Test func picturesComeFromTheArchiveOrFromTheirAddress() throws {
        let source = try bench.write(
            TestEPUB(chapters: [#"<img src="picture.png"/><img src="data:image/png;base64,AQID"/>"#]).zip)
        let names = try bench.reader.page(1, of: source).text.blocks.compactMap(\.resource)
        #expect(try names.map { try bench.reader.resource(named: $0, of: source) } == [TestEPUB.picture, [1, 2, 3]])
    }
}

extension String {
    fileprivate func trimmingSuffix(_ scalar: Unicode.Scalar) -> String {
        unicodeScalars.last == scalar ? String(unicodeScalars.dropLast()) : self
    }
}
