import Glibc
import LibraryTestSupport
import Model
import Support
import TestSupport
import Testing

extension ShelfProgram {
    /// What `doctor` finds, apart from helper programs that this machine lacks.
    fileprivate func faults(_ flags: String...) throws -> [JSON] {
        let result = try run(["--json", "doctor"] + flags)
        let faults = result.json["problems"].list.filter { $0["area"].string != "programs" }
        let isHealthy = faults.allSatisfy { $0["fixed"].bool == true }
        #expect(result.json["healthy"].bool == isHealthy && result.status == (isHealthy ? 0 : 1))
        return faults
    }

    /// That `doctor` reports these faults and leaves them, and that `--fix` mends them.
    fileprivate func expectToMend(_ messages: String..., sourceLocation: SourceLocation = #_sourceLocation) throws {
        let found = JSON.array(try faults()).each("message")
        let areReported = found.count == messages.count && zip(found, messages).allSatisfy { $0.contains($1) }
        #expect(areReported, "\(found)", sourceLocation: sourceLocation)
        let mended = try faults("--fix").filter { $0["fixed"].bool == true }
        #expect(JSON.array(mended).each("message") == found, sourceLocation: sourceLocation)
        #expect(try faults() == [], sourceLocation: sourceLocation)
    }
}

@Suite struct DoctorTests {
    @Test(arguments: Damage.allCases)
    func damageIsReportedAndLeftAlone(damage: Damage) throws {
        let shelf = try ShelfProgram.withOwnFiles()
        try damage.apply(to: shelf.folder.catalogue)
        let before = try shelf.library.hashes()
        let fault = try #require(shelf.faults("--fix").first)
        #expect(fault["area"] == "database" && fault["remedy"].string?.contains("`restore`") == true)
        #expect(try shelf.library.hashes() == before)
    }

    @Test func shelfsOwnFilesComeBackFromABackupIfThereIsOne() throws {
        let shelf = try ShelfProgram.withOwnFiles()
        let (files, whole) = (try shelf.folder.files.children(), try shelf.folder.files.hashes())
        try shelf.json("backup")
        try files[0].remove()
        try files[1].scribble(at: 100)
        try shelf.expectToMend("is missing", "is damaged")
        #expect(try shelf.folder.files.hashes() == whole)
        try shelf.folder.backups.remove()
        try files[0].remove()
        #expect(try shelf.faults("--fix").first?["remedy"].string?.contains("no backup has it") == true)
    }

    @Test func aChangedPDFIsImportedAgainAndAMissingOneKeepsItsBook() throws {
        let shelf = try ShelfProgram()
        let file = try shelf.importBook("Dune", pages: ["sand"])
        try shelf.json("fav", "1")
        try file.writeAtomically(TestPDF(title: "Dune", pages: ["sand", "spice"]).bytes)
        let changed = try Digest.of(file: file)
        #expect(try shelf.faults().first?["message"].string?.contains("has changed") == true)
        #expect(try shelf.faults("--fix").allSatisfy { $0["fixed"].bool == true } && shelf.faults() == [])
        #expect(try shelf.json("search", "spice")["total"].int == 1 && Digest.of(file: file) == changed)
        try file.remove()
        #expect(try shelf.faults("--fix").first?["message"].string?.contains("is missing: \(file)") == true)
        #expect(try shelf.titles("favs") == ["Dune"])
    }

    @Test func indexesAreRebuilt() throws {
        let shelf = try ShelfProgram()
        try shelf.json("import", Project.sampleData.text, "--no-index")
        try shelf.alter("INSERT INTO item_words (item_words) VALUES ('delete-all')")
        try shelf.expectToMend("word index", "lacks 7 books")
        try Damage.page.apply(to: shelf.folder.pageIndex)
        try shelf.expectToMend("page index is damaged")
        #expect(try shelf.json("search", "cockles")["total"].int == 1 && shelf.titles("books", "ferry").count == 1)
    }

    @Test func straysAreSetAsideButWhatUndoOrAnotherShelfNeedsStays() throws {
        let shelf = try ShelfProgram.withOwnFiles()
        try shelf.json("remove", "1")
        let fresh = try shelf.scratch.write("library/files/.shelf-fresh.part", "being written")
        let needed = try shelf.folder.files.hashes()
        try shelf.scratch.write("library/files/mine.txt", "precious")
        let abandoned = try shelf.scratch.write("library/files/.shelf-old.part", "half")
        try #require(utimes(abandoned.text, [timeval(), timeval()]) == 0)
        try shelf.expectToMend("mine.txt", ".shelf-old.part")
        #expect(try shelf.folder.files.hashes() == needed && fresh.exists)
        #expect(try shelf.scratch["library/backups/strays/mine.txt"].contents() == "precious")
    }

    @Test func aStrayNeverReplacesAnEarlierOneOfTheSameName() throws {
        let shelf = try ShelfProgram()
        for text in ["first", "second"] {
            try shelf.scratch.write("library/files/mine.txt", text)
            try shelf.json("doctor", "--fix")
        }
        #expect(try Set(shelf.scratch["library/backups/strays"].children().map { try $0.contents() }).count == 2)
    }

    @Test func aMissingHelperProgramIsNotedWithItsPackage() throws {
        let shelf = try ShelfProgram()
        shelf.environment["PATH"] = shelf.scratch.path.text
        let report = try shelf.json("doctor")
        #expect(report["healthy"].bool == true && report["problems"].each("remedy").contains("`sudo apt install mpv`"))
    }

    @Test func statsCountWhatTheLibraryHolds() throws {
        let stats = try fullLibrary().json("stats")
        let counts = ["books", "songs", "stations", "videos", "favourites", "bookmarks", "heard"].map { stats[$0].int }
        #expect(counts == [7, 13, 5, 1, 3, 1, 2])
        let shelf = try ShelfProgram.withOwnFiles()
        let size = try shelf.folder.files.children().reduce(0) { $0 + (try $1.requireStatus().size) }
        try shelf.json("import", shelf.writePDF("new.pdf", pages: ["one", "two"]).text, "--no-index")
        let later = try shelf.json("stats")
        #expect([later["pages"].int, later["indexed_pages"].int, later["bytes"]["files"].int] == [31, 29, size])
    }
}
