import Documents
import Model
import Support
import TestSupport
import Testing
import TextTools

@Suite struct XPointerTests {
    private let bench: Bench

    init() throws { bench = try Bench() }

    @Test func everyFormIsReadAndAnyOtherTextIsNot() throws {
        let long = try #require(XPointer("/body[1]/DocFragment[11]/body[1]/div[1]/p[3]/text()[1].42"))
        #expect(long.item == 10 && long.offset == 42 && long.text == "/body/DocFragment[11]/body/div/p[3]/text().42")
        #expect(XPointer("/body/DocFragment/body/p")?.text == "/body/DocFragment[1]/body/p.0")
        #expect(XPointer("/body/DocFragment[3].0") == XPointer(item: 2))
        let named = try #require(XPointer("#_doc_fragment_44_ c37.1"))
        #expect(named.item == 44 && named.anchor == "c37.1" && XPointer("#_doc_fragment_4") == XPointer(item: 4))
        for text in [
            "", "57", "/body", "/body/DocFragment[0]", "/body/DocFragment[-1]", "/body/DocFragment[99999999999].0",
            "/body/DocFragment[2]/p[", "/body/DocFragment[2]//p", "/FictionBook/body/p.0", "#_doc_fragment_x",
            "/body/DocFragment[2]" + String(repeating: "/div", count: 600),
        ] {
            #expect(XPointer(text) == nil, "\(text)")
        }
    }

    @Test func siblingsCountByNameAndAParagraphIsNamedByItsInnermostBlock() throws {
        let body = """
            <h1>Moor</h1> <p>One</p> <div> <p>Two</p> <blockquote><p> <i>Three</i></p></blockquote> Four <p id="v">Five</p></div>
            <p>Six<br/> <br/>Seven</p><img src="picture.png"/><table><tr><td>Eight</td><td>too</td></tr></table><p>Nine</p>
            """
        let source = try bench.write(TestEPUB(chapters: ["<p>First</p>", body]).zip)
        let text = try bench.reader.page(2, of: source).text
        let points = text.blocks.indices.map { TextPoint(page: 2, offset: text.offset(ofBlock: $0)) }
        let pointers = try points.compactMap { try bench.reader.xpointer(to: $0, of: source) }
        let paths = [
            "h1", "p", "div/p", "div/blockquote/p", "div/text()", "div/p[2]", "p[2]", "p[2]/text()[3]", "img",
            "table/tr/td", "p[3]",
        ]
        #expect(pointers.map(\.text) == paths.map { "/body/DocFragment[2]/body/\($0).0" })
        #expect(try pointers.map { try bench.reader.point(at: $0, of: source) } == points)
        #expect(try point("#_doc_fragment_1_ v", in: source) == points[5])
        #expect(try point("/body/DocFragment[2]/body/p[3]/text().2", in: source)?.offset == points[10].offset + 2)
        #expect(try point("/body/DocFragment[2]/body/p[3]/text()[4].2", in: source) == points[10])
        #expect(try point("/body/DocFragment[2]/body/p[3].1", in: source) == points[10])
        for absent in ["/body/DocFragment[2]/body/p[4].0", "/body/DocFragment[3].0", "#_doc_fragment_1_ w"] {
            #expect(try point(absent, in: source) == nil)
        }
    }

    @Test func seekingManyPlacesDoesNotUseUpTheLimitOnABooksText() throws {
        let size: Int = 2 << 20
        var zip = TestEPUB(chapters: ["<p>One</p><p>Two</p>", ""]).zip
        zip["OPS/2.xhtml"] = String(repeating: "\u{1}", count: size)
        let source = try bench.write(zip)
        for _ in 0...SizeLimit.bookText.bytes / size {
            _ = try point("/body/DocFragment[2]/body/p.0", in: source)
            try #require(try point("/body/DocFragment[1]/body/p[2].0", in: source) == TextPoint(page: 1, offset: 4))
        }
        #expect(try bench.reader.page(at: Spine.Reference(index: 0, steps: [4]), of: source) == 1)
    }

    @Test func aChapterThatIsNotWellFormedIsNamedByItsStart() throws {
        let source = try bench.write(TestEPUB(chapters: ["<p>First</p>", "<p>One<p>Two<br><p>Three"]).zip)
        let pointer = try bench.reader.xpointer(to: TextPoint(page: 2, offset: 9), of: source)
        #expect(pointer?.text == "/body/DocFragment[2].0")
        #expect(try point("/body/DocFragment[2]/body/p[2].0", in: source) == TextPoint(page: 2, offset: 4))
    }

    @Test(arguments: 1...6 as ClosedRange<UInt64>) func anyParagraphOfAnyStructureGoesThereAndBack(seed: UInt64) throws
    {
        var random = SeededGenerator(seed: seed)
        var count = 0
        func words() -> String {
            let length = [2, 12, 40, 90, 700].randomElement(using: &random) ?? 2
            defer { count += length }
            return (count..<count + length).map { "wé\($0)" }.joined(separator: count % 2 == 0 ? " " : "\n  ")
        }
        func blocks(depth: Int) -> String {
            (0..<Int.random(in: 1...5, using: &random)).map { _ in
                switch Int.random(in: 0..<(depth < 3 ? 11 : 7), using: &random) {
                case 0: "<h2>\(words())</h2>"
                case 1: "<p><em>\(words())</em> <b>\(words())</b> \(words())</p>"
                case 2: "<p>\(words())<br/>\n<br/>\(words())<br/><span>\(words())</span></p>"
                case 3: "<p/><hr/><div><img src='picture.png'/></div>"
                case 4: "<table><tr><td>\(words())</td><td>\(words())</td></tr></table>"
                case 5, 6: "<p>\(words())</p>"
                case 7: "<div>\n\(blocks(depth: depth + 1))\n\(words())</div>"
                case 8: "<blockquote>\(blocks(depth: depth + 1))</blockquote>"
                case 9: "<ul><li>\(words())</li>\n<li>\(blocks(depth: depth + 1))</li></ul>"
                default: "<section>\(blocks(depth: depth + 1))</section>"
                }
            }.joined(separator: "\n")
        }
        let book = TestEPUB(chapters: [blocks(depth: 0), "", blocks(depth: 0), blocks(depth: 0)])
        #expect(try checkBothWays(in: bench.write(book.zip), seed: seed) > 0)
    }

    @Test(.enabled(if: Project.publicFiles != nil)) func soDoThoseOfRealBooks() throws {
        let folder = try #require(Project.publicFiles)
        let books = try ["ebooks", "highlights"].flatMap { try folder.appending($0).children() }
        let counts = try books.filter { $0.fileExtension == "epub" }.map {
            try checkBothWays(in: DocumentSource($0), seed: 1)
        }
        #expect(counts.reduce(0, +) > 300)
    }

    /// Its sidecar was written by KOReader itself.
    @Test(.enabled(if: Project.publicFiles != nil)) func aRealDevicesPointerLeadsToItsWords() throws {
        let source = DocumentSource(try #require(Project.publicFiles).appending("highlights/frankenstein.epub"))
        let found = try #require(try point("/body/DocFragment[35]/body/p[15]/text().925", in: source))
        #expect(try text(from: found, in: bench.allPages(of: source)).hasPrefix("Nothing is so painful"))
    }

    private func point(_ pointer: String, in source: DocumentSource) throws -> TextPoint? {
        try bench.reader.point(at: #require(XPointer(pointer)), of: source)
    }

    private func text(from point: TextPoint, in pages: [Page]) -> String {
        let whole = pages.dropFirst(point.page - 1).prefix(2).flatMap(\.text.blocks).map(\.text).joined(separator: "\n")
        return String(String.UnicodeScalarView(whole.unicodeScalars.dropFirst(point.offset).prefix(400)))
    }

    /// Returns how many points it tried.
    private func checkBothWays(in source: DocumentSource, seed: UInt64) throws -> Int {
        func letters(_ text: some StringProtocol) -> [UInt8] { Letters(String(text)).bytes }
        var random = SeededGenerator(seed: seed)
        let pages = try bench.allPages(of: source)
        let starts: [(point: TextPoint, block: PageText.Block)] = pages.flatMap { page in
            page.text.blocks.enumerated().map {
                (TextPoint(page: page.number, offset: page.text.offset(ofBlock: $0)), $1)
            }
        }
        let chosen = starts.shuffled(using: &random).prefix(40).sorted { $0.point < $1.point }
        let pointers = try chosen.map { start in
            let offset = Int.random(in: 0..<max(1, start.block.text.unicodeScalars.count), using: &random)
            let within = TextPoint(page: start.point.page, offset: start.point.offset + offset)
            return try #require(try bench.reader.xpointer(to: within, of: source))
        }
        let other = try OtherResolver(source.path, resolving: pointers.map(\.text))
        #expect(other.texts.count == pointers.count)
        for ((start, block), (pointer, theirs)) in zip(chosen, zip(pointers, other.texts)) {
            let label: Comment = "\(source.path.name) \(start) \(pointer.text) \(block.text.prefix(40))"
            let back = try #require(try bench.reader.point(at: pointer, of: source), label)
            #expect(theirs != nil, label)
            let own = letters(block.kind == .listItem ? block.text.drop { $0 != "\t" } : block.text[...]).prefix(16)
            guard !own.isEmpty, block.kind != .picture, block.kind != .code else { continue }
            guard !block.continuesPrevious else {
                #expect(back == starts.last { $0.point < start && !$0.block.continuesPrevious }?.point, label)
                continue
            }
            #expect(back == start, label)
            #expect(letters(theirs ?? "").prefix(40).contains(own), label)
        }
        for sample in other.samples.sorted(by: { $0.pointer < $1.pointer }) {
            let label: Comment = "\(source.path.name) \(sample)"
            let found = try #require(try point(sample.pointer, in: source), label)
            let start = try #require(starts.last { $0.point <= found })
            // A row of a table is one paragraph. Elsewhere only a list's marker may stand in the way.
            let near =
                start.block.kind == .table
                ? start.block.text
                : text(from: TextPoint(page: found.page, offset: max(0, found.offset - 8)), in: pages)
            #expect(letters(near).prefix(start.block.kind == .table ? .max : 200).contains(letters(sample.text)), label)
        }
        return chosen.count + other.samples.count
    }
}
