import Support
import TestSupport
import Testing

private func calibreExport(_ annotations: String...) -> String {
    #"{"type":"calibre_annotation_collection","annotations":[\#(annotations.joined(separator: ","))]}"#
}

private func calibreBookmark(_ title: String, at cfi: String, day: Int = 1, format: String = "EPUB") -> String {
    #"{"type":"bookmark","title":"\#(title)","pos_type":"epubcfi","pos":"epubcfi(\#(cfi))","format":"\#(format)","#
        + #""timestamp":"2024-03-0\#(day)T10:00:00Z"}"#
}

/// What is one note or one book, and what is two.
@Suite struct NoteIdentityTests {
    private let lua: String = "books/low.sdr/metadata.epub.lua"

    @Test(arguments: [Passage.tide, "came over", "over the causeway an hour"])
    func aHighlightAdjustedAtBothEndsCountsOnce(adjusted: String) throws {
        let shelf = try ShelfProgram()
        func file(_ text: String, paragraph: Int, day: Int) -> String {
            sidecar([mark(text, paragraph: paragraph, #"["datetime_updated"] = "2023-07-0\#(day) 10:00:00""#)])
        }
        let first: String = file("tide came over the causeway", paragraph: 1, day: 1)
        try shelf.bring(lua, first)
        try shelf.onNotes("note", "@1", "mine")
        for text in [file(adjusted, paragraph: 2, day: 2), first] {
            try shelf.bring(lua, text)
            #expect(try shelf.noteTexts("text") == [adjusted] && shelf.noteTexts("note") == ["mine"])
        }
        #expect(try shelf.bring(lua, file("whelks", paragraph: 3, day: 3))["notes"].int == 1)
    }

    @Test func aKindlesShortWordsReplaceNothingThatTheyAreNoFormOf() throws {
        let shelf = try ShelfProgram()
        try shelf.bring(
            clippings: clipping("the party was over", at: "5-7"), clipping("art", at: "5-5"),
            clipping("salt", at: "20"), clipping("We raked the salt into heaps", at: "20-21"),
            clipping("Good point on tides", at: "60", kind: "Note"),
            clipping("Good", at: "60", kind: "Note", time: "9:45:00"), clipping("Whelksss", at: "70", kind: "Note"),
            clipping("Whelks", at: "70", kind: "Note", time: "9:04:09"))
        #expect(try shelf.noteTexts("text").prefix(3) == ["the party was over", "art", "We raked the salt into heaps"])
        #expect(try shelf.noteTexts("note").dropFirst(3) == ["Good point on tides", "Good", "Whelks"])
    }

    @Test func aLongHighlightReplacesItsEarlierFormAmongManyOthers() throws {
        let shelf = try ShelfProgram()
        let others: String = (1...40).map { clipping("whelk \($0) here", at: "\(100 + 3 * $0)") }.joined()
        let long: String = [Passage.tide, Passage.boats, Passage.salt].joined(separator: " ")
        try shelf.bring(clippings: clipping(Passage.boats, at: "160-162"), others, clipping(long, at: "100-220"))
        #expect(try shelf.noteTexts("text").filter { !$0.hasPrefix("whelk") } == [long])
    }

    @Test func titlesThatDifferInBracketsAreTwoBooksUnlessTheTextJoinsThem() throws {
        let shelf = try ShelfProgram()
        try shelf.bring(lowWater("Low Water (Annotated)"))
        try shelf.bring(
            clippings: clipping("whelks", in: "Report (Spring) (Bo Tarn)"),
            clipping("cockles", in: "Report (Autumn) (Bo Tarn)"),
            clipping(Passage.tide, in: "Low Water (Tidal Classics) (Ana Vell)"))
        #expect(try ["1", "2", "3"].map { try shelf.notes($0).count } == [1, 1, 1])
    }

    @Test func aBookIsFoundAmongHundredsOfItsTitle() throws {
        let shelf = try ShelfProgram()
        let letters: [Character] = Array("abcdefghijklmnopqrst")
        let authors: [String] = letters.flatMap { first in letters.map { "Ana Vell\(first)\($0)" } }
        try shelf.bring("a.txt", authors.map { clipping("whelks", in: "Poems (\($0))") }.joined())
        #expect(try shelf.bring(clippings: clipping("cockles", at: "9", in: "Poems (Velltt, A.)")).counts == [0, 0, 0])
        #expect(try shelf.notes("400").count == 2)
    }

    @Test func aSidecarThatWasCutShortAndTheWholeOneAreOneBook() throws {
        let shelf = try ShelfProgram()
        let whole: String = sidecar([mark(Passage.tide), mark(Passage.boats, chapter: 2)])
        let cut: Path = try shelf.scratch.write(
            "x.sdr/metadata.epub.lua", whole.lines.prefix(4).joined(separator: "\n"))
        #expect(try shelf.run("import", cut.text).status == 1)
        #expect(try shelf.bring("x.sdr/metadata.epub.lua", whole).counts == [0, 0, 0] && shelf.notes().count == 2)
    }

    @Test func aNoteThatWentWithASplitTakesItsChangesThere() throws {
        let shelf = try ShelfProgram()
        func file(_ note: String, day: Int) -> String {
            calibreExport(
                #"{"type":"highlight","uuid":"a","highlighted_text":"\#(Passage.tide)","notes":"\#(note)","#
                    + #""spine_index":0,"timestamp":"2024-03-0\#(day)T10:00:00Z"}"#)
        }
        try shelf.bring(lowWater())
        try shelf.bring("a.json", file("one", day: 1), "--book", "1")
        try shelf.json("edit", "1", "--add-file", shelf.writePDF("low.pdf", pages: ["cockles"]).text)
        try shelf.json("split", "1", "epub")
        let export: Path = try shelf.scratch.write("a.json", file("two", day: 2))
        #expect(try shelf.run("import", export.text, "--book", "1").output == "Updated 1 note.\n")
        #expect(try shelf.notes("1").isEmpty && shelf.notes("2").map { $0["note"] } == ["two"])
        try shelf.onNotes("unmark", "@1")
        #expect(try shelf.run("import", export.text, "--book", "1").output.contains("1 note that you had removed"))
    }

    @Test func calibresBookmarkIsOnThePageOfItsPoint() throws {
        let shelf = try ShelfProgram()
        try shelf.bring(lowWater())
        // The heading and two paragraphs come before the entries.
        func entry(_ number: Int) -> String { "/4/2/4/\(2 * (number + 3))/1:3@50:12.5" }
        let pages: [Int?] = try ([Passage.boats] + [36, 60].map { "Entry \($0) of log 1" }).map { text in
            defer { _ = try? shelf.json("undo") }
            return try shelf.json("highlight", "1", "--text", text)["notes"].list.first?["page"].int
        }
        #expect(Set(pages).count == 3)
        let lost: String = calibreBookmark("Lost", at: "/4/2/4/900/1:0")
        try shelf.bring("books/low.json", calibreExport(lost, calibreBookmark("Here", at: entry(36))))
        #expect(try shelf.notes().map { $0["page"].int } == [pages[0], pages[1]])
        try shelf.bring("books/low.json", calibreExport(lost, calibreBookmark("Here", at: entry(60), day: 2)))
        #expect(try shelf.notes().map { $0["page"].int } == [pages[0], pages[2]])
    }

    @Test func calibresBookmarksAreNoBooksAndFindTheirPagesAfterTheFile() throws {
        let shelf = try ShelfProgram()
        try shelf.bring(clippings: clipping(Passage.tide))
        let marks: [String] = ["EPUB", "AZW3"].map { calibreBookmark("Bookmark #1", at: "/6/2/4/2", format: $0) }
        let list: String = "[\(marks.joined(separator: ","))]"
        #expect(try shelf.bring("a.json", list, "--book", "1")["notes"].int == 2)
        try shelf.bring(lowWater())
        try shelf.bring("a.json", list, "--book", "1")
        #expect(try shelf.noteTexts("section") == ["Chapter 1", "Chapter 3", "-"])
    }

    @Test func aListOfBooksThatHoldsHighlightsIsAListOfBooks() throws {
        let shelf = try ShelfProgram()
        try shelf.bring("a.json", #"[{"title":"Tin","authors":"Bo Tarn","highlights":[{"highlighted_text":"x"}]}]"#)
        #expect(try shelf.titles("books") == ["Tin"])
    }
}
