import Glibc
import Support
import TestSupport
import Testing

@Suite struct BrowserPlayerTests {
    @Test func enterPlaysFromThereOnAndKeysSteerThePlayer() throws {
        let shelf = try ShelfProgram.withAlbums()
        let terminal = try PseudoTerminal.browsing(shelf)
        #expect(try terminal.press("]]]j\r", until: "♪ Neap Tide · The Paper Lanterns", "song 1 of 2").has("›♪ 1-10"))
        #expect(try shelf.queued() == ["Neap*", "Anchor"])
        try terminal.press("P.", until: "♪ paused: Anchor Light")
        try terminal.press(",ZZZz", until: "♪ paused: Neap Tide")
        try terminal.press("--+--", until: "Volume 85", " of 5:00")
        #expect(try (18.0...21).contains(shelf.json("now")["position"].double ?? 0))
        #expect(try shelf.json("now")["volume"].int == 85)
        try terminal.press("p>>", until: "The queue has ended.")
        try terminal.press("Z", until: "Nothing is playing. Enter plays")
    }

    @Test func whatIsNoTrackIsLeftOutAndLyricsAreStillShown() throws {
        let shelf = try ShelfProgram.withAlbums()
        try shelf.importBook("Tide Tables", pages: ["high water"])
        try shelf.json("import", shelf.scratch.write("Bo Tarn - Oars.txt", "Pull for the shore\nand pull again").text)
        let terminal = try PseudoTerminal.browsing(shelf)
        try terminal.press("A", until: "only songs that have an audio file")
        try terminal.press("aA", until: "Queued 5 songs. Left out 2 items with no audio. P starts the queue.")
        try terminal.press("gjjjj\r", until: "Pull for the shore", "scroll")
        try terminal.press("hk\r", until: "♪ Neap Tide")
        #expect(try shelf.queued() == ["Neap*", "Salt", "Wing"])
    }

    @Test func songsAreQueuedAtTheEndOrNext() throws {
        let shelf = try ShelfProgram.withAlbums()
        let terminal = try PseudoTerminal.browsing(shelf)
        try terminal.press("]]hA", until: "Queued 2 songs.", "Queue ")
        try terminal.press("P", until: "♪ Wing")
        try terminal.press("]lN", until: "Queued “Salt Road” to play next.")
        try terminal.press("G k A", until: "Queued 2 songs.")
        #expect(try shelf.queued() == ["Wing*", "Salt", "Beak", "Anchor", "Neap"])
        try terminal.press("u", until: "The queue has no undo")
        #expect(try shelf.titles("songs").count == 5)
    }

    @Test func undoAfterReplacingTheQueueLeavesTheLibraryAlone() throws {
        let shelf = try ShelfProgram.withAlbums()
        let server = try StandInServer { _ in .silent }
        try shelf.json("add", "station", "--title", "Tern FM", "--url", server.url)
        let terminal = try PseudoTerminal.browsing(shelf)
        try terminal.press("g\r", until: "♪ Anchor Light")
        try terminal.press("u", until: "The queue has no undo")
        try terminal.press("/tern fm\r\r", until: "Tuning in to Tern FM")
        try terminal.press("u", until: "The queue has no undo")
        #expect(try shelf.titles("stations") == ["Tern FM"])
        try terminal.press("u", until: "Undone: add")
    }

    @Test func theQueueJumpsAndLosesOnlyTheRowsThatAreMeant() throws {
        let shelf = try ShelfProgram.withAlbums()
        try shelf.json("queue", "add", "album:low")
        try shelf.json("queue", "add", "album:low")
        let terminal = try PseudoTerminal.browsing(shelf)
        try terminal.press("jj", until: "see queue")
        try terminal.press("wjjj\r", until: "song 4 of 6", "4 of 6 ")
        #expect(try terminal.press("gxx", until: "song 2 of 4").listed == ["Anchor", "Salt", "Neap", "Anchor"])
        try terminal.press(" j xy", until: "Took 2 songs off the queue.")
        #expect(try shelf.queued() == ["Salt*", "Anchor"] && shelf.titles("songs").count == 5)
        try terminal.press("w", until: " All  ", "3 of 5")
    }

    @Test func aFilteredQueueKeepsItsNumbersAndARemovedSongItsRow() throws {
        let shelf = try ShelfProgram.withAlbums()
        try shelf.json("queue", "add", "album:low")
        try shelf.json("remove", "neap")
        let terminal = try PseudoTerminal.browsing(shelf)
        #expect(try terminal.press("w", until: "1 of 3").has("2 (removed from the library)"))
        #expect(try terminal.press("/anchor\r f", until: "★ 3 Anchor").listed == ["Anchor"])
        try terminal.press("\u{1B}", until: "3 of 3")
        try terminal.press("kx", until: "Took 1 song off")
        #expect(try shelf.queued() == ["Salt*", "Anchor"] && shelf.titles("favs") == ["Anchor Light"])
    }

    @Test func theQueueFollowsThePlayerOfAnotherTerminal() throws {
        let shelf = try ShelfProgram.withAlbums()
        let (host, terminal) = (try shelf.playingElsewhere(), try PseudoTerminal.browsing(shelf))
        try terminal.press("w", until: "›♪  1 Salt Road")
        try shelf.json("skip")
        try terminal.press("", until: "›♪  2 Neap Tide", "♪ Neap Tide")
        try host.run("queue add wing --next")
        #expect(try terminal.press("", until: "2 of 4 ").listed == ["Salt", "Neap", "Wing", "Anchor"])
        try host.run("queue clear")
        #expect(try !terminal.press("", until: "The queue is empty").has("♪"))
    }

    @Test func oneSongRunsIntoTheNextAndTheShellKeepsPlaying() throws {
        let shelf = try ShelfProgram.withAlbums(seconds: 1)
        let terminal = try PseudoTerminal.shell(shelf, columns: 60)
        try terminal.press("browse\r", until: "q quit")
        try terminal.press("]]\r", until: "♪ Beak · Ivo Brandt")
        try terminal.converse(["q": "shelf> "])
        try waitUntil { try shelf.json("now")["state"].string == "playing" }
        #expect(try shelf.queued() == ["Wing", "Beak*"])
        withExtendedLifetime(terminal) {}
    }

    @Test func aPlayerThatDoesNotAnswerHoldsUpNoKey() throws {
        let shelf = try ShelfProgram.withAlbums()
        let (host, terminal) = (try shelf.playingElsewhere(), try PseudoTerminal.browsing(shelf))
        try terminal.press("g", until: "♪ Salt Road")
        host.process.send(SIGSTOP)
        defer { host.process.send(SIGCONT) }
        try terminal.press("j", until: "2 of 5", "♪ The player does not answer")
        try terminal.press(".", until: "`fg`")
        host.process.send(SIGCONT)
        try terminal.press("j", until: "3 of 5", "♪ Salt Road")
        host.process.send(SIGSTOP)
        let limit = Deadline(in: 20)
        try terminal.type("Pq")
        #expect(terminal.finish() == .exited(0) && !limit.hasPassed)
    }

    @Test func helpListsThePlayersKeys() throws {
        let shelf = try ShelfProgram.withAlbums()
        try PseudoTerminal.browsing(shelf).converse(["?": "next and previous song", "": "queue to play next"])
        try PseudoTerminal.browsing(shelf, columns: 60).converse(["?": "any key goes on", " ": "louder and softer"])
        #expect(try shelf.json("help", "keys")["player"].each("keys").contains("P"))
    }
}
