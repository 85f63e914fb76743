import Database
import Glibc
import Support
import TestSupport
import Testing

extension ShelfProgram {
    /// It watches `~/Books`, which holds book 1.
    static func watchingBooks(_ flags: String...) throws -> ShelfProgram {
        let shelf = try ShelfProgram()
        try shelf.drop("Books/tides.pdf", "Tide Tables")
        try shelf.json(["watch", shelf.scratch["Books"].text] + flags)
        return shelf
    }

    @discardableResult
    func drop(_ name: String, _ title: String, words: String = "cockles") throws -> Path {
        try writePDF(name, title: title, author: "Ana Vell", pages: ["\(title) \(words)", "whelks"])
    }

    func watched() throws -> [String] { try json("watch")["folders"].strings }
}

@Suite struct RescanTests {
    @Test func watchAndUnwatchAreOneStepEach() throws {
        let shelf = try ShelfProgram.watchingBooks()
        let folder: String = shelf.scratch["Books"].text
        #expect(try shelf.watched() == [folder] && shelf.json("search", "cockles")["total"].int == 1)
        #expect(try shelf.json("watch", folder + "/").counts == [0, 0, 1])
        #expect(try shelf.json("unwatch", folder)["folders"].list.isEmpty && shelf.titles("books") == ["Tide Tables"])
        #expect(try shelf.json("undo")["undone"].string == "unwatch “Books”" && shelf.watched() == [folder])
        #expect(try shelf.json("undo")["undone"].string == "watch “Books”")
        #expect(try shelf.watched().isEmpty && shelf.titles("books").isEmpty)
        #expect(try shelf.json("rescan").counts == [0, 0, 0])
        try shelf.json("redo")
        #expect(try shelf.watched() == [folder] && shelf.json("rescan").counts == [0, 0, 1])
    }

    @Test func whatCannotBeWatchedIsRefusedAndChangesNothing() throws {
        let shelf = try ShelfProgram.watchingBooks()
        let good: String = try shelf.drop("More/salt.pdf", "Salt").parent.text
        for (name, reason) in [("gone", "no such file"), ("Books/tides.pdf", "not a folder"), ("library", "itself")] {
            let result = try shelf.run("watch", good, shelf.scratch[name].text)
            #expect(result.status == 1 && result.errors.contains(reason))
        }
        #expect(try shelf.run("watch", good, "--tag", String(repeating: "x", count: 100_000)).status == 1)
        #expect(try shelf.run("unwatch", good).status == 1 && shelf.run("watch", "--documents").status == 2)
        #expect(try shelf.watched().count == 1 && shelf.titles("books") == ["Tide Tables"])
    }

    @Test func newChangedAndMovedFilesAreTakenIn() throws {
        let shelf = try ShelfProgram.watchingBooks("--tag", "sea")
        try shelf.json("read", "1", "2")
        try shelf.json("tag", "1", "--add", "mine", "--remove", "sea")
        try shelf.drop("Books/deep/salt.pdf", "Salt")
        try shelf.scratch["Books/tides.pdf"].move(to: shelf.scratch["Books/deep/moved.pdf"])
        // Another book takes the old name.
        try shelf.drop("Books/tides.pdf", "Wool")
        #expect(try shelf.json("rescan").counts == [2, 1, 0])
        let moved = try shelf.json("show", "1")
        #expect(moved["path"].string == shelf.scratch["Books/deep/moved.pdf"].text && moved["position"].int == 2)
        #expect(try moved["tags"].strings == ["mine"] && shelf.titles("books", "tag:sea") == ["Salt", "Wool"])
        try shelf.drop("Books/deep/salt.pdf", "Salt", words: "samphire and more")
        #expect(try shelf.json("rescan").counts == [0, 1, 2] && shelf.json("search", "samphire")["total"].int == 1)
    }

    @Test func aTypedRescanIsTheUsersStep() throws {
        let shelf = try ShelfProgram.watchingBooks()
        try shelf.drop("Books/salt.pdf", "Salt")
        try shelf.scratch.write("Books/Bo Tarn - Low Water.lrc", "[00:01.00]The tide is out\n")
        #expect(try shelf.json("rescan").counts == [2, 0, 1] && shelf.json("rescan").counts == [0, 0, 3])
        #expect(try shelf.json("undo")["undone"].string == "rescan" && shelf.titles("books") == ["Tide Tables"])
        #expect(try shelf.json("rescan").counts == [2, 0, 1])
    }

    @Test func whatWasRemovedOrMergedAwayStaysOut() throws {
        let shelf = try ShelfProgram.watchingBooks()
        try shelf.drop("Books/a.pdf", "Salt")
        try shelf.drop("Books/b.pdf", "Wool")
        try shelf.json("rescan")
        try shelf.json("merge", "2", "3")
        try shelf.json("remove", "1")
        #expect(try shelf.json("rescan")["left_removed"].int == 1 && shelf.titles("books").count == 1)
        for name in ["tides", "b"] {
            try shelf.scratch["Books/\(name).pdf"].move(to: shelf.scratch["Books/\(name)-moved.pdf"])
        }
        #expect(
            try shelf.json("rescan")["added"].int == 0
                && shelf.json("watch", shelf.scratch["Books"].text)["added"].int == 0)
        // The book comes back with its old path, and finds its file again.
        #expect(try shelf.json("undo")["undone"].string == "remove “Tide Tables”")
        #expect(try shelf.json("rescan")["updated"].int == 1 && shelf.titles("books", "is:missing").isEmpty)
    }

    @Test func aListThatMovesBringsBackNothingThatWasRemoved() throws {
        let shelf = try ShelfProgram.watchingBooks()
        try shelf.scratch.write("Books/old/radio.m3u", "#EXTM3U\n#EXTINF:-1,Night\nhttps://radio.example/night\n")
        try shelf.scratch.write("Books/old/books.csv", "title,author\nSalt,Bo Tarn\nWool,Bo Tarn\n")
        #expect(try shelf.json("rescan").counts == [3, 0, 1])
        for title in ["night", "salt"] { try shelf.json("remove", title) }
        try shelf.scratch["Books/old"].move(to: shelf.scratch["Books/new"])
        let result = try shelf.json("rescan")
        #expect(result.counts == [0, 0, 2] && result["left_removed"].int == 2)
    }

    @Test func aBookFollowsACopyOnceItsOwnFileHasGone() throws {
        let shelf = try ShelfProgram.watchingBooks()
        try shelf.scratch["Books/tides.pdf"].copyAtomically(to: shelf.scratch["Books/copy.pdf"])
        #expect(try shelf.json("rescan").counts == [0, 0, 1])
        try shelf.scratch["Books/tides.pdf"].remove()
        #expect(try shelf.json("rescan").counts == [0, 1, 0])
    }

    @Test func aFileOrAFolderThatHasGoneRemovesNothing() throws {
        let shelf = try ShelfProgram.watchingBooks()
        let folder: Path = shelf.scratch["Books"]
        try folder.move(to: shelf.scratch["Away"])
        for state in ["missing", "empty"] {
            let result = try shelf.run("rescan")
            #expect(result.status == 0 && result.errors.contains("Its books are kept."))
            #expect(try shelf.json("watch")["watched"].each("state") == [state])
            #expect(try shelf.titles("books", "is:missing") == ["Tide Tables"])
            #expect(try shelf.run("doctor").output.contains("· The watched folder"))
            try folder.createFolder()
        }
        try shelf.scratch["Away"].move(to: folder)
        #expect(try shelf.json("rescan").counts == [0, 0, 1])
        try shelf.drop("Books/salt.pdf", "Salt")
        try shelf.scratch["Books/tides.pdf"].remove()
        #expect(try shelf.json("rescan").counts == [1, 0, 0] && shelf.titles("books", "is:missing") == ["Tide Tables"])
    }

    @Test func aFileThatFailedIsLeftUntilItChanges() throws {
        let shelf = try ShelfProgram.watchingBooks()
        try shelf.scratch.write("Books/bad.pdf", "%PDF-1.4 and no more")
        let first = try shelf.run("--json", "rescan")
        #expect(first.status == 1 && first.json["problems"].list.count == 1)
        #expect(try shelf.json("rescan")["problems"].list.isEmpty)
        #expect(try shelf.json("doctor")["problems"].each("area").contains("folders"))
        try shelf.drop("Books/bad.pdf", "Mended")
        #expect(try shelf.json("rescan").counts == [1, 0, 1])
    }

    @Test func unfinishedAndHiddenFilesAreLeft() throws {
        let shelf = try ShelfProgram.watchingBooks()
        for name in ["a.pdf.part", "b.crdownload", ".c.pdf", ".hidden/d.pdf"] { try shelf.drop("Books/" + name, name) }
        try shelf.scratch.write("Books/a.pdf", "")
        let open = try Descriptor(shelf.drop("Books/open.pdf", "Open"), flags: O_WRONLY)
        let result = try shelf.json("rescan")
        #expect(result.counts == [0, 0, 1] && result["notices"].text.contains("still being written"))
        open.close()
        try shelf.scratch["Books/a.pdf.part"].move(to: shelf.scratch["Books/a.pdf"])
        // A program that another test is starting may hold the open file for a moment longer.
        try waitUntil { try shelf.json("rescan").counts == [0, 0, 3] }
    }

    @Test func nestedFoldersLoopsOddNamesAndTheLibraryItself() throws {
        let shelf = try ShelfProgram()
        try shelf.drop(
            "Books/" + String(losslessBytes: [0xE9, 0xFF]) + "/caf" + String(losslessBytes: [0xE9]) + ".pdf", "Café")
        try shelf.scratch.write("Books/Notes/log.txt", "Harbour Log\n\nThe wind backed at noon.\n")
        try shelf.scratch.write("Books/readme.txt", "Nothing to read here.\n")
        try shelf.json("import", "--copy", shelf.drop(".away/kept.pdf", "Kept").text)
        try shelf.json("backup")
        #expect(symlink(shelf.scratch.path.text, shelf.scratch["Books/loop"].text) == 0)
        #expect(try shelf.json("watch", shelf.scratch.path.text, "--tag", "all").counts == [1, 0, 0])
        #expect(
            try shelf.json("watch", shelf.scratch["Books/Notes"].text, "--documents", "--tag", "notes")["added"].int
                == 1)
        try shelf.scratch.write("Books/Notes/more.txt", "More\n\nIt veered again.\n")
        #expect(try shelf.json("rescan").counts == [1, 0, 2] && shelf.json("rescan").counts == [0, 0, 3])
        #expect(try shelf.titles("books", "tag:all", "tag:notes").count == 2)
        try shelf.json("watch", shelf.scratch["Books/loop"].text)
        #expect(try shelf.watched().count == 2)
    }

    @Test func aCalibreLibraryIsFollowedByItsDatabase() throws {
        let shelf = try ShelfProgram()
        try shelf.drop("Calibre/one/book.pdf", "Inner Title")
        let calibre = try Connection(
            shelf.scratch["Calibre/metadata.db"], access: .create, subject: Connection.Subject("it", ifDamaged: ""))
        try calibre.execute(
            script: """
                CREATE TABLE books (id INTEGER PRIMARY KEY, title, path, has_cover, timestamp, pubdate, uuid);
                CREATE TABLE books_authors_link (id, book, author);
                CREATE TABLE data (book, name, format);
                INSERT INTO books VALUES (1, 'Salt', 'one', 0, '', '', 'u1'), (2, 'Wool', 'two', 0, '', '', 'u2');
                INSERT INTO data VALUES (1, 'book', 'PDF');
                """)
        #expect(try shelf.json("watch", shelf.scratch["Calibre"].text).counts == [2, 0, 0])
        #expect(try shelf.json("rescan").counts == [0, 0, 2])
        try shelf.json("remove", "wool")
        let terminal = try PseudoTerminal.shell(shelf)
        try calibre.execute(script: "INSERT INTO books VALUES (3, 'Flax', 'three', 0, '', '', 'u3')")
        try terminal.expect("~/Calibre: added “Flax” (book 3).")
        #expect(try shelf.titles("books") == ["Flax", "Salt"])
    }
}
