import Support
import TestSupport
import Testing

@Suite struct PictureTests {
    @Test func aBookWithNoFixedPagesIsNotRendered() throws {
        let shelf = try ShelfProgram.withTwoFiles()
        let result = try shelf.run("render", "1", "--format", "epub", "--output", shelf.scratch["out"].text)
        #expect(result.errors.contains("no fixed pages") && result.errors.contains("--format pdf"))
        #expect(result.status == 1 && !shelf.scratch["out"].exists)
        #expect(try shelf.run("read", "1", "3", "--format", "epub").errors.contains("`view 1 3 --format epub`"))
    }

    @Test(arguments: [(3, false, "page 3 of 4"), (1, true, "the cover"), (1, false, "no cover")])
    func viewShowsThePagesPicturesOrElseTheCover(page: Int, hasCover: Bool, says: String) throws {
        var epub = TestEPUB.tides
        epub.hasCover = hasCover
        let shelf = try ShelfProgram.with(epub)
        let terminal = try PseudoTerminal(shelf, ["view", "1", "\(page)"])
        try terminal.expect(says)
        #expect(terminal.finish() == .exited(says == "no cover" ? 1 : 0))
    }

    @Test func aBookWithDRMSaysSoAndAsksForNoPassword() throws {
        let shelf = try ShelfProgram()
        var zip = TestEPUB(chapters: [""]).zip
        zip["META-INF/rights.xml"] = "<rights/>"
        zip.files.removeAll { $0.0 == "OPS/1.xhtml" }
        zip.files.append(("OPS/1.xhtml", [0x91, 0x07, 0xE3, 0x55]))
        try shelf.json("add", "book", "--file", shelf.scratch.write("tides.epub", bytes: zip.bytes).text)
        let terminal = try PseudoTerminal(shelf, ["read", "1"])
        try terminal.expect("a copy without DRM")
        #expect(terminal.finish() == .exited(1))
    }
}
