import Database
import Glibc
import LibraryStore
import LibraryTestSupport
import Model
import Support
import TestSupport
import Testing

@Suite struct BackupTests {
    @Test func aSnapshotBringsEverythingBackOnAnotherMachine() throws {
        let (first, second) = (try fullLibrary(), try ShelfProgram())
        let pdf = TestPDF(pages: ["spice"]).bytes
        let server = try StandInServer { .file(pdf, for: $0) }
        try first.json("import", server.url + "/Dune.pdf")
        server.stop()
        let snapshot = try first.backUp()
        let untouched = try snapshot.hashes()
        let reply = try second.json("restore", snapshot.text)
        #expect(reply["items"].int == 27 && reply["previous"] == .null)
        #expect(try second.everything() == first.everything() && snapshot.hashes() == untouched)
        #expect(try second.json("read", "dune")["pages"].each("text") == ["spice"])
        #expect(try second.json("undo", "--list") == first.json("undo", "--list"))
    }

    @Test func aSnapshotIsConsistentWhileAnotherShelfWrites() throws {
        let shelf = try ShelfProgram()
        try shelf.addBook("First")
        let pairs = try (1...20).map { pair in
            let files = try ["a", "b"].map { try shelf.writePDF("\(pair)\($0).pdf", pages: ["\(pair)\($0)"]) }
            return "import '\(files[0])' '\(files[1])' --copy --no-index"
        }
        let writer = try shelf.start(script: pairs)
        var counts: Set<Int> = []
        while writer.process.poll() == nil {
            let snapshot = try shelf.backUp()
            let copy = try Library(LibraryFolder(snapshot))
            try copy.checkIntegrity()
            let files = try copy.bookFiles().map(\.file)
            #expect(try files.count == (copy.steps().count - 1) * 2)
            for file in files { #expect(try copy.folder.owns(file.path) && Digest.of(file: file.path) == file.hash) }
            counts.insert(files.count)
            try snapshot.remove()
        }
        #expect(writer.process.wait() == .exited(0) && !counts.isSubset(of: [0, 40]))
    }

    @Test func aSnapshotNeverReplacesAnything() throws {
        let shelf = try ShelfProgram.withOwnFiles()
        let (snapshot, note) = (try shelf.backUp(), try shelf.scratch.write("disk/note.txt", "mine"))
        for taken in [snapshot, note, shelf.library] { #expect(try shelf.run("backup", taken.text).status == 1) }
        let made = try shelf.json("backup", note.parent.text)
        #expect(try Path(made["path"].string ?? "").parent == note.parent && note.contents() == "mine")
        #expect(made["files"].int == 13)
    }

    @Test func aSnapshotOfALibraryWithADamagedFileSaysSoAndCanBeRestored() throws {
        let shelf = try ShelfProgram.withOwnFiles()
        try shelf.folder.files.children()[0].scribble(at: 100)
        #expect(try shelf.run("backup", shelf.scratch["snapshot"].text).errors.contains("lacks 1 file"))
        let result = try ShelfProgram().run("restore", shelf.scratch["snapshot"].text)
        #expect(result.status == 0 && result.errors.contains("1 downloaded file could not be found"))
    }

    @Test(arguments: Damage.allCases + [nil])
    func aDamagedSnapshotIsRefusedAndNothingChanges(damage: Damage?) throws {
        let shelf = try ShelfProgram.withOwnFiles()
        let snapshot = LibraryFolder(try shelf.backUp())
        try shelf.addBook("Later")
        try damage?.apply(to: snapshot.catalogue) ?? snapshot.files.children()[0].scribble(at: 100)
        let before = try shelf.library.hashes()
        let result = try shelf.run("restore", snapshot.path.text)
        #expect(result.status == 1 && result.errors.contains("Try an"), "\(result.errors)")
        #expect(try shelf.library.hashes() == before)
    }

    @Test func aRestoreFirstSavesThePresentStateAndReusesNoID() throws {
        let shelf = try ShelfProgram.withOwnFiles()
        let (snapshot, earlier) = (try shelf.backUp(), try shelf.everything())
        let id = try shelf.addBook("Later")
        let later = try shelf.everything()
        try shelf.folder.files.children()[0].remove()
        let previous = try #require(shelf.json("restore", snapshot.text)["previous"].string)
        #expect(try shelf.everything() == earlier && shelf.json("doctor")["healthy"].bool == true)
        #expect(try shelf.addBook("Next") == id + 1)
        try shelf.json("restore", previous)
        #expect(try shelf.everything() == later && shelf.addBook("Last") == id + 2)
    }

    @Test func aChangeMadeDuringARestoreIsInTheLibraryOrInTheStateThatWasSaved() throws {
        let shelf = try ShelfProgram.withOwnFiles()
        let snapshot = try shelf.backUp()
        let restorer = try shelf.start(script: Array(repeating: "restore '\(snapshot)'", count: 4))
        let library = try Library(shelf.folder)
        var titles: Set<String> = []
        while restorer.process.poll() == nil {
            let title = "Late \(titles.count)"
            _ = try library.save([Draft(Item(title: title, content: .book(Book(authors: [], file: nil, url: nil))))])
            titles.insert(title)
            usleep(5000)
        }
        #expect(restorer.process.wait() == .exited(0))
        var kept: [Int: String] = [:]
        for place in try shelf.backups(named: "before-restore") + [shelf.library] {
            let copy = try Library(LibraryFolder(place))
            try copy.forEachItem(copy.ids(matching: Query())) { kept[$0.id] = $0.title }
        }
        #expect(titles.subtracting(kept.values).isEmpty && titles.count > 4)
    }

    @Test(arguments: Damage.allCases)
    func aDamagedLibraryIsRestoredAndKeptByteForByte(damage: Damage) throws {
        let shelf = try ShelfProgram.withOwnFiles()
        let (snapshot, earlier) = (try shelf.backUp(), try shelf.everything())
        let id = try shelf.addBook("Later")
        // Where the file no longer tells which ids it gave out, a later backup does.
        if damage == .header || damage == .emptied { try shelf.json("backup") }
        try damage.apply(to: shelf.folder.catalogue)
        let damaged = try Digest.of(file: shelf.folder.catalogue)
        let previous = try #require(shelf.json("restore", snapshot.text)["previous"].string)
        #expect(try Digest.of(file: LibraryFolder(Path(previous)).catalogue) == damaged)
        #expect(try shelf.everything() == earlier && shelf.addBook("Next") == id + 1)
    }

    @Test func anOpenShellNeverWritesToAFileThatARestoreHasReplaced() throws {
        let shelf = try ShelfProgram.withSampleData()
        let snapshot = try shelf.backUp()
        let shell = try PseudoTerminal.shell(shelf, columns: 300)
        try shell.run("read 6 1 --json")
        try Damage.page.apply(to: shelf.folder.catalogue)
        try shelf.json("restore", snapshot.text)
        #expect(try shell.run("add book --title Lost").contains("Start Shelf again"))
        let shown = try shell.run("read 6 3 --json")
        #expect(shown.contains("fifty minutes"))
        try shelf.addBook("Kept")
        try shell.type("quit\r")
        shell.finish()
        #expect(try shelf.json("continue")["pages"].list.first?["page"].int == 3)
        #expect(try shelf.titles("books", "kept") == ["Kept"] && shelf.json("doctor")["healthy"].bool == true)
    }

    @Test func aDeletedLibraryIsNoticedAndComesBackFromADailyBackup() throws {
        let shelf = try ShelfProgram.withOwnFiles()
        let before = try shelf.everything()
        try shelf.folder.catalogue.remove()
        #expect(try shelf.run("books").errors.contains("library.sqlite is missing"))
        try shelf.json("restore", shelf.backups(named: "daily-")[0].text)
        #expect(try shelf.everything() == before && shelf.json("doctor")["healthy"].bool == true)
    }

    @Test func theFirstChangeOfADayMakesABackupAndSevenAreKept() throws {
        let shelf = try ShelfProgram()
        try shelf.addBook("Yesterday")
        let made = try shelf.backups(named: "daily-")[0]
        let old = (1...8).map { made.parent.appending("daily-2020-01-0\($0).sqlite") }
        for file in old { try made.copyAtomically(to: file) }
        try made.remove()
        try shelf.json("backup")
        try shelf.json("books")
        #expect(try shelf.backups(named: "daily-") == old)
        // A zone in which it is about noon, so that the day cannot end meanwhile.
        shelf.environment["TZ"] = "NOON\(Timestamp.now.seconds / 3600 % 24 - 12)"
        for title in ["Morning", "Evening"] { try shelf.addBook(title) }
        let kept = try shelf.backups(named: "daily-")
        #expect(try kept.dropLast() == old.suffix(6) && shelf.backups(named: "backup-").count == 1)
        try shelf.json("restore", kept[6].text)
        #expect(try shelf.titles("books") == ["Yesterday"])
    }
}
