import Documents
import Glibc
import Model
import Support
import TestSupport
import Testing
import TextTools

@Suite struct DjVuTests {
    private let bench: Bench

    init() throws { bench = try Bench() }

    private func djvu(pages: Int = 1, _ script: String = "") throws -> DocumentSource {
        let file = bench.scratch["harbour notes.djvu"]
        try TestScan.writeDjVu(to: file, showing: Array(repeating: "Low water", count: pages), script: script)
        return DocumentSource(file)
    }

    /// A line of a text layer, whose letters are half as wide as it is high.
    private func line(_ text: String, y: Int, height: Int = 30) -> String {
        var left = 100
        let words: [String] = text.split(separator: " ").map { word in
            let right = left + word.count * height / 2
            defer { left = right + height / 2 }
            return "(word \(left) \(y) \(right) \(y + height) \"\(word)\")"
        }
        return "(line 100 \(y) \(left) \(y + height) \(words.joined(separator: " ")))"
    }

    @Test func theTextLayerBecomesHeadingsAndParagraphs() throws {
        let lines = [
            line("Spring Tides", y: 500, height: 50),
            line("The keeper of the light wrote every evening in the har-", y: 400),
            line("bour log, and gave the height of the tide by the steps", y: 360), line("of the quay.", y: 320),
        ]
        let source = try djvu("select 1\nset-txt\n(page 0 0 1696 600 \(lines.joined(separator: " ")))\n.\n")
        let blocks = try bench.reader.page(1, of: source).text.blocks
        #expect(blocks.map(\.kind) == [.heading, .paragraph])
        #expect(
            blocks.last?.text.contains("har\u{AD}bour log, and gave the height of the tide by the steps of") == true)
    }

    @Test func aLayerWithNoLinesOrWordsIsReadAndHasNoEscapes() throws {
        let source = try djvu("select 1\nset-txt\n(page 0 0 1696 600 \"Neap \\033[2Jtide\\nSlack water\")\n.\n")
        let text = try bench.reader.page(1, of: source).text
        #expect(text.plain.contains("Slack water") && text.plain.contains("Neap") && !text.stored.contains("\u{1B}"))
    }

    @Test func metadataOutlineAndPageTitlesAreRead() throws {
        let script = """
            set-meta
            Title "Tide Tables"
            author "Ana Vell"
            year "1931"
            .
            set-outline
            (bookmarks ("Springs" "#1" ("Neaps" "#p3.djvu")) ("Preface" "#iv") ("Elsewhere" "other.djvu#1"))
            .
            select 2
            set-page-title "iv"

            """
        let source = try djvu(pages: 3, script)
        let facts = try bench.reader.facts(of: source)
        #expect(facts.title == "Tide Tables" && facts.authors == "Ana Vell" && facts.pageCount == 3)
        #expect(facts.details["published"] == "1931")
        let outline = try bench.reader.navigation(of: source).outline
        #expect(outline.map(\.title) == ["Springs", "Neaps", "Preface", "Elsewhere"])
        #expect(outline.map(\.page) == [1, 3, 2, nil] && outline.map(\.depth) == [0, 1, 0, 0])
        #expect(try (1...3).map { try bench.reader.page($0, of: source).label } == ["1", "iv", "3"])
    }

    @Test func aPageIsDrawnAtItsOwnResolution() throws {
        let size = try bench.reader.render(page: 1, of: djvu(), dpi: 100, to: bench.scratch["page.png"])
        #expect(size.width == 848 && size.height == 300)
    }

    @Test func anIndirectDocumentIsRefused() throws {
        let index = bench.scratch["index.djvu"]
        try TestScan.run("djvmcvt", ["-i", djvu(pages: 2).path.text, bench.scratch.path.text, index.name])
        let refusal = try failure { try bench.reader.facts(of: DocumentSource(index)) }
        #expect(refusal.reason.contains("only names") && refusal.remedy.contains("djvmcvt"))
    }

    /// Opening the named pipe would hang the worker.
    @Test(arguments: ["shared.iff", "FOLDER/shared.iff", "file://FOLDER/shared.iff"])
    func aFileThatAPageIncludesIsNotOpened(name: String) throws {
        #expect(mkfifo(bench.scratch["shared.iff"].text, 0o600) == 0)
        func chunk(_ id: String, _ body: [UInt8]) -> [UInt8] {
            Array(id.utf8) + [0, 0, UInt8(body.count >> 8), UInt8(body.count & 255)] + body
                + (body.count.isMultiple(of: 2) ? [] : [0])
        }
        let included = Array(name.replacing("FOLDER", with: bench.scratch.path.text).utf8)
        let page = Array("DJVU".utf8) + chunk("INFO", [0, 200, 0, 200, 24, 0, 100, 0, 22, 1]) + chunk("INCL", included)
        let source = DocumentSource(
            try bench.scratch.write("page.djvu", bytes: Array("AT&T".utf8) + chunk("FORM", page)))
        let attempts: [() throws -> Void] = [
            { _ = try bench.reader.facts(of: source) }, { _ = try bench.reader.page(1, of: source) },
            { try bench.reader.render(page: 1, of: source, dpi: 20, to: bench.scratch["page.png"]) },
        ]
        for attempt in attempts {
            if case .failure(let failure) = try Failure.catching(attempt) { #expect(!failure.reason.contains("hung")) }
        }
    }

    @Test func aFileThatIsCutShortGivesThePagesThatItHas() throws {
        let bytes = try djvu(pages: 3).path.read(limit: .book)
        let source = DocumentSource(
            try bench.scratch.write("cut.djvu", bytes: Array(bytes.prefix(bytes.count * 6 / 10))))
        #expect(try bench.reader.facts(of: source).pageCount == 3)
        try bench.reader.render(page: 1, of: source, dpi: 20, to: bench.scratch["page.png"])
        #expect(try failure { try bench.reader.page(3, of: source) }.reason == "page 3 is damaged")
    }

    @Test(arguments: [
        ("", "it is empty"), ("Dear Ana,", "it is not a DjVu file"), ("AT&TFORM", "it is damaged or cut short"),
    ])
    func whatIsNoDjVuGetsOneMessage(content: String, reason: String) throws {
        let source = DocumentSource(try bench.scratch.write("bad.djvu", content))
        #expect(try failure { try bench.reader.facts(of: source) }.reason == reason)
    }

    @Test(.enabled(if: Project.publicFiles != nil)) func aRealFileGivesItsKnownValues() throws {
        let source = DocumentSource(try #require(Project.publicFiles).appending("ebooks/executive-orders.djvu"))
        let facts = try bench.reader.facts(of: source)
        #expect(facts.pageCount == 11 && facts.isTitleFromName && facts.authors.isEmpty && facts.details.isEmpty)
        #expect(try bench.reader.navigation(of: source).outline.isEmpty)
        let pages = try (1...11).map { try bench.reader.page($0, of: source) }
        #expect(pages[0].text.plain.singleLine.contains("Executive Orders: Issuance and Revocation"))
        #expect(pages.filter { Words.of($0.text.searchable).contains("youngstown") }.map(\.number) == [5, 6, 8])
        #expect(pages[5].text.margins.contains("Executive Orders"))
    }
}
