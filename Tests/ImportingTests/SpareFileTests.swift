import LibraryStore
import LibraryTestSupport
import Model
import Support
import TestSupport
import Testing

/// What a merge has no room for.
@Suite struct SpareFileTests {
    /// Book 1 has three pages and was left at the last. Book 2 has five and was read later. Each has a bookmark.
    private func twoCopies(_ flags: String..., second: String = "b.pdf") throws -> ShelfProgram {
        let shelf = try ShelfProgram()
        let first = try shelf.writePDF("in/a.pdf", title: "Tides", pages: ["one", "two", "three"])
        let other = try shelf.writePDF("in/" + second, title: "Tides Again", pages: ["uno", "dos", "tres", "y", "z"])
        for file in [first, other] { try shelf.json(["import", file.text] + flags) }
        try #require(shelf.run(input: "read 1 1\nmark here\nread 1 3\nread 2 4\nmark there\nread 2 2\n").status == 0)
        return shelf
    }

    private func reading(of id: Int, in shelf: ShelfProgram) throws -> [String] {
        let book = try shelf.json("show", String(id))
        return ["\(book["pages"].text) pages, at \(book["position"].text)"] + book["bookmarks"].each("note")
    }

    private func export(_ shelf: ShelfProgram) throws -> String {
        let file = shelf.scratch["\(String.randomHex(bytes: 4)).json"].text
        try shelf.json("export", "--format", "json", "--output", file)
        return file
    }

    @Test(arguments: ["b.pdf", "e\u{301}.pdf"])
    func splitGivesItBackWithItsPlaceAndBookmarks(name: String) throws {
        let shelf = try twoCopies(second: name)
        let said = try shelf.run("merge", "1", "2").output
        #expect(said.contains("`split 1 pdf`") && said.contains("`edit 1 --file PATH`"), "\(said)")
        let merged = try shelf.everything()
        #expect(try shelf.json("split", "1", "pdf")["title"] == "Tides Again")
        #expect(try reading(of: 1, in: shelf) == ["3 pages, at 3", "here"])
        #expect(try reading(of: 3, in: shelf) == ["5 pages, at 2", "there"])
        #expect(try shelf.json("show", "1")["details"]["other_files"] == .null)
        #expect(try shelf.json("search", "tres")["total"].int == 1)
        try shelf.json("undo")
        #expect(try shelf.everything() == merged)
        try shelf.json("redo")
        #expect(try shelf.importFolder()["added"].int == 0 && shelf.fileNames().count == 2)
    }

    @Test func aPlacePastTheEndOfTheFileThatStaysBecomesABookmark() throws {
        let shelf = try twoCopies()
        try shelf.json("read", "2", "5")
        try shelf.json("merge", "1", "2")
        #expect(try reading(of: 1, in: shelf) == ["3 pages, at 3", "here", "there", "Where the other copy was left"])
        try shelf.json("split", "1", "pdf")
        #expect(try reading(of: 1, in: shelf) == ["3 pages, at 3", "here"])
        #expect(try reading(of: 3, in: shelf) == ["5 pages, at 5", "there"])
    }

    @Test func editSwapsItWithTheBooksFile() throws {
        let shelf = try twoCopies()
        try shelf.json("merge", "1", "2")
        let book = try shelf.json("edit", "1", "--file", shelf.scratch["in/b.pdf"].text)
        #expect(book["pages"].int == 5 && book["details"]["other_files"].string == shelf.scratch["in/a.pdf"].text)
        try shelf.scratch["in/a.pdf"].move(to: shelf.scratch["in/moved.pdf"])
        #expect(try shelf.importFolder()["added"].int == 0)
        #expect(try shelf.json("split", "1", "pdf")["path"].string == shelf.scratch["in/moved.pdf"].text)
        #expect(try reading(of: 1, in: shelf) == ["5 pages, at 2", "there"])
        #expect(try reading(of: 3, in: shelf) == ["3 pages, at 3", "here"])
    }

    @Test func shelfsOwnCopyOutlastsTidyingAndARestoreElsewhere() throws {
        let shelf = try twoCopies("--copy")
        let spare = try Path(required(shelf.json("merge", "1", "2")["details"]["other_files"].string))
        try shelf.scratch["in"].remove()
        try shelf.alter("DELETE FROM step_part; DELETE FROM undo_step")
        #expect(try shelf.run("doctor", "--fix").status == 0 && spare.exists)
        let snapshot = try shelf.backUp()
        try spare.remove()
        #expect(try shelf.run("doctor").status != 0)
        #expect(try shelf.run("split", "1", "pdf").errors.contains("set aside is missing"))
        let other = try ShelfProgram()
        try other.json("restore", snapshot.text)
        #expect(try other.json("split", "1", "pdf")["path"].string == other.folder.files.appending(spare.name).text)
        #expect(try reading(of: 3, in: other) == ["5 pages, at 2", "there"])
        // A backup holds no page index.
        try other.json("index")
        let report = try other.run("doctor")
        #expect(report.status == 0, "\(report.output)")
    }

    @Test func anExportCarriesWhatWasReadInIt() throws {
        let shelf = try twoCopies()
        try shelf.json("merge", "1", "2")
        let other = try ShelfProgram()
        try other.json("import", export(shelf))
        #expect(try other.importing(shelf.scratch["in"]) == 0)
        #expect(
            try reading(of: required(other.json("split", "1", "pdf")["id"].int), in: other) == [
                "5 pages, at 2", "there",
            ])
    }

    @Test(arguments: [false, true])
    func anEarlierExportBringsNothingBack(intoTheLater: Bool) throws {
        let shelf = try twoCopies()
        let script = """
            add book --title Salt --author "Ana Vell"
            add book --title "Salt Roads" --author "Ana Vell"
            add song --title Tin --artist Bo --lyrics "la la"
            add song --title Tin --artist Cy --lyrics "lo lo"
            add station --title Night --url http://a.example/1
            add station --title Late --url http://b.example/2
            list add trip 1 2 3 4

            """
        try #require(shelf.run(input: script).status == 0)
        let videos = """
            {"format":"shelf","version":1,"items":[
            {"kind":"video","title":"Knots","url":"https://a.example/v","channel":"Quay","description":"One"},
            {"kind":"video","title":"Knots II","url":"https://b.example/v","channel":"Pier","description":"Two"}]}
            """
        try shelf.json("import", shelf.scratch.write("videos.json", videos).text)
        let before = try export(shelf)
        var merged: [JSON] = []
        for first in stride(from: 1, to: 10, by: 2) {
            let ids = [String(first), String(first + 1)]
            merged.append(try shelf.json(["merge"] + (intoTheLater ? ids.reversed() : ids)))
        }
        let video = try required(merged.last)["details"].stringMap
        #expect(Set(video.keys) == ["other_titles", "other_urls", "other_channels", "other_description"])
        for _ in 1...2 { #expect(try shelf.json("import", before)["added"].int == 0) }
        for item in merged {
            let now = try shelf.json("show", item["id"].text)
            for key in ["title", "url", "details", "files", "lyrics", "artist", "mirrors", "description"] {
                #expect(now[key].text == item[key].text)
            }
        }
        #expect(try shelf.json("list", "trip")["items"].list.count == 2)
    }

    @Test func theOtherCoverIsKeptAndCanBeSwappedIn() throws {
        let shelf = try ShelfProgram()
        for title in ["Salt", "Tin", "Wool"] { try shelf.addBook(title) }
        for id in [2, 3] {
            let picture = try shelf.scratch.write("\(id).png", bytes: TestEPUB.picture + [UInt8(id)])
            try shelf.json("edit", String(id), "--cover", picture.text)
        }
        let library = try Library(shelf.folder)
        let covers = try [2, 3].map { try required(library.existingItem($0).picture.path) }
        #expect(try shelf.run("merge", "1", "2", "3").output.contains("`edit 1 --cover PATH`"))
        #expect(try library.existingItem(1).picture.path == covers[0])
        try shelf.alter("DELETE FROM step_part; DELETE FROM undo_step")
        #expect(try shelf.run("doctor", "--fix").status == 0)
        #expect(
            try shelf.json("edit", "1", "--cover", covers[1].text)["details"]["other_covers"].string == covers[0].text)
        #expect(try library.existingItem(1).picture.path == covers[1] && covers.allSatisfy(\.exists))
    }

    @Test func anotherSeriesKeepsItsNumberAndABegunBookStaysBegun() throws {
        let shelf = try twoCopies()
        try shelf.addBook("Salt")
        try shelf.json("edit", "3", "--set", "series=Coasts", "--set", "status=unread")
        try shelf.json("edit", "1", "--set", "series=Low Water", "--set", "series_index=2")
        try shelf.json("edit", "2", "--set", "series=Gulls")
        let book = try shelf.json("merge", "3", "1", "2")
        #expect(book["details"]["series_index"] == .null && book["details"]["other_series"] == "Low Water, #2; Gulls")
        #expect(try shelf.json("series")["series"].each("name") == ["Coasts", "Gulls", "Low Water"])
        #expect(book["status"] == "reading")
    }
}

extension ShelfProgram {
    /// How many items it adds.
    fileprivate func importing(_ path: Path) throws -> Int? { try json("import", path.text)["added"].int }
}
