import Documents
import Support
import TestSupport
import Testing

@Suite struct RenderTests {
    /// Width, height and colour type, from a PNG's first chunk.
    private func header(of file: Path) throws -> [Int] {
        let bytes = try file.readStart(count: 26)
        try #require(bytes.count == 26 && bytes[1...3].elementsEqual("PNG".utf8))
        return [bytes[16..<20], bytes[20..<24], bytes[25...]].map { $0.reduce(0) { $0 << 8 | Int($1) } }
    }

    @Test func aPageIsDrawnAtTheResolutionOrWidthAskedFor() throws {
        let bench = try Bench()
        let source = try bench.write(numberedPages(1))
        let file = bench.scratch["page.png"]
        try bench.reader.render(page: 1, of: source, dpi: 150, to: file)
        #expect(try header(of: file) == [1275, 1650, 0])
        let size = try bench.reader.render(page: 1, of: source, width: 333, to: file)
        #expect(try header(of: file) == [333, 431, 0] && size.width == 333 && size.height == 431)
        #expect(try bench.scratch.path.children().map(\.name) == ["book.pdf", "page.png"])
    }

    @Test func colourAndRotationAreKept() throws {
        let bench = try Bench()
        var page = TestPDF.Page("Red")
        page.drawing = "1 0 0 rg 0 0 99 99 re f"
        page.rotation = 90
        try bench.reader.render(page: 1, of: bench.write(TestPDF(layout: [page])), dpi: 72, to: bench.scratch["a.png"])
        #expect(try header(of: bench.scratch["a.png"]) == [792, 612, 2])
    }

    @Test(arguments: [0, -5, 1463, 100_000, Int.max])
    func anAbsurdResolutionGivesTheHighestThatWorksAndKeepsTheOldFile(dpi: Int) throws {
        let bench = try Bench()
        let file = try bench.scratch.write("page.png", "old")
        let refusal = try failure {
            try bench.reader.render(page: 1, of: bench.write(numberedPages(1)), dpi: dpi, to: file)
        }
        #expect(refusal.kind == (dpi < 1 ? .usage : .limit) && refusal.remedy == "Give a --dpi from 1 to 1462.")
        #expect(try file.readStart(count: 9) == Array("old".utf8) && bench.scratch.path.children().count == 2)
    }

    @Test func aDestinationThatCannotBeWrittenIsNamed() throws {
        let bench = try Bench()
        let file = bench.scratch["missing/page.png"]
        let refusal = try failure {
            try bench.reader.render(page: 1, of: bench.write(numberedPages(1)), dpi: 9, to: file)
        }
        #expect(refusal.action == "write \(file)")
    }

    @Test func aDestinationThatFillsUpIsNamedAndADamagedBookIsNotMistakenForIt() throws {
        let bench = try Bench()
        let file = bench.scratch["page.png"]
        let script = "#!/bin/sh\nulimit -f 1\nexec '\(Project.executable.text)' \"$@\"\n"
        let limited = bench.scratch["limited"]
        // Written by another process: a descriptor of ours, inherited for a moment, would make it "text file busy".
        let writing = try ShelfProgram()
            .run(["-c", #"cat >"$0" && chmod +x "$0""#, limited.text], input: script, program: Path("/bin/sh"))
        try #require(writing.status == 0)
        let reader = DocumentReader(executable: limited)
        let full = try failure { try reader.render(page: 1, of: bench.write(numberedPages(1)), dpi: 300, to: file) }
        #expect(full.kind == .file && full.action == "write \(file)")
        let empty = try bench.scratch.write("empty.pdf", "")
        let damaged = try failure { try reader.render(page: 1, of: DocumentSource(empty), dpi: 300, to: file) }
        #expect(damaged.kind == .damaged && damaged.action == "read \(empty)")
        #expect(try bench.scratch.path.children().map(\.name) == ["book.pdf", "empty.pdf", "limited"])
    }
}
