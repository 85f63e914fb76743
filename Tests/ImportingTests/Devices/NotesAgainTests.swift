import Support
import TestSupport
import Testing

@Suite struct NotesAgainTests {
    private let first: String = clipping(Passage.tide)
    private let second: String = clipping(Passage.boats, at: "200-202", time: "9:30:00")
    private let lua: String = "books/low.sdr/metadata.epub.lua"

    @Test func onlyWhatIsNewIsAddedAndEditsAndRemovalsStay() throws {
        let shelf = try ShelfProgram()
        try shelf.bring(lowWater())
        let said = try shelf.run("import", shelf.scratch.write("a.txt", first + second).text)
        #expect(said.output == "Added 2 highlights to 1 book; 2 were found on their page.\n`notes 1` lists them.\n")
        try shelf.onNotes("note", "@1", "mine", "--colour", "red")
        try shelf.onNotes("unmark", "@2")
        #expect(try shelf.bring(clippings: first, second, clipping(Passage.salt, at: "400"))["notes"] == .integer(1))
        #expect(try shelf.noteTexts("text") == [Passage.tide, Passage.salt])
        #expect(try shelf.notes()[0]["note"] == "mine" && shelf.notes()[0]["colour"] == "red")
        let again = try shelf.run("import", shelf.scratch["a.txt"].text)
        #expect(again.output == "Nothing added.\nLeft out 1 note that you had removed. 1 note was there already.\n")
        #expect(try shelf.json("undo")["undone"] == "import “My Clippings.txt”" && shelf.notes().count == 1)
        #expect(try shelf.json("import", shelf.scratch["My Clippings.txt"].text)["notes"] == .integer(1))
    }

    @Test func aDryRunCountsAndAnUndoTakesTheBookBackToo() throws {
        let shelf = try ShelfProgram()
        #expect(
            try shelf.bring("a.txt", first + second, "--dry-run")["notes"] == .integer(2)
                && shelf.titles("books").isEmpty)
        #expect(try shelf.bring("a.txt", first + second).counts == [1, 0, 0])
        try shelf.json("undo")
        #expect(try shelf.titles("books").isEmpty)
        try shelf.json("redo")
        #expect(try shelf.bring("a.txt", first + second)["notes"] == .integer(0) && shelf.notes().count == 2)
    }

    @Test func anAdjustedHighlightReplacesItsEarlierFormAcrossImports() throws {
        let shelf = try ShelfProgram()
        let short: String = clipping("The tide came over", at: "52-52", time: "9:00:00")
        try shelf.bring(clippings: short)
        try shelf.onNotes("note", "@1", "mine")
        #expect(try shelf.bring(clippings: first)["notes"] == .integer(0))
        try shelf.bring(clippings: short)
        try shelf.bring(clippings: short, first)
        #expect(try shelf.noteTexts("text") == [Passage.tide] && shelf.noteTexts("note") == ["mine"])
        // In one file the last counts, also if it is the shorter.
        let other = try ShelfProgram()
        #expect(try other.bring(clippings: first, short, clipping("tide", at: "54-55"))["notes"] == .integer(2))
        #expect(try other.noteTexts("text") == ["The tide came over", "tide"])
    }

    @Test func aKindleNoteJoinsItsHighlightWheneverEitherComes() throws {
        let shelf = try ShelfProgram()
        let note: String = clipping("check the almanac", at: "54", kind: "Note")
        let early: String = clipping("why whistle?", at: "202", kind: "Note")
        try shelf.bring(clippings: first, early)
        #expect(try shelf.noteTexts("text") == [Passage.tide, "-"])
        try shelf.bring(clippings: first, early, note, second)
        #expect(try shelf.noteTexts("note") == ["check the almanac", "why whistle?"])
        let reworded: String = clipping("check the almanac again", at: "54", kind: "Note", time: "9:10:00")
        try shelf.bring(clippings: first, note, reworded, clipping("a pity", at: "53", kind: "Note"))
        #expect(try shelf.noteTexts("note") == ["check the almanac again\n\na pity", "why whistle?"])
    }

    @Test func whatTheDeviceChangesComesAlongUnlessTheUserHasChangedIt() throws {
        let shelf = try ShelfProgram()
        func file(_ note: String, _ colour: String, day: Int) -> String {
            let more: String =
                #"["note"] = "\#(note)", ["color"] = "\#(colour)", ["datetime_updated"] = "2023-07-0\#(day) 10:00:00""#
            return sidecar([mark(Passage.tide, more), mark(Passage.boats, chapter: 2, more)])
        }
        try shelf.bring(lua, file("one", "olive", day: 1))
        try shelf.onNotes("note", "@2", "mine", "--colour", "red")
        let said = try shelf.run("import", shelf.scratch.write(lua, file("two", "cyan", day: 2)).text)
        #expect(said.output.contains("Updated 1 note. Kept your wording of 1 note"))
        try shelf.bring(lua, file("one", "olive", day: 1))
        #expect(try shelf.noteTexts("note") == ["two", "mine"] && shelf.noteTexts("colour") == ["blue", "red"])
        try shelf.bring(
            lua,
            sidecar([
                mark(Passage.tide + " And more.", #"["note"] = "two", ["datetime_updated"] = "2023-08-01 10:00:00""#)
            ]))
        #expect(try shelf.noteTexts("text") == [Passage.tide + " And more.", Passage.boats])
    }

    @Test func onePassageFromSeveralSourcesIsOneHighlightButShortWordsAtTwoPlacesAreTwo() throws {
        let shelf = try ShelfProgram()
        try shelf.bring(lowWater())
        try shelf.json("highlight", "1", "--text", "the causeway", "--note", "own")
        try shelf.json("highlight", "1", "--text", "high water", "--page", "1")
        try shelf.bring(clippings: second, clipping("kindle", at: "202", kind: "Note"), clipping("the causeway"))
        let marks: [String] = [
            mark(Passage.boats, chapter: 2, #"["note"] = "koreader", ["color"] = "blue""#),
            mark("high water", chapter: 3, paragraph: 2, made: "2023-06-06 08:00:00", #"["pageno"] = 68"#),
        ]
        #expect(try shelf.bring(lua, sidecar(marks))["notes"] == .integer(1))
        #expect(try shelf.noteTexts("text") == ["the causeway", "high water", Passage.boats, "high water"])
        #expect(
            try shelf.noteTexts("note") == ["own", "", "kindle\n\nkoreader", ""] && shelf.notes()[2]["colour"] == "blue"
        )
        #expect(try shelf.notes()[3]["section"] == "Chapter 3")
    }

    @Test func koreadersExportsRepeatNothingOfItsSidecar() throws {
        let shelf = try ShelfProgram()
        try shelf.bring(lua, sidecar([mark("high water", chapter: 2, paragraph: 2), mark(Passage.tide)]))
        let entries: [String] = [2, 3].map {
            #"{"text":"high water","time":168600000\#($0),"pn_xp":"/body/DocFragment[\#($0)]/body/p[2]/text().0"}"#
        }
        let export: String =
            #"{"title":"Low Water","author":"Ana Vell","entries":[\#(entries.joined(separator: ","))]}"#
        #expect(try shelf.bring("a.json", export)["notes"] == .integer(1))
        #expect(
            try shelf.bring(clippings: clipping(Passage.tide, at: "page 3", kind: "highlight"))["notes"] == .integer(0))
        #expect(
            try shelf.bring("sync/low.epub.annotations.lua", sidecar([mark(Passage.tide)], title: "", author: ""))[
                "notes"] == .integer(0))
        #expect(try shelf.titles("books") == ["Low Water"])
    }

    @Test func theMemoryGoesThroughAnExport() throws {
        let shelf = try ShelfProgram()
        try shelf.bring(lowWater())
        try shelf.bring(clippings: first, second)
        try shelf.json("highlight", "1", "--text", Passage.salt, "--note", "own")
        try shelf.onNotes("unmark", "@2")
        let export: Path = shelf.scratch["all.json"]
        try shelf.json("export", "--output", export.text)
        let other = try ShelfProgram()
        #expect(try other.json("import", export.text)["notes"] == .integer(2))
        try other.json("export", "--output", other.scratch["all.json"].text)
        #expect(
            try JSON(parsing: export.contents())["items"]
                == JSON(parsing: other.scratch["all.json"].contents())["items"])
        #expect(try other.bring(clippings: first, second)["notes"] == .integer(0))
        for library in [shelf, other] {
            try library.onNotes("note", "@1", "edited")
            try library.onNotes("note", "@2", "edited too")
            #expect(try library.json("import", export.text)["notes"] == .integer(0))
            #expect(try library.noteTexts("note") == ["edited", "edited too"])
        }
    }

    @Test func aNoteEditedInTheOtherLibraryComesWithItsNextExport() throws {
        let (shelf, other) = try (ShelfProgram(), ShelfProgram())
        try shelf.bring(clippings: first)
        for note in ["one", "two"] {
            try shelf.onNotes("note", "@1", note)
            try shelf.json("export", "--force", "--output", shelf.scratch["all.json"].text)
            try other.json("import", shelf.scratch["all.json"].text)
            #expect(try other.noteTexts("note") == [note])
        }
    }

    @Test func theMemoryGoesThroughAMergeAndASplit() throws {
        let shelf = try ShelfProgram()
        try shelf.bring(lowWater("Ebb"))
        let marks: String = sidecar([mark(Passage.tide), mark(Passage.salt, chapter: 3)], title: "Ebb")
        try shelf.bring(lua, marks)
        try shelf.bring(clippings: first, second)
        try shelf.json("notes", "2")
        try shelf.json("unmark", "@2")
        try shelf.json("merge", "1", "2")
        #expect(try shelf.bring(clippings: first, second).counts == [0, 0, 0])
        #expect(try shelf.noteTexts("text") == [Passage.tide, Passage.salt])
        try shelf.json("edit", "1", "--add-file", shelf.writePDF("ebb.pdf", pages: ["cockles"]).text)
        try shelf.json("split", "1", "epub")
        #expect(
            try shelf.bring(lua, marks)["notes"] == .integer(0)
                && shelf.bring(clippings: first, second)["notes"] == .integer(0))
        #expect(try shelf.notes().count == 2)
    }

    @Test func theMemoryGoesThroughABackup() throws {
        let (shelf, other) = try (ShelfProgram(), ShelfProgram())
        let note: String = clipping("check the almanac", at: "54", kind: "Note")
        try shelf.bring(clippings: first, note, second)
        try shelf.onNotes("note", "@1", "mine")
        try shelf.onNotes("unmark", "@2")
        try other.json("restore", shelf.backUp().text)
        #expect(try other.bring(clippings: first, note, second, clipping(Passage.salt, at: "400"))["notes"].int == 1)
        #expect(
            try other.noteTexts("text") == [Passage.tide, Passage.salt] && other.noteTexts("note") == ["mine", ""])
    }

    @Test func aWatchedFolderTakesThemOnceAndLeavesARemovedBookOut() throws {
        let shelf = try ShelfProgram()
        let other: String = clipping(Passage.salt, in: "Tin (Bo Tarn)")
        try shelf.scratch.write("in/low.epub", bytes: lowWater().bytes)
        try shelf.scratch.write("in/My Clippings.txt", first + other)
        #expect(try shelf.json("watch", shelf.scratch["in"].text, "--documents")["notes"] == .integer(2))
        try shelf.json("remove", "tin")
        try shelf.scratch.write("in/My Clippings.txt", first + other + second)
        try shelf.scratch.write("in/low.sdr/metadata.epub.lua", sidecar([mark(Passage.tide)]))
        #expect(try shelf.json("rescan")["notes"] == .integer(1) && shelf.json("rescan")["notes"] == .integer(0))
        #expect(try shelf.titles("books") == ["Low Water"] && shelf.notes().count == 2)
    }
}
