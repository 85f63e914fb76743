import Glibc
import Support
import TestSupport
import Testing

extension PseudoTerminal {
    /// Drops a book and waits for it. Whatever was there before it has been looked at by then.
    @discardableResult
    fileprivate func see(_ title: String, arriveIn shelf: ShelfProgram, folder: String = "Books") throws -> String {
        try shelf.drop("\(folder)/\(title).pdf", title)
        return try expect("added “\(title)”") + expect("shelf> ")
    }
}

@Suite struct WatcherTests {
    @Test func aShellTakesInWhatCameBeforeItAndWhatComesWhileItIsOpen() throws {
        let shelf = try ShelfProgram.watchingBooks()
        try shelf.drop("Books/salt.pdf", "Salt")
        #expect(try shelf.run(input: "books\nstats\n").status == 0 && shelf.titles("books") == ["Tide Tables"])
        let terminal = try PseudoTerminal.shell(shelf)
        try terminal.expect("~/Books: added “Salt” (book 2).")
        try terminal.type("search samp")
        try shelf.drop("Books/new/deeper/wool.pdf", "Wool", words: "samphire")
        try terminal.expect("~/Books: added “Wool” (book 3).\nshelf> search samp")
        #expect(try terminal.run("hire").contains("Wool"))
        try shelf.scratch["Books/new"].move(to: shelf.scratch["Books/old"])
        try terminal.expect("updated “Wool” (book 3).")
        try terminal.see("Flax", arriveIn: shelf, folder: "Books/old/deeper")
        try terminal.type("quit\r")
        #expect(terminal.finish() == .exited(0))
        #expect(try shelf.json("doctor")["healthy"].bool == true)
    }

    @Test func aFileIsLeftUntilItHasBeenWrittenWhole() throws {
        let shelf = try ShelfProgram.watchingBooks()
        let bytes: [UInt8] = TestPDF(title: "Slow", author: nil, pages: ["one", "two"]).bytes
        let file = try Descriptor(shelf.scratch["Books/slow.pdf"], flags: O_WRONLY | O_CREAT)
        try file.write(Array(bytes.prefix(100)))
        let terminal = try PseudoTerminal.shell(shelf)
        #expect(try !terminal.see("Salt", arriveIn: shelf).contains("slow.pdf"))
        try file.write(Array(bytes.dropFirst(100)))
        file.close()
        #expect(try !terminal.expect("added “Slow”").contains("Could not"))
    }

    @Test func undoAndRedoPassOverTheWatcher() throws {
        let shelf = try ShelfProgram.watchingBooks()
        let terminal = try PseudoTerminal.shell(shelf)
        try terminal.run("edit 1 --title Neaps")
        try shelf.scratch["Books/tides.pdf"].move(to: shelf.scratch["Books/moved.pdf"])
        try terminal.expect("updated “Neaps” (book 1).\nshelf> ")
        #expect(try terminal.run("undo").contains("Undone: edit"))
        try terminal.see("Salt", arriveIn: shelf)
        #expect(try shelf.titles("books", "-is:missing") == ["Salt", "Tide Tables"])
        #expect(try terminal.run("redo").contains("Redone: edit"))
        #expect(try shelf.titles("books", "-is:missing") == ["Neaps", "Salt"])
    }

    @Test func whatAnUndoTookOutWaitsForItsRedo() throws {
        let shelf = try ShelfProgram.watchingBooks()
        try shelf.drop("Books/salt.pdf", "Salt")
        try shelf.json("rescan")
        let terminal = try PseudoTerminal.shell(shelf)
        #expect(try terminal.run("undo").contains("Undone: rescan"))
        try terminal.see("Wool", arriveIn: shelf)
        try terminal.run("redo")
        #expect(try shelf.json("stats")["books"].int == 3 && shelf.titles("books").count == 3)
    }

    @Test func aBookKeepsAMainFileWhenTheUsersOwnIsUndone() throws {
        let shelf = try ShelfProgram.watchingBooks()
        try shelf.json("add", "book", "--title", "Salt", "--author", "Ana Vell")
        let epub = try shelf.scratch.write("salt.epub", bytes: TestEPUB("Salt", chapters: ["<p>brine</p>"]).bytes)
        try shelf.json("import", epub.text)
        let terminal = try PseudoTerminal.shell(shelf)
        try shelf.drop("Books/salt.pdf", "Salt", words: "samphire")
        try terminal.expect("updated “Salt” (book 2).\nshelf> ")
        try terminal.run("undo")
        try shelf.json("index")
        #expect(try shelf.json("search", "samphire")["total"].int == 1)
        try terminal.run("redo")
        #expect(try shelf.json("show", "2")["files"].each("format") == ["epub", "pdf"])
    }

    @Test func watchUnwatchAndUndoTakeEffectAtOnce() throws {
        let shelf = try ShelfProgram()
        for name in ["Books", "Other"] { try shelf.scratch[name].createFolder() }
        try shelf.scratch.write("Bookmarks", "")
        let terminal = try PseudoTerminal.shell(shelf)
        #expect(try terminal.run("watch ~/Bo\t").contains("Watching ~/Books."))
        try terminal.see("Salt", arriveIn: shelf)
        try terminal.run("watch ~/Other")
        #expect(try terminal.run("unwatch ~/B\t").contains("No longer watching ~/Books."))
        try shelf.drop("Books/wool.pdf", "Wool")
        try terminal.see("Flax", arriveIn: shelf, folder: "Other")
        #expect(try shelf.titles("books") == ["Flax", "Salt"])
        try terminal.type("undo\r")
        try terminal.expect("added “Wool”")
    }

    @Test func aFolderThatAppearsLaterIsFollowed() throws {
        let shelf = try ShelfProgram.watchingBooks()
        try shelf.scratch["Books"].move(to: shelf.scratch["Away"])
        let terminal = try PseudoTerminal(shelf)
        try terminal.expect("~/Books is not there just now. Its books are kept.")
        try shelf.drop("Away/salt.pdf", "Salt")
        try shelf.scratch["Away"].move(to: shelf.scratch["Books"])
        try terminal.expect("added “Salt”")
        try terminal.see("Wool", arriveIn: shelf)
    }

    @Test func aFailureIsToldOnce() throws {
        let shelf = try ShelfProgram.watchingBooks()
        let terminal = try PseudoTerminal.shell(shelf, columns: 400)
        try shelf.scratch.write("Books/bad.pdf", "%PDF-1.4 and no more")
        try terminal.expect("bad.pdf")
        #expect(try !terminal.see("Salt", arriveIn: shelf).contains("bad.pdf"))
    }

    @Test func twoShellsAddEachBookOnce() throws {
        let shelf = try ShelfProgram.watchingBooks()
        let terminals = [try PseudoTerminal.shell(shelf), try PseudoTerminal.shell(shelf)]
        for number in 1...5 { try shelf.drop("Books/\(number).pdf", "Volume \(number)") }
        try waitUntil { try shelf.json("search", "cockles")["total"].int == 6 }
        for terminal in terminals {
            try terminal.type("quit\r")
            #expect(terminal.finish() == .exited(0))
        }
        #expect(try shelf.json("stats")["books"].int == 6 && shelf.json("doctor")["healthy"].bool == true)
    }

    @Test func afterARestoreTheFoldersOfTheSnapshotAreFollowed() throws {
        let shelf = try ShelfProgram.watchingBooks()
        try shelf.json("backup", shelf.scratch["snapshot"].text)
        let terminal = try PseudoTerminal.shell(shelf)
        try terminal.see("Salt", arriveIn: shelf)
        try terminal.type("restore ~/snapshot\r")
        try terminal.expect("Restored 1 item.")
        try terminal.expect("added “Salt” (book 3)")
        #expect(try shelf.json("doctor")["healthy"].bool == true)
    }

    @Test func theReaderShowsWhatArrives() throws {
        let shelf = try ShelfProgram.watchingBooks()
        let terminal = try PseudoTerminal.shell(shelf)
        try terminal.type("read 1\r")
        try terminal.expect("p. 1 of 2")
        try shelf.drop("Books/salt.pdf", "Salt")
        try terminal.expect("added “Salt”")
    }
}
