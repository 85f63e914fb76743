import Support
import TestSupport
import Testing

@Test func thePlaceIsRememberedBetweenRuns() throws {
    let shelf = try ShelfProgram()
    #expect(try shelf.run("next").status == 1)
    try shelf.importBook("Tide Tables", pages: ["one", "two", "three", "four"])
    let commands = [
        ["read", "tide"], ["next"], ["read", "1", "2-3"], ["continue"], ["prev"], ["read", "1"],
        ["read", "1", "--pages", "3-"],
    ]
    #expect(
        try commands.map { try shelf.json($0)["pages"].each("text") }
            == [["one"], ["two"], ["two", "three"], ["three"], ["two"], ["two"], ["three", "four"]])
    #expect(try shelf.run("next").errors.contains("page 4 is the last"))
    #expect(try shelf.run("books").output.contains("p. 4 of 4"))
    #expect(try shelf.json("fav")["items"].each("title") == ["Tide Tables"])
}

@Test func aTrailingNumberIsAPageUnlessItCompletesATitle() throws {
    let shelf = try ShelfProgram()
    try shelf.importBook("Fahrenheit 2", pages: ["one", "two", "three"])
    #expect(try shelf.json("read", "fahrenheit", "2")["pages"].each("text") == ["one"])
    #expect(try shelf.json("read", "fahrenheit", "3")["pages"].each("text") == ["three"])
    #expect(try shelf.json("read", "fahrenheit", "2", "2")["pages"].each("text") == ["two"])
}

@Test(arguments: ["0", "3", "2-1", "1-9", "99999999999999999999"])
func anImpossiblePageGetsWhatIsPossible(pages: String) throws {
    let shelf = try ShelfProgram()
    try shelf.importBook("Tide Tables", pages: ["one", "two"])
    let result = try shelf.run("read", "1", pages)
    #expect(result.status == 1 && result.output.isEmpty && result.errors.contains("from 1 to 2"))
}

@Test func aPageWithoutTextPointsToPictures() throws {
    let shelf = try ShelfProgram()
    try shelf.importBook("Scanned Book", pages: [""])
    let result = try shelf.run("read", "1")
    #expect(result.status == 0 && ["no text", "`view 1 1`", "`render 1 1`"].allSatisfy(result.errors.contains))
}

@Test func renderWritesPNGFilesAndNeverOverwritesUnasked() throws {
    let shelf = try ShelfProgram()
    try shelf.importBook("../Tide/Tables", pages: ["one", "two"])
    let folder = shelf.scratch["out"]
    let files = try shelf.json("render", "1", "1-", "--output", folder.text, "--dpi", "20")["files"].strings
    #expect(files == ["tide-tables-p1.png", "tide-tables-p2.png"].map { folder.appending($0).text })
    #expect(try Path(files[1]).readStart(count: 4) == [0x89] + Array("PNG".utf8))
    let mine = try shelf.scratch.write("mine.png", "precious")
    #expect(try shelf.run("render", "1", "--output", mine.text).status == 1 && mine.contents() == "precious")
    #expect(try shelf.run("render", "1", "1-2", "--output", mine.text, "--force").status == 2)
    #expect(try shelf.run("render", "1", "--output", mine.text, "--force").status == 0 && mine.contents() != "precious")
}

@Test(.enabled(if: Project.publicFiles != nil))
func aLockedBookIsCataloguedAndOpensWithItsPassword() throws {
    let shelf = try ShelfProgram()
    try shelf.json("import", try #require(Project.publicFiles).appending("pdfs/libreoffice-password.pdf").text)
    #expect(try shelf.run("read", "1").errors.contains("locked"))
    #expect(try shelf.run("read", "1", "--password", "wrong").status == 1)
    #expect(try shelf.run("read", "1", "--password", "openpassword").output.contains("gubergren"))
    #expect(try shelf.sh(#"grep -rl -e openpassword -e gubergren "$SHELF_LIBRARY""#).output.isEmpty)
    let terminal = try PseudoTerminal(shelf, ["read", "1"])
    try terminal.expect("Password: ")
    try terminal.type("openpassword\r")
    #expect(try !terminal.expect("gubergren").contains("openpassword"))
}
