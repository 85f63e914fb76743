import Model
import Support
import TestSupport
import Testing

@Suite struct PlaceTests {
    @Test func eachFileKeepsItsOwnPlaceAndBookmarks() throws {
        let shelf = try ShelfProgram.withTwoFiles()
        try #require(shelf.run(input: "read 1 3\nmark pdf\nread 1 --format epub\nnext\nmark epub\n").status == 0)
        #expect(try shelf.page("continue")["section"] == "Ebb" && shelf.json("toc")["entries"].list.count == 4)
        #expect(try shelf.page("read", "1")["text"] == "three")
        #expect(try shelf.page("read", "@4")["section"] == "Flood" && shelf.json("show", "1")["position"].int == 3)
        #expect(try shelf.json("marks")["marks"].each("format") == ["epub", "pdf"])
        #expect(try shelf.page("read", "@1")["section"] == "Ebb" && shelf.page("read", "@2")["text"] == "three")
        #expect(try shelf.run("read", "@1", "--format", "pdf").errors.contains("a place in the book's EPUB file"))
        try shelf.run("read", "1", "3-", "--format", "epub")
        #expect(try shelf.page("prev")["page"].int == 3 && shelf.json("continue")["format"] == "epub")
        #expect(try shelf.run("toc", "1", "--format", "mobi").errors.contains("it has only PDF and EPUB"))
    }

    @Test func aPeekLeavesThePlaceAloneHoweverFarItGoes() throws {
        let shelf = try ShelfProgram.with()
        try shelf.json("read", "1", "1")
        #expect(try shelf.page("read", "1", "4", "--peek")["page"].int == 4 && shelf.page("prev")["page"].int == 3)
        let terminal = try PseudoTerminal(shelf, ["read", "1", "2", "--peek"])
        try terminal.expect("whelks")
        try terminal.type("G")
        try terminal.expect("mussels")
        try terminal.type("q")
        #expect(terminal.finish() == .exited(0))
        #expect(try shelf.page("continue")["page"].int == 1 && shelf.page("next")["page"].int == 2)
        #expect(try shelf.savedPlace()?.part == 2)
    }

    @Test func aPlaceKeepsItsLine() throws {
        let shelf = try ShelfProgram.with()
        let slackWater = "Ebb\nThe whelks go out.\n".count
        try shelf.json("toc", "1")
        try shelf.json("read", "@3")
        for command in [["continue"], ["read", "1"], ["read", "1", "2"], ["mark"]] {
            try shelf.json(command)
            #expect(try shelf.savedPlace()?.offset == slackWater)
        }
        for command in [["read", "1", "--printed", "55"], ["read", "@1"]] {
            try shelf.json("read", "1", "--printed", "54")
            #expect(try shelf.savedPlace()?.offset == 0)
            try shelf.json("marks")
            try shelf.json(command)
            #expect(try shelf.savedPlace()?.offset == slackWater)
        }
    }

    @Test func inANewEditionTheFractionFindsThePlace() throws {
        let shelf = try ShelfProgram()
        let path = try shelf.importBook("Tide Tables", pages: (1...3).map { "leaf \($0)" })
        try shelf.run(input: "read 1 2\nmark\n")
        try path.writeAtomically(TestPDF(title: "Tide Tables", pages: (1...9).map { "leaf \($0)" }).bytes)
        #expect(try shelf.page("continue")["page"].int == 4 && shelf.page("next")["page"].int == 5)
        try shelf.json("marks")
        #expect(try shelf.page("read", "@1")["page"].int == 4)
    }
}
