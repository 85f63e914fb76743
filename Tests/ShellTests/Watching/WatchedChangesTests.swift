import Glibc
import Support
import TestSupport
import Testing

extension ShelfProgram {
    /// As a viewer does when it saves a note.
    fileprivate func resave(_ name: String) throws {
        try scratch[name].writeAtomically(scratch[name].read(limit: .book) + Array("%note\n".utf8))
    }

    fileprivate func paths(of id: Int) throws -> [String] {
        try json("show", "\(id)")["files"].each("path").map { Path($0).name }
    }
}

@Suite struct WatchedChangesTests {
    @Test func exportsAndBackupsAreNoNews() throws {
        let shelf = try ShelfProgram.watchingBooks()
        try shelf.json("add", "book", "--title", "Paper", "--author", "Bo Tarn")
        try shelf.json("add", "station", "--title", "Night", "--url", "https://radio.example/night")
        try shelf.json("import", shelf.scratch.write("Bo Tarn - Low Water.lrc", "[00:01.00]The tide is out\n").text)
        let log: Path = try shelf.scratch.write("log.txt", "Harbour Log\n\nThe wind backed at noon.\n")
        try shelf.json("import", "--documents", "--copy", log.text)
        try shelf.json("edit", "5", "--author", "Bo Tarn")
        for format in ["json", "csv", "m3u", "lrc", "feed", "files"] {
            let name: String = ["lrc", "files"].contains(format) ? format : "all." + format
            try shelf.json("export", "--format", format, "--output", shelf.scratch["Books/" + name].text)
        }
        try shelf.json("backup", shelf.scratch["Books/snapshot"].text)
        try shelf.json("remove", "2", "3")
        try shelf.json("edit", "4", "--title", "Ebb")
        let result = try shelf.json("rescan")
        #expect(result.counts == [0, 0, 1] && result["notices"].strings.count { $0.hasPrefix("Passed over") } == 2)
        #expect(try shelf.json("rescan")["notices"].list.isEmpty)
        #expect(try shelf.json("import", shelf.scratch["Books/all.m3u"].text)["added"].int == 1)
    }

    @Test func aRemovedBookStaysOutWhenItsFileIsSavedAgain() throws {
        let shelf = try ShelfProgram.watchingBooks()
        try shelf.json("edit", "1", "--title", "Neaps")
        try shelf.json("remove", "1")
        try shelf.resave("Books/tides.pdf")
        #expect(try shelf.json("rescan")["left_removed"].int == 1 && shelf.titles("books").isEmpty)
        try shelf.json("undo")
        #expect(try shelf.json("rescan").counts == [0, 1, 0] && shelf.json("doctor")["healthy"].bool == true)
        #expect(try shelf.titles("books") == ["Neaps"] && shelf.json("rescan").counts == [0, 0, 1])
    }

    @Test func aBookThatAnUndoBringsBackGivesUpAPathThatAnotherHasTaken() throws {
        let shelf = try ShelfProgram.watchingBooks()
        try shelf.json("remove", "1")
        try shelf.drop("Books/tides.pdf", "Wool")
        let terminal = try PseudoTerminal.shell(shelf, columns: 400)
        try terminal.expect("added “Wool” (book 2).\nshelf> ")
        try terminal.type("undo\r")
        try terminal.expect("now holds another book")
        #expect(try shelf.titles("books", "is:missing") == ["Tide Tables"] && shelf.paths(of: 2) == ["tides.pdf"])
    }

    @Test(arguments: ["rescan", "index"])
    func anotherBookSavedOverAFileIsANewItem(command: String) throws {
        let shelf = try ShelfProgram.watchingBooks()
        try shelf.json("edit", "1", "--title", "Neaps", "--set", "rating=5")
        let original: [UInt8] = try shelf.scratch["Books/tides.pdf"].read(limit: .book)
        try shelf.writePDF("Books/tides.pdf", title: "Gamma Rays", author: "Cy Dorn", pages: ["one", "two"])
        #expect(try shelf.run(command).errors.contains("Book 1, “Neaps”, is kept"))
        #expect(try shelf.titles("books", "is:missing", "rating:5") == ["Neaps"])
        #expect(try shelf.titles("books", "-is:missing") == ["Gamma Rays"])
        try shelf.scratch.write("Books/back.pdf", bytes: original)
        #expect(try shelf.json("rescan").counts == [0, 1, 1] && shelf.paths(of: 1) == ["back.pdf"])
    }

    @Test func aRenamedBookKeepsItsFileWhenThatChanges() throws {
        let shelf = try ShelfProgram.watchingBooks()
        try shelf.json("edit", "1", "--title", "Neaps", "--author", "Bo Tarn")
        try shelf.writePDF("Books/tides.pdf", title: "Tide Tables", author: "Ana Vell", pages: ["a", "b", "c"])
        #expect(try shelf.json("rescan").counts == [0, 1, 0] && shelf.titles("books", "-is:missing") == ["Neaps"])
    }

    @Test func twoFilesThatChangePlacesKeepTheirBooks() throws {
        let shelf = try ShelfProgram.watchingBooks()
        try shelf.writePDF("Books/rays.pdf", title: "Gamma Rays", author: "Cy Dorn", pages: ["one"])
        try shelf.json("rescan")
        for (old, new) in [("tides", "x"), ("rays", "tides"), ("x", "rays")] {
            try shelf.scratch["Books/\(old).pdf"].move(to: shelf.scratch["Books/\(new).pdf"])
        }
        let result = try shelf.json("rescan")
        #expect(try result.counts == [0, 2, 0] && result["notices"].list.isEmpty && shelf.paths(of: 1) == ["rays.pdf"])
    }

    @Test func aBookFindsItsMovedFileWhenAMergeIsUndone() throws {
        let shelf = try ShelfProgram.watchingBooks()
        try shelf.scratch.write("Books/b.epub", bytes: TestEPUB("Salt", chapters: ["<p>brine</p>"]).bytes)
        try shelf.json("rescan")
        try shelf.json("merge", "1", "2")
        try shelf.scratch["Books/b.epub"].move(to: shelf.scratch["Books/c.epub"])
        let terminal = try PseudoTerminal.shell(shelf)
        try terminal.expect("(book 1).\nshelf> ")
        try terminal.type("undo\r")
        try terminal.expect("updated “Salt” (book 2).\nshelf> ")
        try terminal.run("redo")
        #expect(try shelf.paths(of: 1) == ["tides.pdf", "c.epub"] && shelf.titles("books").count == 1)
    }

    @Test func theSpareOfAMergeIsNoNews() throws {
        let shelf = try ShelfProgram.watchingBooks()
        try shelf.drop("Books/salt.pdf", "Salt")
        try shelf.json("rescan")
        try shelf.json("merge", "1", "2")
        try shelf.drop("Books/tin.pdf", "Tin")
        let terminal = try PseudoTerminal.shell(shelf)
        #expect(try !terminal.expect("added “Tin” (book 3).\nshelf> ").contains("passed over"))
    }

    @Test func aFileThatJoinedAnUndoneBookArrivesAgain() throws {
        let shelf = try ShelfProgram.watchingBooks()
        try shelf.json("add", "book", "--title", "Salt", "--author", "Ana Vell")
        try shelf.drop("Books/salt.pdf", "Salt")
        let terminal = try PseudoTerminal.shell(shelf)
        try terminal.expect("updated “Salt” (book 2).\nshelf> ")
        try terminal.type("undo\r")
        try terminal.expect("added “Salt” (book 3).\nshelf> ")
        try terminal.run("redo")
        #expect(try shelf.paths(of: 2).isEmpty && shelf.paths(of: 3) == ["salt.pdf"])
        #expect(try shelf.json("doctor")["healthy"].bool == true)
    }

    @Test func anOpenFileIsLeftHoweverOldItsTime() throws {
        let shelf = try ShelfProgram.watchingBooks()
        let file = try Descriptor(shelf.scratch["Books/slow.pdf"], flags: O_WRONLY | O_CREAT)
        defer { file.close() }
        try file.write(Array("%PDF-1.4".utf8))
        #expect(futimens(file.number, Array(repeating: timespec(tv_sec: 1_000_000_000, tv_nsec: 0), count: 2)) == 0)
        #expect(try shelf.json("rescan")["notices"].text.contains("still being written"))
    }
}
