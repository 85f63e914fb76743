import LibraryTestSupport
import Support
import TestSupport
import Testing

@Test func aHitInAPDFIsInTheSectionThatItStandsUnder() throws {
    let shelf = try ShelfProgram()
    let pdf = TestPDF(
        pages: ["Nets\n\nWe mend them.", "They dry on poles.\n\n2 Ropes\n\nWe tar them."],
        outline: [.init("Nets", page: 1), .init("Ropes", page: 2)])
    try shelf.json("import", shelf.scratch.write("gear.pdf", bytes: pdf.bytes).text)
    #expect(try shelf.json("search", "poles")["hits"].each("section") == ["Nets"])
    #expect(try shelf.json("search", "tar")["hits"].each("section") == ["Ropes"])
}
