import Support
import TestSupport
import Testing
import TextTools

@Suite struct BrowserAlbumTests {
    @Test func anAlbumIsASectionInTheOrderOfItsDiscsAndTracks() throws {
        let terminal = try PseudoTerminal.browsing(.withAlbums())
        let screen = try terminal.press("]]]", until: "Low Water · The Paper Lanterns · 2019 · 15:00", "Albums")
        #expect(screen.listed == ["Salt", "Neap", "Anchor"])
        #expect(screen.has("1-02 Salt Road The Paper Lanterns 5:00") && screen.has("2-01 Anchor Light"))
        #expect(try terminal.press("[", until: "Gull Songs · Ivo Brandt").has("2 Beak"))
    }

    @Test func aLibraryOfBooksComesToAlbumsLast() throws {
        let shelf = try ShelfProgram.withAlbums()
        try shelf.run(input: (1...6).map { "add book --title Log\($0)" }.joined(separator: "\n"))
        let terminal = try PseudoTerminal.browsing(shelf)
        try terminal.press("g", until: "Untagged")
        #expect(try terminal.press("bbbG", until: "Low Water ·").listed == ["Salt", "Neap", "Anchor"])
        try PseudoTerminal.browsing(.withBooksToBrowse()).press("bbb", until: "Sections by tag")
    }

    @Test func theFilterNarrowsTheAlbumsAndTheirTracks() throws {
        let terminal = try PseudoTerminal.browsing(.withAlbums())
        let narrowed = try terminal.press("/neap\r]]", until: "Low Water ·", "1 of 1")
        #expect(narrowed.listed == ["Neap"] && !narrowed.has("Gull Songs"))
        #expect(try terminal.press("\u{1B}", until: "2 of 3").listed == ["Salt", "Neap", "Anchor"])
    }

    @Test func theFilterFindsAnAlbumByItsName() throws {
        let terminal = try PseudoTerminal.browsing(.withAlbums())
        let narrowed = try terminal.press("/gull so\r]]", until: "Gull Songs ·", "1 of 2")
        #expect(narrowed.listed == ["Wing", "Beak"] && !narrowed.has("Low Water"))
    }

    @Test(arguments: [120, 140] as [UInt16]) func theQueueHasRoomForNamesAndMarksMissingFiles(columns: UInt16) throws {
        let shelf = try ShelfProgram.withAlbums()
        try shelf.json("queue", "add", "album:low")
        try shelf.scratch["music/Low Water/Neap Tide.wav"].remove()
        let screen = try PseudoTerminal.browsing(shelf, columns: columns).press("w", until: "(missing) Neap Tide")
        #expect(screen.has("Salt Road The Paper Lanterns 5:00") && !screen.has("(missing) Salt"))
    }

    @Test func theOpenAlbumFollowsChangesToItsSongs() throws {
        let shelf = try ShelfProgram.withAlbums()
        let terminal = try PseudoTerminal.browsing(shelf)
        try terminal.press("]]]strack=11\r", until: "Low Water ·", "2 of 3")
        try terminal.press("asalbum=Ebb\r", until: "Ebb · The Paper Lanterns", "2 of 3")
        #expect(try terminal.press("x", until: "of 2", "10:00").listed == ["Neap", "Anchor"])
        #expect(try terminal.press("u", until: "of 3", "15:00").listed == ["Neap", "Salt", "Anchor"])
    }

    @Test(arguments: [(10, 3), (31, 9), (60, 24), (116, 14)] as [(UInt16, UInt16)])
    func anyKeysWithMusicOnAnyScreenLeaveItWhole(columns: UInt16, rows: UInt16) throws {
        let shelf = try ShelfProgram.withAlbums()
        try shelf.json("edit", "1", "--set", "album=" + String(repeating: "夜の港 🌙 שלום ", count: 20))
        try shelf.json("edit", "2", "--title", String(repeating: "夜の港 🌙 שלום ", count: 20))
        let terminal = try PseudoTerminal(shelf, ["browse"], columns: columns, rows: rows)
        _ = try terminal.nextFrame()
        let keys = "jkgGhl][b afxyuwwAANP.,Zz+S".map(String.init) + ["\r", "\r", "\r"]
        var state = UInt64(columns)
        for _ in 0..<200 {
            state = state &* 6_364_136_223_846_793_005 &+ 1
            try terminal.type(keys[Int(state >> 40) % keys.count])
            let lines = try terminal.nextFrame().split(separator: "\n", omittingEmptySubsequences: false)
            try #require(lines.count == Int(rows) && lines.allSatisfy { String($0).displayWidth <= Int(columns) })
        }
        try terminal.type("nq")
        #expect(terminal.finish() == .exited(0) && terminal.isInNormalMode)
    }
}
