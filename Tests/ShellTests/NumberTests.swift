import Support
import TestSupport
import Testing

/// When a number is an id, and when it is a title.
@Suite struct NumberTests {
    private let shelf: ShelfProgram

    init() throws {
        shelf = try ShelfProgram()
        for title in ["Bees", "Room 1", "1984"] { try shelf.importBook(title, pages: ["The clocks of \(title)."]) }
    }

    @Test func exportingFilesTakesAnIDBeforeAWord() throws {
        func export(_ word: String) throws -> [String] {
            try shelf.json("export", word, "--format", "files", "--output", shelf.scratch[word].text)["files"].strings
        }
        #expect(try export("1").map { Path($0).name.contains("Bees") } == [true])
        #expect(try export("1984").map { Path($0).name.contains("1984") } == [true])
    }

    @Test func anExportThatTakesNumbersAsWordsSaysSo() throws {
        let result = try shelf.run("export", "1", "--output", shelf.scratch["one.csv"].text)
        #expect(try result.errors.contains("give id:1.") && shelf.scratch["one.csv"].contents().contains("Room 1"))
    }

    @Test func aNumberThatIsNoIDIsATitleUnlessSomethingIsToChange() throws {
        #expect(try shelf.run("cite", "1984").output.contains("1984"))
        #expect(try shelf.run("highlight", "1984", "--text", "clocks").errors.contains("title:1984"))
        #expect(try shelf.json("notes")["notes"].list.isEmpty)
    }

    @Test(arguments: ["books", "search"])
    func aMistypedFieldIsPointedOutBesideJSON(command: String) throws {
        #expect(try shelf.run("--json", command, "ratng:4").errors.contains("is no field"))
        #expect(try shelf.run("--json", command, "bees").errors == "")
    }
}
