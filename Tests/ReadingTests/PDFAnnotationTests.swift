import Support
import TestSupport
import Testing

@Suite struct PDFAnnotationTests {
    private static let rows: [String] = [
        "Slack water comes at noon", "and the flood by teatime", "so mend the nets early",
    ]

    private let shelf: ShelfProgram

    init() throws { shelf = try ShelfProgram() }

    @discardableResult
    private func importPage(_ annotations: String...) throws -> Path {
        try shelf.importPDF([courierPage(Self.rows, annotations: annotations)])
    }

    private func notesOfFreshImport(of file: Path) throws -> [String] {
        let other = try ShelfProgram()
        try other.json("import", file.text)
        return try other.noteLines()
    }

    @Test func marksAndNotesAreReadAndTheRestIsNot() throws {
        var page: TestPDF.Page = courierPage(
            Self.rows,
            annotations: [
                mark("StrikeOut", row: 2, 3..<7, "/C [0.8 0 0]"),
                mark(row: 0, 0..<11, "/C [0.4 0.9 0.5] /Contents (Neaps\\r\\ntoo) /M (D:20240102030405+01'00')"),
                mark("Underline", row: 1, 8..<13, "/C [0 0 1] /Contents (flood)"),
                mark("Squiggly", row: 1, 17..<24, ""),
                mark(row: 30, 0..<9, "/Contents (On a picture)"), mark(row: 2, 12..<16, "/F 2"),
                "/Subtype /Text /Rect [20 680 40 700] /Contents (Ask Ana)", "/Subtype /Text /Rect [20 20 40 40]",
                "/Subtype /FreeText /Rect [300 666 400 686] /DA (/Helv 9 Tf) /Contents (Typed)",
                "/Subtype /Popup /Rect [9 9 99 99] /Contents (Popup)",
                "/Subtype /Link /Rect [9 9 99 99] /Contents (Link)",
            ])
        page.label = "xii"
        try shelf.importPDF([page])
        #expect(
            try shelf.noteLines().sorted() == [
                "1 Slack water|Neaps\ntoo|green", "1 flood||blue", "1 mend||red", "1 teatime||yellow", "1 |Ask Ana|",
                "1 |On a picture|", "1 |Typed|",
            ])
        let first: JSON = try shelf.json("notes", "neaps")["notes"].list[0]
        #expect(first["added"].string == "2024-01-02T02:04:05Z" && first["label"].string == "xii")
    }

    @Test func laterAnnotationsComeAtTheNextImportAndTheUsersChangesStay() throws {
        let (water, flood) = (mark(row: 0, 6..<11), mark(row: 1, 8..<13))
        try importPage(water, flood)
        try shelf.json("notes")
        try shelf.json("note", "@1", "Mine")
        try shelf.json("unmark", "@2")
        // The viewer has also moved the corners of one.
        try importPage(mark(row: 2, 12..<16), water.replacing("108", with: "107"), flood)
        #expect(try shelf.noteLines() == ["1 water|Mine|yellow", "1 nets||yellow"])
    }

    @Test func anUnchangedFileThatAnEarlierShelfReadIsReadForItsNotes() throws {
        let pdf: Path = try importPage(mark(row: 0, 6..<11))
        try shelf.json("edit", "1", "--title", "My tides")
        let forgetting: String = "DELETE FROM annotation; DELETE FROM imported_note; DELETE FROM inner_title"
        try TestScan.run("sqlite3", [shelf.library.appending("library.sqlite").text, forgetting])
        for _ in 0..<2 {
            #expect(try shelf.json("import", pdf.text).counts == [0, 0, 1])
            #expect(try shelf.noteLines() == ["1 water||yellow"] && shelf.titles("books") == ["My tides"])
            try shelf.json("undo")
        }
    }

    @Test func aFileThatIsGivenByHandBringsItsNotesInOneStep() throws {
        func write(_ name: String, _ annotations: String...) throws -> String {
            let pdf = TestPDF(title: "Tides", layout: [courierPage(Self.rows, annotations: annotations)])
            return try shelf.scratch.write(name, bytes: pdf.bytes).text
        }
        let first: String = try write("a.pdf", mark(row: 0, 6..<11))
        #expect(try shelf.run("add", "book", "--file", first).errors.contains("Took 1 note"))
        try shelf.json("edit", "1", "--file", write("b.pdf", mark(row: 0, 6..<11), mark(row: 2, 12..<16)))
        #expect(try shelf.noteLines() == ["1 water||yellow", "1 nets||yellow"])
        try shelf.json("undo")
        #expect(try shelf.noteLines() == ["1 water||yellow"])
        try shelf.json("undo")
        #expect(try shelf.noteLines() == [] && shelf.titles("books") == [])
        try shelf.json("redo")
        #expect(try shelf.json("import", first)["notes"].int == 0 && shelf.noteLines() == ["1 water||yellow"])
    }

    @Test func theCopyShowsWhatTheUserHasMadeOfTheFilesOwn() throws {
        let pdf: Path = try importPage(
            mark(row: 0, 0..<5, "/C [1 1 0] /Contents (Old)"), mark(row: 1, 8..<13), mark(row: 2, 3..<7),
            "/Subtype /Text /Rect [20 20 40 40] /Contents (Ask Ana)")
        let hash: String = try Digest.of(file: pdf)
        try shelf.json("notes", "slack")
        try shelf.json("note", "@1", "Nouvelle idée", "--colour", "red")
        try shelf.json("notes", "flood")
        try shelf.json("unmark", "@1")
        try shelf.json("highlight", "1", "--text", "noon", "--note", "Or so")
        try shelf.json("read", "1", "1")
        try shelf.json("mark")
        try shelf.json("mark", "Begin here")
        let before: [String] = try shelf.noteLines()
        let copy: Path = try shelf.exportedPDF()
        #expect(
            try notesOfFreshImport(of: copy).sorted() == [
                "1 Slack|Nouvelle idée|red", "1 mend||yellow", "1 noon|Or so|yellow", "1 |Ask Ana|", "1 |Begin here|",
            ])
        #expect(try shelf.drawn(of: copy).words(onPage: 1, of: pdf) == ["Slack:red", "noon:yellow", "mend:yellow"])

        #expect(try shelf.json("import", copy.text, pdf.text).counts == [0, 0, 1])
        #expect(try shelf.noteLines() == before && Digest.of(file: pdf) == hash)
    }

    @Test func whatIsMarkedInACopyComesBackToItsBook() throws {
        let pdf: Path = try importPage()
        try shelf.json("highlight", "1", "--text", "water")
        let stamp: String = "annotated by Shelf, copy of sha256:\(try Digest.of(file: pdf)) 1 1704164640 1704164650"
        let page: TestPDF.Page = courierPage(
            Self.rows, annotations: [mark(row: 0, 0..<5, "/M (D:20240102030405Z)"), mark(row: 2, 3..<7, "/M (D:2025)")])
        // The title makes room for the producer, so that the cross-references stay true.
        let room: String = String(repeating: "x", count: 40)
        let text = String(decoding: TestPDF(title: room, layout: [page]).bytes, as: UTF8.self)
        let title: String = "/Title <FEFF\(String(repeating: "0078", count: 40))>"
        let producer: String = "/Producer (\(stamp))"
        let copy: Path = try shelf.scratch.write(
            "copy.pdf",
            text.replacing(title, with: producer + String(repeating: " ", count: title.count - producer.count)))
        // The book's own file has been saved again meanwhile.
        try importPage(mark(row: 1, 8..<13))
        #expect(try shelf.json("import", copy.text).counts == [0, 0, 1])
        #expect(try shelf.noteLines() == ["1 water||yellow", "1 flood||yellow", "1 mend||yellow"])
    }

    @Test func anAnnotationThatWasNeverImportedIsKeptAndNotDoubled() throws {
        let pdf: Path = try importPage()
        try shelf.json("highlight", "1", "--text", "water", "--note", "Mine")
        let page = courierPage(
            Self.rows, annotations: [mark(row: 0, 6..<11, "/Contents (Theirs)"), mark(row: 2, 3..<7)])
        try shelf.scratch.write(pdf.name, bytes: TestPDF(title: "Tides", layout: [page]).bytes)
        #expect(try notesOfFreshImport(of: shelf.exportedPDF()) == ["1 water|Theirs\nMine|yellow", "1 mend||yellow"])
    }

    @Test func highlightsOfAnotherFormatGoInAndThoseThatCannotAreNamed() throws {
        let sentence: String = "The lamplighter counted eleven herons on the breakwater."
        let epub = TestEPUB(
            "Tides", by: [], chapters: ["<p>\(sentence)</p><p>Only the electronic edition has this sentence.</p>"])
        try shelf.json("import", shelf.scratch.write("tides.epub", bytes: epub.bytes).text)
        try shelf.json("highlight", "1", "--text", sentence)
        try shelf.json("highlight", "1", "--text", "Only the electronic edition")
        let refusal = try shelf.run("export", "1", "--output", shelf.scratch["a.pdf"].text)
        #expect(refusal.status != 0 && refusal.errors.contains("it has only EPUB"))
        try shelf.importPDF([TestPDF.Page(sentence)])
        let report: JSON = try shelf.json("export", "1", "--output", shelf.scratch["a.pdf"].text)
        #expect(
            report["notices"].strings == [
                "Left out 1 note that is not found in the PDF: “Only the electronic edition”."
            ])
        #expect(try notesOfFreshImport(of: shelf.scratch["a.pdf"]) == ["1 \(sentence)||yellow"])
    }

    @Test func noFileIsReplacedUnaskedAndABooksOwnNever() throws {
        let pdf: Path = try importPage(mark(row: 0, 6..<11))
        let hash: String = try Digest.of(file: pdf)
        let taken: Path = try shelf.scratch.write("out/taken.pdf", "old")
        #expect(try shelf.run("export", "1", "--output", taken.text).status != 0 && taken.contents() == "old")
        try shelf.json("export", "1", "--output", taken.text, "--force")
        #expect(try taken.readStart(count: 4) == Array("%PDF".utf8) && taken.parent.children() == [taken])
        try TestScan.run("ln", ["-s", pdf.text, shelf.scratch["link.pdf"].text])
        for name in [pdf, shelf.scratch["link.pdf"]] {
            #expect(try shelf.run("export", "1", "--output", name.text, "--force").errors.contains("a book's own file"))
        }
        #expect(try Digest.of(file: pdf) == hash)
    }

    @Test func aCopyThatCannotBeWrittenWholeLeavesNothing() throws {
        try shelf.importPDF((1...400).map { TestPDF.Page("Leaf \($0)") })
        try shelf.json("highlight", "1", "--text", "Leaf 399")
        let result = try shelf.sh("ulimit -f 80; exec \"$0\" export 1 --output \(shelf.scratch["out/a.pdf"])")
        #expect(
            result.status == 1 && result.errors.contains("out/a.pdf") && !shelf.scratch["out/a.pdf"].exists,
            "\(result.errors)")
    }
}

@Suite(.enabled(if: Project.publicFiles != nil)) struct PublicPDFAnnotationTests {
    private let shelf: ShelfProgram

    init() throws { shelf = try ShelfProgram() }

    private func take(_ name: String) throws {
        try shelf.json("import", #require(Project.publicFiles).appending(name).text)
    }

    @Test func commentsAndStickyNotes() throws {
        try take("highlights/pdf-comments.pdf")
        #expect(
            try shelf.noteLines() == [
                "1 Heading\nLink to heading that is working with vim-pandoc.\nLink to heading that|long highlight|yellow",
                "1 not working|short highlight|yellow", "1 Some more text||yellow", "1 |dual\n\npara note|", "1 |s|",
            ])
    }

    @Test func marksInTwoColumns() throws {
        try take("highlights/pdf-two-columns.pdf")
        let notes: [JSON] = try shelf.json("notes")["notes"].list
        #expect(notes.map(\.["page"].int) == [1, 1, 1, 1, 1, 1, 2, 2, 2])
        #expect(notes[0]["text"].string == "nostrud exercitation")
        #expect(
            notes[3]["text"].string == "At vero eos et accusamus et iusto odio dignissimos ducimus, qui blanditiis "
                + "praesentium voluptatum deleniti atque corrupti,")
        let commented: [String] = notes.compactMap { note in
            note["note"].string?.nonEmpty.map { "\(note["text"].string?.prefix(6) ?? "") \($0)" }
        }
        #expect(commented == ["Itaque Nonsense!", "equal blah blah", ", Struck comma"])
    }

    @Test func aLockedPDFIsCopiedWithItsPasswordAndStaysLocked() throws {
        try take("pdfs/libreoffice-password.pdf")
        let password: [String] = ["--password", "openpassword"]
        try shelf.json(["highlight", "1", "--text", "amet. Lorem ipsum dolor"] + password)
        #expect(try shelf.run("export", "1", "--output", shelf.scratch["a.pdf"].text).errors.contains("--password"))
        let copy: Path = try shelf.exportedPDF(password[0], password[1])
        #expect(throws: Failure.self) { try TestScan.run("pdfinfo", [copy.text]) }
        try TestScan.run("pdftocairo", ["-upw", password[1], "-pdf", copy.text, shelf.scratch["open.pdf"].text])
        let words: [String] = try shelf.drawn(of: shelf.scratch["open.pdf"]).words(
            onPage: 1, of: shelf.scratch["open.pdf"])
        #expect(words == ["amet.", "Lorem", "ipsum", "dolor"].map { $0 + ":yellow" })
    }
}
