import Database
import LibraryStore
import LibraryTestSupport
import Model
import Support
import TestSupport
import Testing

extension ShelfProgram {
    @discardableResult
    fileprivate func take(_ name: String, _ text: String, _ flags: String...) throws -> JSON {
        try json(["import", scratch.write(name, text).text] + flags)
    }

    fileprivate func tags(of id: Int) throws -> [String] { try json("show", "\(id)")["tags"].strings.sorted() }
}

private func feed(tags: String, extra: String = "") -> String {
    #"[{"title":"Gull Ledger","authors":"Ana Vell","tags":"\#(tags)"\#(extra)}]"#
}

@Suite struct NothingLostTests {
    @Test func songsWithTheSameWordsAndOtherTitlesAreAllKept() throws {
        let shelf = try ShelfProgram()
        let rows = (1...60).map { "Interlude \($0),Ana Vell,[Instrumental]\n" }.joined()
        #expect(try shelf.take("a.csv", "title,artist,lyrics\n" + rows).counts == [60, 0, 0])
        #expect(try shelf.take("b.csv", "title,artist,lyrics\n" + rows).counts == [0, 0, 60])
    }

    @Test func songsThatAnEarlierShelfMergedComeApart() throws {
        let shelf = try ShelfProgram()
        let table = "title,artist,lyrics\nIntro,Ana Vell,[Instrumental]\nOutro,Ana Vell,[Instrumental]\n"
        try shelf.take("a.csv", table)
        try shelf.alter("UPDATE origin SET item = 1")
        try shelf.json("remove", "2")
        #expect(try shelf.take("a.csv", table).counts == [1, 0, 1] && shelf.titles("songs") == ["Intro", "Outro"])
    }

    @Test(arguments: [
        ("series,series_index", "Works,1", "Works,2"), ("year", "1931", "1950"), ("publisher", "Ebb", "Flood"),
    ])
    func rowsThatDifferInTheirEditionAreTwoBooks(columns: String, first: String, second: String) throws {
        let shelf = try ShelfProgram()
        let table = "title,author,\(columns)\nCollected Poems,Ana Vell,\(first)\nCollected Poems,Ana Vell,\(second)\n"
        #expect(try shelf.take("a.csv", table).counts == [2, 0, 0] && shelf.take("a.csv", table).counts == [0, 0, 2])
    }

    @Test func aVolumeKeepsItsBookWhenRowsComeAndGo() throws {
        let shelf = try ShelfProgram()
        func take(_ volumes: [Int]) throws -> [Int] {
            try shelf.take("a.csv", "title,author,series_index\n" + volumes.map { "Poems,Ana Vell,\($0)\n" }.joined())
                .counts
        }
        func volumes() throws -> [String?] {
            try ["1", "2"].map { try shelf.json("show", $0)["details"]["series_index"].string }
        }
        #expect(try take([2]) == [1, 0, 0] && take([1, 2]) == [1, 0, 1] && volumes() == ["2", "1"])
        #expect(try take([1]) == [0, 0, 1] && volumes() == ["2", "1"])
        #expect(try take([3, 1]) == [0, 1, 1] && volumes() == ["3", "1"])
    }

    @Test func aRowWhoseAuthorsAreNowReadOtherwiseCorrectsItsBook() throws {
        let shelf = try ShelfProgram()
        try shelf.take("a.csv", "title,author\nPoems,Vell\nPoems,Bo Tarn\n")
        #expect(try shelf.take("a.csv", "title,author\nPoems,Cy Roe\nPoems,Ana Vell\n").counts == [1, 1, 0])
        #expect(try ["1", "2"].flatMap { try shelf.json("show", $0)["authors"].strings } == ["Ana Vell", "Bo Tarn"])
    }

    @Test func aRepeatedRowIsOneBookWhateverAnotherListSaid() throws {
        let shelf = try ShelfProgram()
        try shelf.take("a.csv", "title,author,year\nTides,Ana,1990\n")
        #expect(try shelf.take("b.csv", "title,author,year\nTides,Ana,2000\nTides,Ana,2000\n")["added"].int == 0)
    }

    @Test func aListKnowsItsEntriesByTheKeysThatWereReleased() {
        let item = Item(title: "Nets", content: .book(Book(authors: ["J.R.R. Vell"])))
        let key = Digest.of("a.csv\n" + Digest.of("nets\nj.r.r. vell").prefix(20)).prefix(24)
        #expect(Origin.entry(item, in: "a.csv").key == key)
    }

    @Test(arguments: ["csv", "json"])
    func aListThatHasMovedCanStillDropATag(format: String) throws {
        let shelf = try ShelfProgram()
        for (name, tags) in [("a", "sea, unread"), ("b", "sea, unread"), ("b", "sea, read")] {
            try shelf.take(
                "\(name).\(format)", format == "csv" ? "title,author,tags\nGulls,Ana,\"\(tags)\"\n" : feed(tags: tags))
        }
        #expect(try shelf.tags(of: 1) == ["read", "sea"])
    }

    @Test func aLostCopyOfShelfsOwnIsStillMissedAfterTheOriginalStoodIn() throws {
        let shelf = try ShelfProgram()
        try shelf.json("import", shelf.writePDF("a.pdf", pages: ["cockles"]).text, "--copy")
        try shelf.folder.files.remove()
        #expect(try shelf.json("read", "1")["pages"].each("text") == ["cockles"])
        #expect(try shelf.run("doctor").output.contains("own copy"))
    }

    @Test func aSongKeepsItsItemWhenANamesakeIsPutAboveIt() throws {
        let shelf = try ShelfProgram()
        try shelf.take("a.csv", "title,artist,album,lyrics\nIntro,Elm,Blues,blue words\n")
        let reply = try shelf.take(
            "a.csv", "title,artist,album,lyrics\nIntro,Elm,Reds,red words\nIntro,Elm,Blues,bluer words\n")
        #expect(try reply.counts == [1, 1, 0] && shelf.json("show", "1")["lyrics"].string == "bluer words")
    }

    @Test func volumesStayApartAndAMergeNamesWhatItLeftOut() throws {
        let shelf = try ShelfProgram()
        let reply = try shelf.take(
            "a.csv", "title,author,volume,rating\nLetters,Ida,1,3\nLetters,Ida,2,3\nLetters,Ida,2,5\n")
        #expect(reply["added"].int == 2 && reply["notices"].strings.contains { $0.contains("differs in rating") })
    }

    @Test func aCopyThatComesLaterIsNamed() throws {
        let shelf = try ShelfProgram()
        let replies = try ["a", "b"].map { try shelf.json("import", shelf.writePDF("\($0).pdf", pages: ["moss"]).text) }
        #expect(replies.map { $0["merged"].int } == [0, 1])
    }

    @Test func aRemovedSongStaysOutAfterItsFolderHasMoved() throws {
        let shelf = try ShelfProgram()
        try shelf.take("old/Elm - Gale.txt", "la la")
        try shelf.json("remove", "1")
        #expect(try shelf.take("new/Elm - Gale.txt", "la la", "--skip-removed")["left_removed"].int == 1)
    }

    @Test func theSideOfARecordIsNoArtistButABandMayBeCalledA1() throws {
        let shelf = try ShelfProgram()
        for name in ["Elm Trio/Gales/A1 - Side", "Elm Trio/Gales/A2 - Top", "Elm Trio/Gales/B1 - Flip", "A1 - Rope"] {
            try shelf.scratch.write("in/\(name).lrc", "[00:01.00]\(name)")
        }
        try shelf.json("import", shelf.scratch["in"].text)
        #expect(try shelf.json("artists")["artists"].each("name") == ["A1", "Elm Trio"])
    }

    @Test func aMergeIsCountedAndNamed() throws {
        let shelf = try ShelfProgram()
        let reply = try shelf.take(
            "a.m3u", "#EXTINF:-1,Night\nhttp://a.example/n\n#EXTINF:-1,Nuit\nhttp://a.example/n\n")
        #expect(reply.counts == [1, 0, 0] && reply["merged"].int == 1)
        #expect(reply["notices"].strings.contains { $0.contains("“Nuit”") && $0.contains("“Night”") })
    }

    @Test(arguments: [[], ["--copy"]])
    func ofIdenticalCopiesTheBetterNamedIsKept(flags: [String]) throws {
        let shelf = try ShelfProgram()
        for name in ["0a1b2c", "Copy of Gull Ledger", "Gull Ledger (1)", "Gull Ledger"] {
            try shelf.writePDF("in/\(name).pdf", pages: [""])
        }
        let reply = try shelf.json(["import", shelf.scratch["in"].text] + flags)
        #expect(try reply["added"].int == 1 && reply["merged"].int == 3 && shelf.titles("books") == ["Gull Ledger"])
    }

    @Test(arguments: [["read", "1"], ["show", "1"], ["doctor", "--fix"]])
    func aBookFallsBackOnAnIdenticalCopy(command: [String]) throws {
        let shelf = try ShelfProgram()
        let copies = try ["Ledger", "Ledger (1)"].map { try shelf.writePDF("in/\($0).pdf", pages: ["cockles"]) }
        try shelf.json("import", shelf.scratch["in"].text)
        try copies[0].remove()
        try shelf.json(command)
        #expect(
            try shelf.everything().contains("Ledger (1).pdf") && shelf.json("undo", "--list")["steps"].list.count == 1)
    }

    @Test func twoFeedsKeepEachOthersTags() throws {
        let shelf = try ShelfProgram()
        try shelf.take("a.json", feed(tags: "sea, old, both"))
        try shelf.take("b.json", feed(tags: "birds, both"))
        #expect(try shelf.take("a.json", feed(tags: "sea, old, both")).counts == [0, 0, 1])
        #expect(try shelf.tags(of: 1) == ["birds", "both", "old", "sea"])
        try shelf.take("a.json", feed(tags: "sea"))
        #expect(try shelf.tags(of: 1) == ["birds", "both", "sea"])
    }

    @Test func removedItemsCanBeLeftOut() throws {
        let shelf = try ShelfProgram()
        try shelf.take("a.json", feed(tags: "sea"))
        try shelf.json("remove", "1")
        let reply = try shelf.take("a.json", feed(tags: "sea"), "--skip-removed")
        #expect(reply.counts == [0, 0, 0] && reply["left_removed"].int == 1)
        #expect(try shelf.run("import", shelf.scratch["a.json"].text).output.contains("--skip-removed"))
    }

    @Test func filesThatAreNotReadAreCountedByKind() throws {
        let shelf = try ShelfProgram()
        for name in ["a.docx", "b.DOCX", "c.xyz", "plain"] { try shelf.scratch.write("in/\(name)", bytes: [0, 1, 2]) }
        try shelf.writePDF("in/tides.pdf", pages: ["cockles"])
        let result = try shelf.run("import", shelf.scratch["in"].text)
        #expect(result.output.contains("4 files") && result.output.contains("2 .docx, 1 with no extension and 1 .xyz"))
        #expect(try shelf.json("import", shelf.scratch["in"].text)["passed_over"]["docx"].int == 2)
    }

    @Test func aCopyingImportThatFailsLeavesNoCopies() throws {
        let shelf = try ShelfProgram.withOwnFiles()
        let before = try shelf.folder.files.hashes()
        try shelf.alter("CREATE TRIGGER refuse BEFORE INSERT ON item BEGIN SELECT raise(ABORT, 'no'); END")
        let pdf = try shelf.writePDF("new.pdf", pages: ["whelks"])
        #expect(try shelf.run("import", pdf.text, "--copy").status == 1 && shelf.folder.files.hashes() == before)
    }

    @Test func aCopyThatNoLongerHasItsHashIsRefused() throws {
        let shelf = try ShelfProgram()
        let (store, file) = (FileStore(folder: shelf.folder), try shelf.scratch.write("a.pdf", "as it is now"))
        #expect(throws: Failure.self) {
            try store.keepCopy(of: file, hash: Digest.of("as it was"), fileExtension: "pdf")
        }
        #expect(try shelf.folder.files.children().isEmpty)
    }

    @Test func doctorLeavesTheFilesOfAFetchThatIsUnderWay() throws {
        let shelf = try ShelfProgram.withOwnFiles()
        let new = try Library(shelf.folder).addingFiles(keepingUnnamed: true) {
            let new = try shelf.scratch.write("library/files/\(Digest.of("new")).pdf", "new")
            #expect(try shelf.json("doctor", "--fix")["healthy"].bool == true && new.exists)
            return new
        }
        try shelf.json("doctor", "--fix")
        #expect(!new.exists)
    }

    @Test func aSecondVersionOfLyricsIsSavedBesideTheFirst() throws {
        let shelf = try ShelfProgram()
        defer { withExtendedLifetime(shelf) {} }
        let library = try Library(shelf.folder)
        let versions = ["salt on the road", "salt on the way"].map {
            Draft(Item(title: "Salt Road", content: .song(Song(artist: "Ana Vell", lyrics: Lyrics(text: $0)))))
        }
        let ids = try (versions + versions).flatMap { try library.save([$0]) }.map(\.id)
        #expect(try ids == [1, 2, 1, 2] && library.item(1)?.song?.lyrics.text == "salt on the road")
    }
}
