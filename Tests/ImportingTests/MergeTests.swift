import LibraryStore
import LibraryTestSupport
import Model
import Support
import TestSupport
import Testing

@Suite struct MergeTests {
    @Test func nothingOfEitherBookIsLostAndUndoPartsThem() throws {
        let shelf = try ShelfProgram()
        try shelf.json("import", shelf.writePDF("in/a.pdf", title: "Tides", pages: ["one", "two", "three"]).text)
        try shelf.json("import", shelf.writeEPUB("in/b.epub").text)
        let script = "tag 1 --add sea\ntag 2 --add moon\nfav 2\nread 1 3\nmark here\nread 2 2\nmark there\n"
        try #require(shelf.run(input: script).status == 0)
        let library = try Library(shelf.folder)
        try library.save(ItemList(name: "Trip", members: .chosen([2])))
        let before = try shelf.everything()
        let notes = try library.bookmarks().map(\.id).sorted()
        let merged = try shelf.json("merge", "1", "2")
        #expect(merged["files"].each("format") == ["pdf", "epub"] && merged["favourite"] == JSON(true))
        #expect(merged["tags"].strings.sorted() == ["moon", "sea"] && merged["authors"] == ["Ana Vell"])
        #expect(merged["details"]["other_titles"] == "Tide Tables")
        #expect(try library.bookmarks(of: 1).map(\.id).sorted() == notes && notes.count == 2)
        #expect(try library.savedPlace(of: 1, in: .epub)?.page == 2 && library.savedPage(of: 1) == 3)
        #expect(try library.lists().map(\.members) == [.chosen([1])])
        let after = try shelf.everything()
        for _ in 1...2 {
            try shelf.json("undo")
            #expect(try shelf.everything() == before && library.lists().map(\.members) == [.chosen([2])])
            try shelf.json("redo")
            #expect(try shelf.everything() == after && library.lists().map(\.members) == [.chosen([1])])
        }
        try shelf.writeEPUB("in/b.epub", chapters: ["<p>revised</p>"])
        try shelf.importFolder()
        #expect(try shelf.titles("books", "--by", "none") == ["Tides"] && shelf.run("doctor").status == 0)
    }

    @Test func aSecondFileOfOneFormatIsSetAsideAndStaysSo() throws {
        let shelf = try ShelfProgram()
        try shelf.json("import", shelf.writePDF("in/a.pdf", title: "Tides", pages: ["one", "two", "three"]).text)
        let spare = try shelf.writePDF("in/b.pdf", title: "Tides", pages: ["uno", "dos"])
        try shelf.json("import", spare.text)
        try #require(shelf.run(input: "read 2 2\nread 1 3\n").status == 0)
        let said = try shelf.run("merge", "1", "2").output
        #expect(said.contains("b.pdf") && said.contains("may differ") && said.contains("now a bookmark"), "\(said)")
        let book = try shelf.json("show", "1")
        #expect(book["details"]["other_files"].string == spare.text && book["position"].int == 3)
        #expect(book["bookmarks"].list.map { $0["page"].int } == [2])
        try shelf.scratch.write("in/moved.pdf", bytes: spare.read(limit: .list))
        try shelf.importFolder()
        #expect(try shelf.fileNames() == [["a.pdf"]])
    }

    @Test func aCopyThatWasSetAsideIsNoStray() throws {
        let shelf = try ShelfProgram()
        for name in ["a", "b"] { try shelf.writePDF("in/\(name).pdf", title: "Tides", pages: [name]) }
        try shelf.importFolder("--copy")
        let spare = try required(shelf.json("merge", "1", "2")["details"]["other_files"].string)
        try shelf.alter("DELETE FROM step_part; DELETE FROM undo_step")
        #expect(try Library(shelf.folder).undoableOwnFiles() == [Path(spare).name])
    }

    @Test func rowsOfOneListStayMerged() throws {
        let shelf = try ShelfProgram()
        let rows = "title,author,year,isbn\nSalt,Ana Vell,1994,0306406152\nSalt,Ana Vell,2001,9781861972712\n"
        let list = try shelf.scratch.write("books.csv", rows).text
        try shelf.json("import", list)
        let details = try shelf.json("merge", "1", "2")["details"]
        #expect(details["year"] == "1994" && details["other_year"] == "2001")
        #expect(try shelf.titles("books", "isbn:9781861972712", "--by", "none") == ["Salt"])
        for source in [list, try shelf.scratch.write("moved.csv", rows).text] {
            #expect(try shelf.json("import", source)["added"].int == 0 && shelf.json("show", "1")["details"] == details)
        }
        try shelf.scratch.write("books.csv", rows.replacing("2001", with: "2002"))
        #expect(try shelf.json("import", list)["added"].int == 0 && shelf.json("show", "1")["details"] == details)
    }

    @Test func stationsKeepEveryAddressAndSongsEveryWord() throws {
        let shelf = try ShelfProgram()
        let stations = "#EXTM3U\n#EXTINF:-1,Night\nhttp://a.example/1\n#EXTINF:-1,Late\nhttp://b.example/2\n"
        try shelf.json("import", shelf.scratch.write("a.m3u", stations).text)
        #expect(try shelf.json("merge", "night", "late")["mirrors"] == ["http://b.example/2"])
        let other = try shelf.scratch.write("b.m3u", "#EXTM3U\n#EXTINF:-1,Later\nhttp://b.example/2\n")
        #expect(try shelf.json("import", other.text)["added"].int == 0)
        #expect(try shelf.json("show", "1")["url"] == "http://a.example/1")
        try shelf.json("add", "song", "--title", "Salt", "--artist", "Ana", "--lyrics", "la la")
        try shelf.json("add", "song", "--title", "Salt", "--artist", "Bo", "--lyrics", "[00:01.50]lo lo")
        let refused = try shelf.run("merge", "1", "3")
        #expect(refused.status == 1 && refused.errors.contains("is a song"))
        #expect(try shelf.run("merge", "3").status == 2 && shelf.run("merge", "3", "3").status == 1)
        let song = try shelf.json("merge", "3", "4")
        #expect(song["lyrics"] == "la la" && song["details"]["other_lyrics"] == "[00:01.500]lo lo")
    }

    @Test func aSplitBookIsNoDuplicateAndCanBeMergedAgain() throws {
        let shelf = try ShelfProgram()
        try shelf.writePDF("in/tides.pdf", title: "Tide Tables", author: "Ana Vell", pages: ["one"])
        try shelf.writeEPUB("in/tides.epub")
        try shelf.importFolder()
        try shelf.json("split", "1", "epub")
        #expect(try shelf.json("duplicates")["groups"] == [])
        try shelf.json("merge", "1", "2")
        try shelf.importFolder()
        #expect(try shelf.fileNames() == [["tides.pdf", "tides.epub"]])
    }
}
