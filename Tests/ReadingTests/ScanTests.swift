import Glibc
import Support
import TestSupport
import Testing

extension ShelfProgram {
    @discardableResult
    fileprivate func importScan(_ pages: [TestPDF.Page], title: String = "Harbour Log") throws -> Result {
        try run("import", scratch.write("\(title).pdf", bytes: TestPDF(title: title, layout: pages).bytes).text)
    }

    fileprivate func pages(holding word: String) throws -> [Int] {
        try json("search", word)["hits"].list.compactMap { $0["page"].int }
    }

    /// For what the real one cannot be made to do. It has English and German, and finds `readeng` or
    /// `readdeu` on any page.
    /// - Parameter script: Runs before each page.
    fileprivate func useStandInTesseract(_ script: String = "") throws {
        let program = try scratch.write(
            "bin/tesseract",
            """
            #!/bin/sh
            [ "$1" = --list-langs ] && exec printf 'List of languages:\\ndeu\\neng\\n'
            while read -r page && read -r marker; do
                \(script)
                printf '5\\t1\\t1\\t1\\t1\\t1\\t100\\t100\\t300\\t40\\t95\\tread%s\\n' "$4"
                printf '1\\t2\\t0\\t0\\t0\\t0\\t0\\t0\\t8\\t8\\t-1\\t\\n'
            done
            """)
        chmod(program.text, 0o755)
        environment["PATH"] = program.parent.text + ":/usr/bin:/bin"
    }
}

private var inkedPage: TestPDF.Page {
    var page = TestPDF.Page(lines: [])
    page.drawing = "100 100 50 50 re f"
    return page
}

@Test func aScanIsRecognisedAndThenReadAndSearched() throws {
    let shelf = try ShelfProgram()
    let imported = try shelf.importScan([
        TestScan.page(showing: "The keeper trimmed the lantern at dusk.", stamp: "Saltmere Library"),
        TestPDF.Page(lines: []), TestPDF.Page("Appendix"),
    ])
    #expect(imported.output.contains("“Harbour Log” is a scan with no text: `ocr 1` reads it."))
    #expect(try shelf.run("read", "1", "2").errors.contains("`ocr 1`"))
    let before = try shelf.scratch["Harbour Log.pdf"].requireStatus()

    let report = try shelf.json("ocr", "has:scan", "--all")
    #expect(["pages", "blank", "left"].map { report[$0].int } == [1, 2, 0])
    #expect(try shelf.pages(holding: "lantern") == [1] && shelf.pages(holding: "saltmere") == [1])
    #expect(try shelf.json("read", "1", "1")["pages"].each("text").first?.contains("trimmed the lantern") == true)
    #expect(try !shelf.run("read", "1", "2").errors.contains("`ocr"))
    #expect(try shelf.titles("books", "has:scan").isEmpty)
    #expect(try shelf.run("ocr", "1").output.contains("3 pages were recognised before."))
    #expect(try shelf.scratch["Harbour Log.pdf"].requireStatus() == before)
}

@Test func recognisedTextOutlastsTheIndexUndoAndTheLibrary() throws {
    let shelf = try ShelfProgram()
    try shelf.useStandInTesseract()
    try shelf.importScan([inkedPage])
    try shelf.json("backup", shelf.scratch["before"].text)
    try shelf.json("ocr", "1")
    try shelf.json("backup", shelf.scratch["after"].text)
    for command in [["index", "--rebuild"], ["index", "--refresh"], ["undo"], ["index"], ["redo"]] {
        try shelf.json(command)
    }
    #expect(try shelf.pages(holding: "readeng") == [1])

    for file in try shelf.library.children() where file.name.hasPrefix("text.sqlite") { try file.remove() }
    #expect(try shelf.json("read", "1")["pages"].each("text") == ["readeng"])
    try shelf.json("doctor", "--fix")
    #expect(try shelf.pages(holding: "readeng") == [1])

    try shelf.json("restore", shelf.scratch["before"].text)
    #expect(try shelf.pages(holding: "readeng").isEmpty && shelf.titles("books", "has:scan") == ["Harbour Log"])
    try shelf.json("restore", shelf.scratch["after"].text)
    #expect(try shelf.pages(holding: "readeng") == [1] && shelf.run("doctor").status == 0)
}

@Test func theBooksLanguageIsUsedAndAnotherReadsThePagesAgain() throws {
    let shelf = try ShelfProgram()
    try shelf.useStandInTesseract()
    try shelf.json(
        "import",
        shelf.scratch.write("books.csv", "title,author,language\nHafenbuch,Bo Tarn,de\nCarnet,Ana Vell,fr\n").text)
    for id in ["1", "2"] {
        let file = try shelf.scratch.write(
            "\(id).pdf", bytes: TestPDF(title: id, layout: [inkedPage, inkedPage]).bytes)
        try shelf.json("edit", id, "--file", file.text)
    }
    try shelf.json("ocr", "1")
    #expect(try shelf.pages(holding: "readdeu") == [1, 2])
    #expect(try shelf.json("ocr", "1", "--language", "German")["pages"].int == 0)
    #expect(try shelf.json("ocr", "1", "--language", "en", "--pages", "2")["pages"].int == 1)
    #expect(try shelf.pages(holding: "readdeu") == [1] && shelf.pages(holding: "readeng") == [2])

    let refused = try shelf.run("ocr", "2", "--language", "French")
    #expect(refused.status == 1 && refused.errors.contains("apt install tesseract-ocr-fra"))
    let fallen = try shelf.run("ocr", "2")
    #expect(fallen.status == 0 && fallen.errors.contains("tesseract-ocr-fra") && fallen.errors.contains("as English"))
}

@Test func aRunThatIsStoppedGoesOnLater() throws {
    let shelf = try ShelfProgram()
    try shelf.useStandInTesseract("mkdir \"$HOME/first\" || { echo $$ > \"$HOME/waiting\"; exec sleep 600; }")
    try shelf.importScan([inkedPage, inkedPage])
    let terminal = try PseudoTerminal(shelf, ["ocr", "1"])
    _ = try terminal.expect("1 of 2 pages")
    let waiting = try eventually { try? pid_t(shelf.scratch["waiting"].contents().dropLast()) }
    try terminal.type("\u{3}")
    _ = try terminal.expect("Stopped with 1 page to go")
    _ = terminal.finish()
    try waitUntil { !isRunning(waiting) }
    #expect(try shelf.titles("books", "has:scan") == ["Harbour Log"])

    try shelf.useStandInTesseract()
    #expect(try shelf.json("ocr", "1")["pages"].int == 1)
    #expect(try shelf.pages(holding: "readeng") == [1, 2])
}

@Test func whatCannotBeRecognisedIsNamedAndTheRestIsDone() throws {
    let shelf = try ShelfProgram()
    try shelf.useStandInTesseract("echo 'Out of ink' >&2; exit 1")
    try shelf.importScan([inkedPage])
    var locked = TestPDF(layout: [inkedPage])
    locked.isLocked = true
    try shelf.json("import", shelf.scratch.write("locked.pdf", bytes: locked.bytes).text)
    try shelf.json(
        "add", "book", "--file", shelf.scratch.write("a.epub", bytes: TestEPUB(chapters: ["<p>A</p>"]).bytes).text)
    let failed = try shelf.run("ocr", "1")
    #expect(failed.status == 1 && failed.errors.contains("Out of ink"))

    try shelf.useStandInTesseract()
    let result = try shelf.run("ocr", "1", "2", "3")
    #expect(result.status == 1 && result.output.contains("Recognised 1 page"))
    #expect(["locked with a password", "no fixed pages"].allSatisfy(result.errors.contains))

    shelf.environment["PATH"] = shelf.scratch["nowhere"].text
    #expect(try shelf.run("ocr", "1").errors.contains("apt install tesseract-ocr"))
}

@Test func hasScanFindsScansButNoComicAndOtherwiseIsText() throws {
    let shelf = try ShelfProgram()
    try shelf.importBook("Has: Scan", pages: ["one"])
    var comic = TestZip()
    comic.files = [("1.png", TestEPUB.picture)]
    try shelf.json(
        "add", "book", "--title", "Ferry", "--file", shelf.scratch.write("ferry.cbz", bytes: comic.bytes).text)
    #expect(try shelf.titles("books", "has:scan") == ["Has: Scan"])
    #expect(try shelf.run("read", "2").errors.contains("Page 1 is a picture."))

    let file = try shelf.scratch.write("log.pdf", bytes: TestPDF(title: "Harbour Log", layout: [inkedPage]).bytes)
    #expect(try shelf.json("import", file.text)["scans"] == [JSON(3)])
    #expect(try shelf.titles("books", "has:scan") == ["Harbour Log"])
    #expect(try shelf.titles("books", "has: scan") == ["Has: Scan"])
    #expect(try Set(shelf.titles("books", "-has:scan")) == ["Ferry", "Has: Scan"])
}

@Test func djvuAndComicsAreRecognisedToo() throws {
    let shelf = try ShelfProgram()
    try TestScan.writeDjVu(to: shelf.scratch["log.djvu"], showing: ["The keeper trimmed the lantern."])
    var comic = TestZip()
    comic.files = [("1.png", try TestScan.picture(of: [TestPDF.Line("Mind the gangway!", y: 72)], as: ["-png"]))]
    #expect(try shelf.run("add", "book", "--file", shelf.scratch["log.djvu"].text).errors.contains("`ocr 1`"))
    try shelf.json("add", "book", "--file", shelf.scratch.write("ferry.cbz", bytes: comic.bytes).text)
    try shelf.json("ocr", "1", "2")
    #expect(try shelf.pages(holding: "lantern") == [1] && shelf.pages(holding: "gangway") == [1])
}

@Test(.enabled(if: Project.publicFiles != nil)) func aWordIsFoundInARealScan() throws {
    let shelf = try ShelfProgram()
    try shelf.json("import", #require(Project.publicFiles).appending("pdfs/scan-no-text.pdf").text)
    try shelf.json("ocr", "1")
    #expect(try shelf.pages(holding: "stooping") == [1])
}
