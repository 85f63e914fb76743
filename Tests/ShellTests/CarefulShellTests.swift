import Database
import LibraryTestSupport
import Support
import TestSupport
import Testing

private func withBook() throws -> ShelfProgram {
    let shelf = try ShelfProgram()
    try shelf.importBook("Tide Tables", pages: ["cockles", "whelks", "mussels"])
    return shelf
}

extension ShelfProgram {
    fileprivate func position() throws -> Int? { try json("show", "1")["position"].int }
}

@Suite struct CarefulShellTests {
    @Test func theShellAsksBeforeUndoingAnothersChange() throws {
        let shelf = try withBook()
        let terminal = try PseudoTerminal(shelf, [])
        try terminal.expect("shelf>")
        try shelf.addBook("Theirs")
        for (answer, outcome) in [("n", "Cancelled"), ("y", "Undone: add")] {
            try terminal.type("undo\r")
            try terminal.expect("Take it back?")
            #expect(try shelf.titles("books").contains("Theirs"))
            try terminal.type(answer + "\r")
            try terminal.expect(outcome)
        }
        try terminal.type("undo\r")
        try terminal.expect("Undone: import")
    }

    @Test func theReaderAsksBeforeRemovingANote() throws {
        let shelf = try withBook()
        #expect(try shelf.run(input: "read 1 2\nmark the bit about whelks").status == 0)
        let terminal = try PseudoTerminal(shelf, ["read", "1", "2"])
        try terminal.expect("p. 2 of 3")
        for (answer, outcome, count) in [("n", "The bookmark stays", 1), ("y", "Removed the bookmark", 0)] {
            try terminal.type("m")
            try terminal.expect("Remove the note")
            try terminal.type(answer + "\r")
            try terminal.expect(outcome)
            #expect(try shelf.json("marks")["marks"].list.count == count)
        }
    }

    @Test func theRestOfABookInAPipeLeavesThePlace() throws {
        let shelf = try withBook()
        try shelf.json("read", "1", "2")
        #expect(try shelf.run("read", "1", "1-").output.contains("mussels") && shelf.position() == 2)
        #expect(try shelf.run("read", "1", "1-3").status == 0 && shelf.position() == 3)
    }

    @Test func aPageIsTurnedWhileAnotherProcessWritesAndThePlaceIsSavedAfterwards() throws {
        let shelf = try withBook()
        let writer = try Connection(shelf.folder.catalogue, access: .create, subject: testFile)
        try writer.transaction {
            try shelf.json("read", "1", "1")
            #expect(try shelf.json("next")["pages"].each("text") == ["whelks"] && shelf.position() == 2)
        }
        #expect(try shelf.titles("books", "is:reading") == ["Tide Tables"] && writer.int("SELECT part FROM place") == 2)
    }

    @Test func onAFullDiskTheLibraryIsListedSearchedAndRead() throws {
        let shelf = try withBook()
        let prlimit = try #require(Environment.program(named: "prlimit"))
        func run(_ arguments: String...) throws -> ShelfProgram.Result {
            try shelf.run(["--fsize=20000", Project.executable.text] + arguments, program: prlimit)
        }
        #expect(try run("books").output.contains("Tide Tables") && run("search", "whelks").output.contains("p. 2"))
        #expect(try run("read", "1", "3").output.contains("mussels"))
        #expect(try run("export", "--output", shelf.scratch["all.json"].text).status == 0)
        let change = try run("remove", "1")
        #expect(change.status == 1 && change.errors.contains("the disk is full"))
        let checkup = try run("doctor", "--fix").output
        #expect(checkup.contains("the disk is full") && !checkup.contains("damaged"))
        #expect(try shelf.json("index")["pages"].int == 0)
    }

    @Test func doctorDoesNotTakeReadOnlyLogsForDamage() throws {
        let shelf = try withBook()
        let logs = [shelf.folder.pageIndex, shelf.folder.pageText].flatMap {
            [$0.suffixed("-wal"), $0.suffixed("-shm")]
        }
        for log in logs { try log.writeAtomically([UInt8](repeating: 0, count: 64), permissions: 0o444) }
        let checkup = try shelf.runUnprivileged("doctor", "--fix").output
        #expect(checkup.contains("permission") && !checkup.contains("damaged"), "\(checkup)")
        for log in logs { try log.remove() }
        #expect(try shelf.json("index")["pages"].int == 0 && shelf.json("search", "whelks")["total"].int == 1)
    }

    @Test func aPasswordInAnAddressIsShownOnlyToPrograms() throws {
        let shelf = try ShelfProgram()
        try shelf.json("add", "station", "--title", "Night", "--url", "http://ana:sesame@radio.example/n")
        let refusal = try shelf.run("add", "book", "--title", "Tides", "--url", "ftp://ana:sesame@books.example/t")
        for text in [try shelf.run("show", "1").output, refusal.errors] {
            #expect(text.contains("ana:***@") && !text.contains("sesame"))
        }
        #expect(try shelf.json("show", "1")["url"].string == "http://ana:sesame@radio.example/n")
    }

    @Test(arguments: [("marks", "list the bookmarks of"), ("toc", "list the contents of"), ("fav", "favour")])
    func aFailureReadsAsEnglish(command: String, verb: String) throws {
        #expect(try ShelfProgram().run(command, "bees").errors.hasPrefix("Could not \(verb) “bees”"))
    }

    @Test func rowsThatReplaceHitsSaySo() throws {
        let result = try withBook().run(input: "read 1\nmark\nsearch whelks\nmarks\nmarks")
        #expect(result.errors.split(separator: "\n").count { $0.contains("not the hits for “whelks”") } == 1)
    }

    @Test func aQueryHasALimitOfWordsInWhichRepeatsCountOnce() throws {
        let shelf = try withBook()
        #expect(try shelf.json(["search"] + repeatElement("whe* ", count: 1000))["total"].int == 1)
        let long = try shelf.run("search", String(repeating: "the ", count: 10_000))
        #expect(long.status == 1 && long.errors.contains("1,000 words"))
    }

    @Test func booksWithManyTagsStandUnderEachInOrder() throws {
        let shelf = try ShelfProgram()
        let tags = (10..<40).map { "t\($0)" }
        for (title, count) in [("Ash", 30), ("Bees", 2), ("Cod", 30)] {
            try shelf.json("add", "book", "--title", title, "--tag", tags.suffix(count).joined(separator: ","))
        }
        let expected =
            Array(repeating: ["Ash", "Cod"], count: 28) + Array(repeating: ["Ash", "Bees", "Cod"], count: 2)
        #expect(try shelf.json("books").sections.map(\.titles) == expected)
    }

    @Test func unreadableStoredDetailsAreReportedOrKept() throws {
        let shelf = try ShelfProgram()
        try shelf.copyFixture("format-1/library")
        try shelf.alter("UPDATE item SET details = '{broken' WHERE id = 1; UPDATE song SET timing = '[['")
        #expect(try shelf.json("show", "1")["details"]["unreadable_details"].string == "{broken")
        #expect(try shelf.run("show", "tin harbour").errors.contains("timing"))
    }
}
