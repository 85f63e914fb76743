import Glibc
import ShelfApp
import Support
import Terminal
import TestSupport
import Testing
import TextTools

@testable import Shell

@Suite struct ReaderPlayerTests {
    private func reading(_ shelf: ShelfProgram) throws -> PseudoTerminal {
        try shelf.importBook("Tide Tables", pages: ["high water", "low water"])
        return try PseudoTerminal(shelf, ["read", "tide", "tables"], columns: 100)
    }

    @Test func theStatusLineFollowsAndKeysSteerThePlayerOfAnotherTerminal() throws {
        let shelf = try ShelfProgram.withAlbums()
        let (host, terminal) = (try shelf.playingElsewhere(), try reading(shelf))
        try terminal.expect("♪ Salt Road · The Paper Lanterns")
        try host.run("skip")
        try terminal.converse([
            "": "♪ Neap Tide", "P": "♪ paused: Neap Tide", ".": "♪ paused: Anchor Light", ",": "♪ paused: Neap Tide",
            "ZZ": " of 5:00", "z-": "Volume 95",
        ])
        #expect(try (8.0...11).contains(shelf.json("now")["position"].double ?? 0))
        try terminal.converse([
            "]": "♪ paused: Neap Tide",
            "?": "next and previous song", " S": "Stopped.", "P": "Nothing is playing.",
        ])
        #expect(try shelf.json("now")["volume"].int == 95)
    }

    @Test func theReadersOwnKeysComeFirst() throws {
        let shelf = try ShelfProgram.withAlbums()
        let (host, terminal) = (try shelf.playingElsewhere(), try reading(shelf))
        try terminal.converse(["": "♪ Salt Road", "><v.,P-q": "Volume 95", "p": "page"])
        #expect(try host.run("now").contains("Salt Road") && shelf.json("now")["state"].string == "playing")
    }

    @Test func aQueueThatWasLeftGoesOnAndAKeyBeforeLeavingCounts() throws {
        let shelf = try ShelfProgram.withAlbums(seconds: 1)
        try shelf.json("queue", "add", "album:gull")
        let terminal = try reading(shelf)
        try terminal.converse(["": "high water", "P": "♪ Beak"])
        try terminal.type("-q")
        #expect(try terminal.finish() == .exited(0) && shelf.json("now")["volume"].int == 95)
    }

    @Test func aStationIsShownWithTheSongOnAir() throws {
        let (icecast, shelf) = (try Icecast(), try ShelfProgram())
        try shelf.json("add", "station", "--title", "Gull FM", "--url", icecast.url)
        let host = try PseudoTerminal.shell(shelf)
        try host.run("play gull")
        let terminal = try reading(shelf)
        try terminal.expect("♪ Gull FM")
        try icecast.announce("Ana - Ebb")
        try terminal.converse(["": "♪ Gull FM: Ebb · Ana", ".": "not part of a queue"])
        withExtendedLifetime((icecast, host)) {}
    }

    @Test func aPlayerThatDoesNotAnswerHoldsUpNoPage() throws {
        let shelf = try ShelfProgram.withAlbums()
        let host = try shelf.playingElsewhere()
        host.process.send(SIGSTOP)
        defer { host.process.send(SIGCONT) }
        let terminal = try reading(shelf)
        try terminal.converse(["": "♪ The player does not answer", "P": "does not answer.", "]": "p. 2 of 2"])
        try terminal.type("q")
        #expect(terminal.finish() == .exited(0))
    }

    @Test func everyKeyThatIsListedWorksOnBothScreens() {
        for character in PlayerKeys.definitions.map(\.term).joined() where character != " " {
            let key: Key = .character(character)
            #expect(PlayerKeys.order(for: key) != nil && ReaderAction(key) == nil && BrowserAction(key) == nil)
        }
    }

    @Test func theSongGivesWayAsTheStatusLineNarrows() {
        var now = NowPlaying(volume: 100)
        (now.state, now.song) = (.playing, SongName(artist: "The Paper Lanterns", title: "Salt Road"))
        let status = StatusLine(
            title: "The Keeper's Long Ledger", chapter: "The Age of the Tide", page: 41, pageCount: 300,
            playing: PlayingLine(now))
        func parts(_ columns: Int) -> [String] {
            let parts = status.parts(columns: columns, layout: PageLayout(columns: columns, settings: ReaderSettings()))
            return [parts.left, parts.right]
        }
        #expect(parts(160)[1] == "♪ Salt Road · The Paper Lanterns  ? keys  p. 41 of 300  13%")
        #expect(parts(60) == ["The Age of the Tide", "♪ Salt Road  ? keys  41/300 13%"])
        #expect((16...160).allSatisfy { parts($0).joined().displayWidth + 4 <= $0 })
    }
}
