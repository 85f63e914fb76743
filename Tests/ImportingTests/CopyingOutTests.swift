import LibraryTestSupport
import Support
import TestSupport
import Testing

extension ShelfProgram {
    fileprivate func copying(_ words: String...) -> [String] {
        ["export", "--format", "files", "--output", scratch["out"].text] + words
    }

    fileprivate func names(_ line: [String]) throws -> [String] {
        try json(line)["files"].strings.map { Path($0).name }
    }
}

@Suite struct CopyingOutTests {
    @Test func aNameDoesNotDependOnTheQueryAndIdsPickBooks() throws {
        let shelf = try ShelfProgram()
        try shelf.writeEPUB("in/a.epub", "Tides")
        try shelf.writeEPUB("in/b.epub", "Tides", chapters: ["<p>revised</p>"])
        try shelf.importFolder()
        for word in ["id:2", "2"] { #expect(try shelf.names(shelf.copying(word)) == ["Ana Vell - Tides [2].epub"]) }
        #expect(try shelf.run(shelf.copying("2", "1")).output.contains("Exported 1 book to"))
        #expect(try shelf.run(shelf.copying()).output.contains("Nothing was copied"))
        try shelf.json("search", "revised")
        #expect(try shelf.names(shelf.copying("@1")) == ["Ana Vell - Tides [2].epub"])
        for word in ["9", "whelks"] { #expect(try shelf.run(shelf.copying(word)).status == 1) }
    }

    @Test func aPreferredFormatIsTakenWhereABookHasIt() throws {
        let shelf = try ShelfProgram.withTwoFormats()
        try shelf.writePDF("in/z.pdf", title: "Bees", author: "Bo Tarn", pages: ["bees"])
        try shelf.importFolder()
        // As a file with DRM is stored.
        try shelf.alter("UPDATE file SET page_count = NULL WHERE format = 'epub'")
        let reply = try shelf.json(shelf.copying("--prefer", "mobi", "--prefer", "EPUB"))
        #expect(reply["files"].strings.map { Path($0).name } == ["Ana Vell - Tide Tables.epub", "Bo Tarn - Bees.pdf"])
        let notices = reply["notices"].strings.joined()
        #expect(notices.contains("with no MOBI or EPUB: “Bees”") && notices.contains("1 file has DRM"))
        #expect(try shelf.run("export", "--prefer", "epub", "--output", shelf.scratch["a.csv"].text).status == 2)
    }
}
