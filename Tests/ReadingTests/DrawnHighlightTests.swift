import Support
import TestSupport
import Testing

@Suite struct DrawnHighlightTests {
    private static let rows: [String] = [
        "The keeper of the light wrote every evening in the log of the har-",
        "bour, and gave the height of the water by the steps of the old quay.",
        "Later on he gave the height of the water in fathoms, as sailors do.",
    ]

    private let shelf: ShelfProgram

    init() throws { shelf = try ShelfProgram() }

    private func column(_ rows: [String], x: Double = 72) -> [TestPDF.Line] {
        rows.enumerated().map { TestPDF.Line($1, x: x, y: 100 + Double($0) * 15) }
    }

    /// Both as Shelf draws the page, and as poppler draws the exported copy.
    private func expect(
        _ words: [String], onPage page: Int = 1, of pdf: Path, at location: SourceLocation = #_sourceLocation
    )
        throws
    {
        let own: [String] = try Colouring(shelf.rendered(page: page)).words(onPage: page, of: pdf)
        let copy: [String] = try shelf.drawn(page: page, of: shelf.exportedPDF()).words(onPage: page, of: pdf)
        #expect(own.sorted() == words.sorted(), sourceLocation: location)
        #expect(copy.sorted() == words.sorted(), sourceLocation: location)
    }

    @Test(arguments: [0, 90, 180, 270], ["", "/CropBox [40 300 500 760]"])
    func theWordsAreColouredHoweverThePageIsTurnedAndCut(rotation: Int, crop: String) throws {
        var page = TestPDF.Page(lines: column(Self.rows))
        page.rotation = rotation
        page.entries = crop
        let pdf: Path = try shelf.importPDF([page])
        try shelf.json("highlight", "1", "--text", "the harbour, and", "--colour", "green")
        try shelf.json("highlight", "1", "--text", "water in fathoms,", "--colour", "purple")
        try expect(
            ["the:green", "har-:green", "bour,:green", "and:green", "water:purple", "in:purple", "fathoms,:purple"],
            of: pdf)

        let other = try ShelfProgram()
        try other.json("import", shelf.exportedPDF().text)
        #expect(try other.noteLines() == ["1 the harbour, and||green", "1 water in fathoms,||purple"])
    }

    @Test func theSecondOfTwoEqualLinesIsTheOneThatIsColoured() throws {
        var page: TestPDF.Page = courierPage(["Row the boat ashore", "Row the boat ashore", "Row the boat ashore"])
        // An underline by another program picks the line, and draws next to nothing.
        page.annotations = [mark("Underline", row: 1, 4..<12, "/C [0 0 0]")]
        let marked: Path = try shelf.importPDF([page])
        page.annotations = []
        try shelf.scratch.write(marked.name, bytes: TestPDF(title: "Tides", layout: [page]).bytes)
        try shelf.json("import", marked.text)
        let picture = try Colouring(shelf.rendered())
        #expect([0, 1, 2].map { picture.colour(x: 117, y: 97 + Double($0) * 14) } == [nil, "yellow", nil])
        #expect(try picture.words(onPage: 1, of: marked) == ["the:yellow", "boat:yellow"])
    }

    @Test func aHighlightGoesOnInTheNextColumnAndOnTheNextPage() throws {
        func prose(_ word: String, ending: String) -> [String] {
            (0..<7).map { _ in "and the \(word) boats lay at anchor in the bay" } + [
                "while the wind went round to the \(ending)"
            ]
        }
        let first = TestPDF.Page(
            lines: column(prose("grey", ending: "northeast")) + column(prose("blue", ending: "southwest"), x: 320))
        let pdf: Path = try shelf.importPDF([first, TestPDF.Page("before dawn came over the hills.")])
        try shelf.json("highlight", "1", "--text", "northeast and the blue")
        try shelf.json("highlight", "1", "--text", "southwest before dawn", "--colour", "red", "--note", "Veering")
        try expect(["northeast:yellow", "and:yellow", "the:yellow", "blue:yellow", "southwest:red"], of: pdf)
        try expect(["before:red", "dawn:red"], onPage: 2, of: pdf)
    }

    @Test func ligaturesAndAccentsAreColouredWithTheirWords() throws {
        let pdf: Path = try shelf.importPDF([
            TestPDF.Page(lines: column(["The o\u{FB03}cer \u{FB01}nds cafe\u{301}s shut early"]))
        ])
        try shelf.json("highlight", "1", "--text", "finds cafés", "--colour", "blue")
        let words: [String] = try Colouring(shelf.rendered()).words(onPage: 1, of: pdf)
        #expect(words.map { $0.drop { $0 != ":" } } == [":blue", ":blue"] && words[0].contains("nds"))
    }

    @Test func textThatRunsFromTheRightIsColouredFromTheRight() throws {
        func drawn(_ text: String) -> String { String(text.reversed()) }
        let pdf: Path = try shelf.importPDF([
            TestPDF.Page(lines: column([drawn("הסירות שבו אל הנמל עם ערב"), drawn("הדייגים פרקו רשתות על החוף")]))
        ])
        try shelf.json("highlight", "1", "--text", "עם ערב הדייגים")
        let words: [String] = try Colouring(shelf.rendered()).words(onPage: 1, of: pdf)
        let letters: [[Character]] = words.map { $0.prefix { $0 != ":" }.sorted() }
        #expect(
            Set(letters) == Set(["עם", "ערב", "הדייגים"].map { $0.sorted() })
                && words.allSatisfy { $0.hasSuffix(":yellow") })
    }

    @Test func aDroppedInitialIsColouredWithItsWord() throws {
        let rows: [String] = [
            "he keeper of the light wrote every evening in", "the log, and gave the height of the water by",
            "the steps of the old quay below the town.",
        ]
        try shelf.importPDF([TestPDF.Page(lines: [TestPDF.Line("T", y: 130, size: 50)] + column(rows, x: 103))])
        try shelf.json("highlight", "1", "--text", "The keeper")
        let picture = try Colouring(shelf.rendered())
        #expect([(76, 122), (116, 97), (190, 102), (116, 127)].map(picture.colour) == ["yellow", "yellow", nil, nil])
    }

    @Test func verticalTextIsColouredDownItsColumn() throws {
        let lines: [TestPDF.Line] = ["潮が満ちて舟が戻る", "港の灯が夜を照らす"].enumerated().flatMap { column, text in
            text.enumerated().map {
                TestPDF.Line(String($1), x: 300 - Double(column) * 20, y: 100 + Double($0) * 12, size: 12)
            }
        }
        try shelf.importPDF([TestPDF.Page(lines: lines)])
        try shelf.json("highlight", "1", "--text", "戻る港の")
        let picture = try Colouring(shelf.rendered())
        #expect([(310, 97), (310, 193), (290, 97), (290, 145)].map(picture.colour) == [nil, "yellow", "yellow", nil])
    }

    @Test func aPageWithoutHighlightsAndAPlainOneAreAsTheyWere() throws {
        try shelf.importPDF([TestPDF.Page("Slack water at noon"), TestPDF.Page("Spring tide")])
        let before: [String] = try [1, 2].map { try Digest.of(file: shelf.rendered(page: $0)) }
        try shelf.json("highlight", "1", "--text", "Slack water")
        #expect(try Digest.of(file: shelf.rendered(page: 1)) != before[0])
        #expect(try Digest.of(file: shelf.rendered(page: 1, "--plain")) == before[0])
        #expect(try Digest.of(file: shelf.rendered(page: 2)) == before[1])
    }

    @Test func theFilesOwnHighlightIsDrawnOnceAndTakesANewColour() throws {
        let pdf: Path = try shelf.importPDF([courierPage(["Slack water at noon"], annotations: [mark(row: 0, 6..<11)])])
        let plain: String = try Digest.of(file: shelf.rendered("--plain"))
        #expect(try Digest.of(file: shelf.rendered()) == plain)
        try shelf.json("notes")
        try shelf.json("note", "@1", "--colour", "blue")
        #expect(try Colouring(shelf.rendered()).words(onPage: 1, of: pdf) == ["water:blue"])
        // One worker draws both, and must not remember the change.
        let files: [Path] = ["a.png", "b.png"].map { shelf.scratch[$0] }
        try shelf.run(
            input: "render 1 1 --dpi 72 --output \(files[0])\nrender 1 1 --plain --dpi 72 --output \(files[1])\n")
        #expect(try Digest.of(file: files[1]) == plain)
    }

    @Test(arguments: [0, 1, 2, 3]) func aDjVuIsColouredByItsTextLayer(turns: Int) throws {
        let words: String =
            #"(word 200 400 400 450 "Slack") (word 450 400 650 450 "Tides") (word 700 400 900 450 "Table")"#
        let script: String =
            "select 1\nset-txt\n(page 0 0 1696 600 (line 200 400 900 450 \(words)))\n.\nset-rotation \(turns)\n"
        try TestScan.writeDjVu(to: shelf.scratch["tides.djvu"], showing: [""], script: script)
        try shelf.json("import", shelf.scratch["tides.djvu"].text)
        try shelf.json("highlight", "1", "--text", "Tides", "--colour", "green")
        let picture = try Colouring(shelf.rendered())
        let colours: [String?] = [300.0, 550, 800].map { x in
            let (left, top) = [(x, 175.0), (175, 1696 - x), (1696 - x, 425), (425, x)][turns]
            return picture.colour(x: left * 0.36, y: top * 0.36)
        }
        #expect(colours == [nil, "green", nil])
    }

    @Test func aRecognisedScanIsColouredOrSaysWhyNot() throws {
        let lines: [TestPDF.Line] = column(Self.rows)
        try shelf.importPDF([TestScan.page(showing: lines)])
        let twin: Path = try shelf.scratch.write("twin.pdf", bytes: TestPDF(layout: [TestPDF.Page(lines: lines)]).bytes)
        try shelf.json("ocr", "1")
        try shelf.json("highlight", "1", "--text", "wrote every evening")
        try expect(["wrote:yellow", "every:yellow", "evening:yellow"], of: twin)

        shelf.environment["PATH"] = shelf.scratch["nowhere"].text
        let result = try shelf.run("render", "1", "1", "--output", shelf.scratch["bare.png"].text)
        #expect(result.status == 0 && shelf.scratch["bare.png"].exists)
        #expect(result.errors.contains("Could not draw 1 highlight on page 1: tesseract is not installed"))
    }
}
