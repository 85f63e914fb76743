import Documents
import Glibc
import Model
import Support
import TestSupport
import Testing

@Suite struct ReaderTests {
    @Test func factsComeFromTheMetadata() throws {
        let bench = try Bench()
        let source = try bench.write(TestPDF(title: "L’Étranger", author: "Vell, Ana; Tarn, Bo", pages: ["a", "b"]))
        let facts = try bench.reader.facts(of: source)
        #expect(facts.title == "L’Étranger" && facts.authors == "Vell, Ana; Tarn, Bo")
        #expect(facts.pageCount == 2 && !facts.isLocked)
    }

    @Test func aPageHasItsNumberAndItsPrintedLabel() throws {
        let bench = try Bench()
        let source = try bench.write(TestPDF(layout: [.init("Preface", label: "iv"), .init("Story", label: "55")]))
        let page = try bench.reader.page(2, of: source)
        #expect(page.number == 2 && page.label == "55" && page.text.plain == "Story")
        #expect(try bench.reader.page(2, of: bench.write(numberedPages(2), as: "plain.pdf")).label == "2")
    }

    @Test(arguments: [0, -1, 4, Int.max, Int.min])
    func aPageThatIsNotThereGivesWhatIsPossible(number: Int) throws {
        let bench = try Bench()
        let refusal = try failure { try bench.reader.page(number, of: bench.write(numberedPages(3))) }
        #expect(refusal.kind == .notFound && refusal.remedy == "Give a page from 1 to 3.")
    }

    @Test func theOutlineKeepsItsDepthAndResolvesNames() throws {
        let bench = try Bench()
        var pdf = numberedPages(3)
        #expect(try bench.reader.navigation(of: bench.write(pdf, as: "none.pdf")).outline.isEmpty)
        pdf.outline = [
            .init("One", page: 1, children: [.init("Deep\u{1B}[2J", page: 3, isNamed: true)]),
            .init("Nowhere", page: 9, isNamed: true),
        ]
        #expect(
            try bench.reader.navigation(of: bench.write(pdf)).outline == [
                OutlineEntry(title: "One", page: 1, depth: 0), OutlineEntry(title: "Deep", page: 3, depth: 1),
                OutlineEntry(title: "Nowhere", page: nil, depth: 0),
            ])
    }

    @Test func anOutlineIsCutAtTheNestingLimit() throws {
        let bench = try Bench()
        var pdf = numberedPages(1)
        for _ in 0..<80 { pdf.outline = [.init("Level", page: 1, children: pdf.outline)] }
        #expect(try bench.reader.navigation(of: bench.write(pdf)).outline.count == SizeLimit.nesting)
    }

    @Test(arguments: ["BOOK.PDF", "a b #1 100%?.pdf", "Łódź.pdf", String(losslessBytes: [0xE9, 0xFF] + ".pdf".utf8)])
    func anyFileNameOpens(name: String) throws {
        let bench = try Bench()
        #expect(try bench.reader.pageCount(of: bench.write(numberedPages(2), as: name)) == 2)
    }

    @Test func eachKindOfBrokenFileHasItsOwnReason() throws {
        let bench = try Bench()
        let files: [String: [UInt8]] = [
            "it is empty": [], "it is not a PDF": Array("<html>Sign in</html>".utf8),
            "it is cut short": Array(numberedPages(3).bytes.prefix(120)),
            "it is damaged": Array("%PDF-1.4\nnothing\n%%EOF\n".utf8),
        ]
        for (reason, bytes) in files {
            let path = try bench.scratch.write("\(bytes.count).pdf", bytes: bytes)
            let refusal = try failure { try bench.reader.facts(of: DocumentSource(path)) }
            #expect(refusal.kind == .damaged && refusal.reason == reason && refusal.action == "read \(path)")
        }
    }

    @Test func aMissingFileIsNamedEvenIfItWasOpen() throws {
        let bench = try Bench()
        let source = try bench.write(numberedPages(1))
        _ = try bench.reader.page(1, of: source)
        try source.path.remove()
        let refusal = try failure { try bench.reader.page(1, of: source) }
        #expect(refusal.kind == .notFound && refusal.action == "read \(source.path)")
    }

    @Test func aNamedPipeIsRefusedWithoutWaiting() throws {
        let bench = try Bench()
        #expect(bench.scratch["pipe.pdf"].withCString { mkfifo($0, 0o600) } == 0)
        let refusal = try failure { try bench.reader.facts(of: DocumentSource(bench.scratch["pipe.pdf"])) }
        #expect(refusal.reason.hasPrefix("it is not a PDF"))
    }

    @Test func aFilePastTheLimitIsRefused() throws {
        let bench = try Bench()
        let source = try bench.write(numberedPages(1))
        #expect(source.path.withCString { truncate($0, SizeLimit.book.bytes + 1) } == 0)
        #expect(try failure { try bench.reader.facts(of: source) }.kind == .limit)
    }

    @Test func aReplacedFileIsOpenedAgainByTheSameWorker() throws {
        let bench = try Bench()
        #expect(try bench.reader.pageCount(of: bench.write(numberedPages(1))) == 1)
        let worker = bench.reader.workerID
        #expect(try bench.reader.pageCount(of: bench.write(numberedPages(5))) == 5)
        #expect(bench.reader.workerID == worker)
    }

    @Test func aPasswordThatIsNotNeededIsIgnored() throws {
        let bench = try Bench()
        #expect(try bench.reader.pageCount(of: DocumentSource(bench.write(numberedPages(1)).path, password: "x")) == 1)
    }

    @Test func aLockedFileIsCataloguedButNotRead() throws {
        let bench = try Bench()
        var pdf = numberedPages(1)
        pdf.isLocked = true
        let source = try bench.write(pdf, as: "tax_return.pdf")
        let facts = try bench.reader.facts(of: source)
        #expect(facts.isLocked && facts.pageCount == nil && facts.title == "Tax return")
        let locked = try failure { try bench.reader.page(1, of: source) }
        let wrong = try failure { try bench.reader.page(1, of: DocumentSource(source.path, password: "guess")) }
        #expect(locked.kind == .locked && wrong.kind == .locked && locked.reason != wrong.reason)
        #expect(locked.remedy.contains("--password") && !wrong.description.contains("guess"))
    }

    @Test func mangledFilesGiveAPageOrAFailureAndNeverCrashTheWorker() throws {
        let bench = try Bench()
        var random = SeededGenerator(seed: 7)
        let whole = TestPDF(title: "T", pages: ["Some words-\nand 防火墙"], outline: [.init("A", page: 1)]).bytes
        for round in 0..<100 {
            var bytes = whole
            for _ in 0..<6 { bytes[.random(in: bytes.indices, using: &random)] = .random(in: 32...126, using: &random) }
            let source = DocumentSource(try bench.scratch.write("\(round).pdf", bytes: bytes))
            _ = try? bench.reader.page(1, of: source)
            #expect(bench.reader.workerID != nil, "round \(round)")
        }
    }
}
