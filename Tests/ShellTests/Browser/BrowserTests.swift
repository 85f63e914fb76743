import Glibc
import Support
import TestSupport
import Testing
import TextTools

@Suite struct BrowserTests {
    @Test func threePanesFoldDownToOne() throws {
        let terminal = try PseudoTerminal.browsing(.withBooksToBrowse())
        let wide = try terminal.press("j", until: "2 of 5", "Untagged", "Tags    sea")
        #expect(wide.listed == ["Anchor", "Bell", "Cliff", "Dune", "Harbour"])
        terminal.resize(columns: 60, rows: 24)
        let narrow = try terminal.press("j", until: "3 of 5", "\n" + String(repeating: "─", count: 60) + "\n")
        #expect(narrow.count == 24 && narrow.allSatisfy { $0.displayWidth <= 60 && !$0.contains("│") })
        for key in ["read", "filter", "favour", "tag", "rate", "edit", "remove", "undo", "keys", "quit"] {
            #expect(narrow.suffix(2).joined().contains(key))
        }
        try terminal.press("l", until: "Cliff Paths", "Status  unread")
        try terminal.press("hh", until: "Untagged", "iron")
        try terminal.type("q")
        #expect(terminal.finish() == .exited(0) && terminal.isInNormalMode)
    }

    @Test func theFilterFollowsEachKeyAndEscapeTakesItBack() throws {
        let terminal = try PseudoTerminal.browsing(.withBooksToBrowse())
        #expect(try terminal.press("/vel", until: "1 of 2").listed == ["Anchor", "Bell"])
        #expect(try terminal.press("l -tag:ir\t", until: "-tag:iron", "1 of 1").listed == ["Bell"])
        try terminal.press("\r/zz", until: "Nothing matches")
        #expect(try terminal.press("\u{1B}", until: "1 of 1", "q quit").listed == ["Bell"])
        try terminal.press("\u{1B}", until: "2 of 5")
    }

    @Test func theUntaggedAreMendedTogetherAndUndoneInOneStep() throws {
        let shelf = try ShelfProgram.withBooksToBrowse()
        let terminal = try PseudoTerminal.browsing(shelf, ["-has:tag"])
        try terminal.press("a", until: "2 marked")
        try terminal.press("tland, se\t\r", until: "Nothing matches")
        #expect(try shelf.titles("books", "tag:land", "tag:sea") == ["Cliff Paths", "Dune Grass"])
        #expect(try terminal.press("u", until: "Undone", "1 of 2").listed == ["Cliff", "Dune"])
        #expect(try shelf.titles("books", "tag:land").isEmpty)
    }

    @Test func keysFavourRateSetFinishAndRemove() throws {
        let shelf = try ShelfProgram.withBooksToBrowse()
        let terminal = try PseudoTerminal.browsing(shelf)
        try terminal.press("jjfr4.5\rsauthor=Mira O'Hare; Bo Tarn\rF", until: "Finished Cliff Paths")
        let book = try shelf.json("show", "2")
        #expect(book["favourite"].bool == true && book["authors"].strings == ["Mira O'Hare", "Bo Tarn"])
        #expect(book["details"]["rating"].string == "4.5" && book["status"].string == "finished")
        try terminal.press("r9\r", until: "Could not set rating", "0 to 5")
        try terminal.press("4.5\r", until: "No change to book 2")
        try terminal.press("  x", until: "Remove 2 items")
        try terminal.press("nx", until: "Remove 2 items")
        #expect(try terminal.press("y", until: "of 3").listed == ["Anchor", "Bell", "Harbour"])
        try terminal.press("u", until: "3 of 5")
        #expect(try shelf.json("show", "2")["details"]["rating"].string == "4.5")
    }

    @Test func aFieldThatOneOfTheMarkedCannotHaveChangesNothing() throws {
        let shelf = try ShelfProgram.withBooksToBrowse()
        let terminal = try PseudoTerminal.browsing(shelf)
        try terminal.press("aeauthor=Nobody\r", until: "is a station", "5 marked")
        #expect(try shelf.titles("books", "author:nobody").isEmpty)
    }

    @Test func numbersThatSpellATitleAreStillTheMarkedItems() throws {
        let shelf = try ShelfProgram.withBooksToBrowse()
        try shelf.json("add", "book", "--title", "4 1")
        try PseudoTerminal.browsing(shelf, ["vell"]).press("ar3\r", until: "Changed 2 books")
        #expect(try shelf.titles("books", "--by", "none", "rating:3") == ["Anchor Chains", "Bell Buoys"])
    }

    @Test func marksDoNotOutlastTheirRows() throws {
        let shelf = try ShelfProgram.withBooksToBrowse()
        try PseudoTerminal.browsing(shelf).press(" /dune\rf", until: "★ Dune Grass")
        #expect(try shelf.titles("favs") == ["Dune Grass"])
    }

    @Test func aListIsMadeAndPutInOrder() throws {
        let shelf = try ShelfProgram.withBooksToBrowse()
        let terminal = try PseudoTerminal.browsing(shelf)
        try terminal.press("   Lsummer days\r", until: "Lists", "summer days")
        try terminal.press("]]]]]JJ", until: "3 of 3")
        #expect(
            try shelf.json("list", "summer days")["items"].each("title")
                == ["Bell Buoys", "Cliff Paths", "Anchor Chains"])
        #expect(try terminal.press("L-sum\t\r", until: "of 2").listed == ["Bell", "Cliff"])
    }

    @Test func duplicatesAreMergedIntoTheOneUnderTheCursor() throws {
        let shelf = try ShelfProgram.withBooksToBrowse()
        try shelf.json("add", "book", "--title", "Dune Grass: A Study", "--author", "Brandt, Ivo", "--tag", "plants")
        let terminal = try PseudoTerminal.browsing(shelf)
        let found = try terminal.press("D", until: "1 group", "┌", "└")
        let keepsStudy = found.first { $0.contains("└ Dune") }?.contains("Grass: A") == true
        try terminal.press("jmy", until: "Merged", "No duplicates are left")
        #expect(try shelf.titles("books", "dune") == [keepsStudy ? "Dune Grass: A Study" : "Dune Grass"])
        try terminal.press("u", until: "1 of 2")
    }

    @Test func sectionsGoByAuthorAndBySeries() throws {
        let shelf = try ShelfProgram.withBooksToBrowse()
        try shelf.json("edit", "3", "--set", "series=Shore", "--set", "series_index=2")
        try shelf.json("edit", "1", "--set", "series=shore", "--set", "series_index=10")
        let terminal = try PseudoTerminal.browsing(shelf)
        #expect(try terminal.press("bG", until: "› Ana Vell").listed == ["Anchor", "Bell"])
        #expect(try terminal.press("kk", until: "› No author").listed == ["Cliff"])
        #expect(try terminal.press("bG", until: "#10").listed == ["Dune", "Bell"])
    }

    @Test func whatAnotherShelfChangesArrivesAndIsUndoneOnlyWithAYes() throws {
        let shelf = try ShelfProgram.withBooksToBrowse()
        let terminal = try PseudoTerminal.browsing(shelf)
        try shelf.json("add", "book", "--title", "Able Seamen")
        try terminal.press("", until: "Able Seamen", "2 of 6")
        try terminal.press("u", until: "Take it back?")
        try terminal.press("y", until: "1 of 5")
    }

    @Test func aFileInAWatchedFolderArrivesAndUndoPassesOverIt() throws {
        let shelf = try ShelfProgram.withBooksToBrowse()
        try shelf.writePDF("inbox/first.pdf", title: "Eel Traps", pages: ["eels"])
        try shelf.json("watch", shelf.scratch["inbox"].text)
        let terminal = try PseudoTerminal.browsing(shelf)
        try terminal.press("f", until: "★ Anchor Chains")
        try shelf.writePDF("inbox/second.pdf", title: "Fog Signals", pages: ["horns"])
        #expect(try terminal.press("", until: "added “Fog Signals”", "1 of 7").listed.contains("Fog"))
        try terminal.press("u", until: "Undone: fav", "1 of 7")
    }

    @Test func aPageBeyondTheCountOfAReplacedFileIsNoShareOfIt() throws {
        let shelf = try ShelfProgram()
        try shelf.json("import", shelf.writePDF("a.pdf", title: "Tides", pages: ["ebb", "flood"]).text)
        _ = try shelf.writePDF("a.pdf", title: "Tides", pages: ["ebb", "flood", "neap", "spring"])
        try shelf.json("read", "1", "3")
        #expect(try !PseudoTerminal(shelf, ["browse"]).expect("begun").contains("100%"))
    }

    @Test func aBookIsReadAndItsCoverShown() throws {
        let shelf = try ShelfProgram()
        try shelf.importBook("Tide Tables", pages: ["high water", "low water"])
        let terminal = try PseudoTerminal(shelf, ["browse"], columns: 160, rows: 40)
        // Only a cover is placed by row and column.
        try waitUntil {
            _ = try terminal.nextFrame()
            return terminal.transcript.firstRange(of: Array(";114H".utf8)) != nil
        }
        try terminal.type("\r")
        try terminal.expect("high water")
        try terminal.type("]")
        try terminal.expect("p. 2 of 2")
        try terminal.press("q", until: "page 2 of 2 (100%)", "Reading", "100% │")
    }

    @Test func theEditorAndThePromptGetTheTerminal() throws {
        let shelf = try ShelfProgram.withBooksToBrowse()
        shelf.environment["EDITOR"] = "sed -i s/Chains/Cables/"
        let terminal = try PseudoTerminal.browsing(shelf)
        try terminal.press("e", until: "Changed book 4: Anchor Cables")
        for (keys, shown) in [
            (":", "Under the cursor: 4"), ("", "shelf> "), ("browse\r", "doing so already"), ("", "shelf> "),
            ("remove 4\r", "Removed book 4"), ("", "shelf> "),
        ] {
            try terminal.type(keys)
            try terminal.expect(shown)
        }
        try terminal.press("\r", until: "1 of 4")
    }

    @Test func anEditorThatFailsChangesNothing() throws {
        let shelf = try ShelfProgram.withBooksToBrowse()
        shelf.environment["EDITOR"] = "false"
        let terminal = try PseudoTerminal.browsing(shelf)
        try terminal.press("e", until: "ended with an error", "Anchor Chains")
        try terminal.press("j", until: "2 of 5")
    }

    @Test func aStationPlaysWhileBrowsingGoesOn() throws {
        let (icecast, shelf) = (try Icecast(), try ShelfProgram())
        try shelf.json("add", "station", "--title", "Harbour Night", "--url", icecast.url)
        let terminal = try PseudoTerminal.browsing(shelf)
        for (key, shown, state) in [
            ("\r", "Tuning in", "playing"), ("p", "paused", "paused"), ("p", "volume", "playing"),
            ("S", "Stopped", "stopped"),
        ] {
            try terminal.press(key, until: shown)
            // Screens that nobody reads would fill the terminal's buffer.
            try waitUntil {
                try terminal.press("g", until: "q quit")
                return try shelf.json("now")["state"].string == state
            }
        }
        withExtendedLifetime(icecast) {}
    }

    @Test func pastedTextIsNeverTakenForKeys() throws {
        let shelf = try ShelfProgram.withBooksToBrowse()
        let terminal = try PseudoTerminal.browsing(shelf)
        try terminal.press(
            "\u{1B}[200~xxf\u{1B}[201~/\u{1B}[200~bell\rbuoys\u{1B}[201~", until: "/bell buoys", "1 of 1")
        #expect(try shelf.titles("books").count == 4 && shelf.titles("favs").isEmpty)
    }

    @Test(arguments: [(10, 3), (31, 9), (76, 14), (116, 24)] as [(UInt16, UInt16)])
    func anyKeysOnAnyScreenLeaveItWhole(columns: UInt16, rows: UInt16) throws {
        let shelf = try ShelfProgram.withBooksToBrowse()
        try shelf.json("add", "book", "--title", String(repeating: "夜の港 🌙 שלום ", count: 20), "--tag", "夜の港の夜の港の夜の港の")
        try shelf.json("remove", "5")
        let terminal = try PseudoTerminal(shelf, ["browse"], columns: columns, rows: rows)
        _ = try terminal.nextFrame()
        let keys = "jkgGhl][b aftrsFLJKxyDmuU/\t".map(String.init) + ["\r", "\r", "\u{1B}[6~", "\u{1B}[5~", "\u{7F}"]
        var state = UInt64(columns)
        for _ in 0..<150 {
            state = state &* 6_364_136_223_846_793_005 &+ 1
            try terminal.type(keys[Int(state >> 40) % keys.count])
            let lines = try terminal.nextFrame().split(separator: "\n", omittingEmptySubsequences: false)
            try #require(lines.count == Int(rows) && lines.allSatisfy { String($0).displayWidth <= Int(columns) })
        }
        terminal.process.send(SIGTERM)
        #expect(terminal.finish() == .signalled(SIGTERM) && terminal.isInNormalMode)
    }

    @Test func withoutATerminalItSaysWhatToUse() throws {
        let result = try ShelfProgram().run("browse")
        #expect(result.status == 1 && result.errors.contains("`books`") && result.output.isEmpty)
    }
}
