import Support
import TestSupport
import Testing

@Suite struct LyricsFetchTests {
    private static func mixed() throws -> LyricsBench {
        try LyricsBench(
            tracks: ["Salt", "Rope", "Drift", "Ebb", "Quay"],
            records: [
                LyricsBench.record("Salt"), LyricsBench.record("Rope", isTimed: false),
                LyricsBench.instrumental("Drift"),
                LyricsBench.record("Ebb", on: "Live", seconds: 70),
            ])
    }

    @Test func aCollectionIsFilledInAsOneStep() throws {
        let bench = try Self.mixed()
        let shelf = bench.shelf
        bench.services.update { $0.scrapedLyrics = [LyricsBench.record("Quay")] }
        let before = try shelf.json("show", "1")
        let result = try shelf.json(LyricsBench.everything)
        #expect(result["songs"].each("state") == ["found", "found", "instrumental", "doubtful", "unknown"])
        #expect(result["songs"].list.map { $0["timed"].bool } == [true, false, false, false, false])
        #expect(result["items"].each("title") == ["Drift", "Ebb", "Quay", "Rope", "Salt"] && result["problems"] == [])
        #expect(bench.services.requests(to: .lyricsOvh).isEmpty)
        #expect(bench.server.requests.count { $0.query["track_name"] == "Salt" } == 1)
        #expect(zip(bench.times.value, bench.times.value.dropFirst()).allSatisfy { $1 - $0 >= 0.2 })
        #expect(try shelf.titles("songs", "lyrics_source:lrclib") == ["Rope", "Salt"])
        #expect(try shelf.json("search", "all about")["total"].int == 2)

        #expect(try shelf.run("undo").output.contains("fetch the lyrics of 2 songs"))
        #expect(try shelf.json("show", "1") == before && shelf.json("search", "all about")["total"].int == 0)
        try shelf.json("redo")
        #expect(try bench.words(of: 1) == "all about Salt" && bench.words(of: 2) == "all about Rope")
        try shelf.json("undo")
        #expect(try bench.asked { try bench.fetchAll() } == ["Salt", "Rope"])
    }

    @Test func theUsersOwnLyricsFileReplacesFetchedWords() throws {
        let bench = try Self.mixed()
        try bench.fetchAll()
        try bench.shelf.scratch.write("tracks/101.lrc", "[00:02.00] the words as they are sung\n")
        try bench.importMusic()
        #expect(try bench.words(of: 1) == "the words as they are sung")
        #expect(try bench.shelf.titles("songs", "lyrics_source:lrclib") == ["Rope"])
    }

    @Test func answersAreRememberedUntilARetryOrARetagging() throws {
        let bench = try Self.mixed()
        let shelf = bench.shelf
        try bench.fetchAll()
        var output: String = ""
        #expect(try bench.asked { output = try shelf.run(LyricsBench.everything).output } == [])
        #expect(output.contains("1:10 long") && output.contains("3 answers are remembered"))
        #expect(
            try shelf.json("show", "3")["instrumental"].bool == true
                && shelf.json("show", "5")["instrumental"].bool == false)
        #expect(try shelf.run("show", "3").output.contains("an instrumental"))
        #expect(
            try bench.asked { output = try shelf.run("lyrics", "3").errors } == [] && output.contains("instrumental"))

        try shelf.json("backup", shelf.scratch["copy"].text)
        #expect(
            try bench.asked { try shelf.json(["--library", shelf.scratch["copy"].text] + LyricsBench.everything) } == []
        )

        try shelf.json("edit", "4", "--set", "album=Live")
        try bench.write("Quayside", as: 5)
        try bench.importMusic()
        #expect(try bench.asked { try bench.fetchAll() } == ["Ebb", "Quayside"])
        bench.services.update { $0.lyrics = [LyricsBench.record("Drift")] }
        #expect(try bench.fetchAll("--retry") == ["unknown", "found", "unknown"])
    }

    @Test func theUsersOwnLyricsAndChoicesStand() throws {
        let titles = ["Salt", "Rope", "Drift", "Ebb"]
        let bench = try LyricsBench(tracks: titles, records: titles.map { LyricsBench.record($0) })
        let shelf = bench.shelf
        try shelf.json("edit", "1", "--lyrics", "my own")
        try shelf.json("fetch", "2")
        #expect(try shelf.json("edit", "2", "--lyrics", "")["details"]["lyrics_source"] == .null)
        try shelf.scratch.write("tracks/103.lrc", "[00:01.00] beside it")
        try bench.write("Nameless", as: 5, by: nil)
        try shelf.json("import", shelf.scratch["tracks/105.mp3"].text)
        // The user types words in while the answer is on its way.
        bench.fault.update {
            $0 = { _ in
                _ = try? shelf.json("edit", "4", "--lyrics", "just typed")
                return nil
            }
        }
        var states: [String] = []
        let asked = try bench.asked {
            states = try shelf.json("fetch", "kind:song", "--all", "--retry")["songs"].each("state")
        }
        #expect(states == ["present", "skipped", "skipped", "skipped", "skipped"] && asked == ["Ebb"])
        #expect(try (1...4).map(bench.words) == ["my own", "", "", "just typed"])
        #expect(try shelf.run("lyrics", "5").errors.contains("edit 5 --artist"))
    }

    @Test func aDoubtfulMatchIsSavedToItsTrackByHand() throws {
        let bench = try LyricsBench(
            tracks: ["Ebb", "Quay (Live)"],
            records: [LyricsBench.record("Ebb", by: "Ana Vell Trio"), LyricsBench.record("Quay")])
        let shelf = bench.shelf
        #expect(try shelf.run("fetch", "1").output.contains("`lyrics 1 --versions`"))
        #expect(try shelf.run("lyrics", "1", "--versions").output.contains("Ana Vell Trio"))
        #expect(try shelf.run("save", "@1").output.contains("Saved as the lyrics of song 1"))
        #expect(try shelf.run("save", "@1").output.contains("Already kept as song 1"))

        #expect(try shelf.run("read", "2").output.contains("`lyrics 2` looks them up"))
        #expect(try shelf.run("lyrics", "2").output.contains("all about Quay"))
        try shelf.json("save")
        #expect(
            try shelf.titles("songs", "has:lyrics", "has:audio") == ["Ebb", "Quay (Live)"]
                && shelf.titles("songs").count == 2)
        #expect(try shelf.run(LyricsBench.everything).output == "All these songs have lyrics.\n")
        try shelf.json("undo")
        #expect(try (1...2).map(bench.words) == ["all about Ebb", ""])
    }

    @Test func songsCountOnlyWhenTheyAreMeant() throws {
        let bench = try LyricsBench(
            tracks: ["Salt", "Rope"], records: ["Salt", "Rope"].map { LyricsBench.record($0) })
        let shelf = bench.shelf
        bench.services.update {
            $0.files["/salt.pdf"] = .bytes(TestPDF(title: "Salt", author: nil, pages: ["brine"]).bytes)
        }
        try shelf.json("add", "book", "--title", "Salt", "--url", bench.services.url + "/salt.pdf")
        try shelf.json("fetch", "1", "3")
        #expect(try shelf.run("undo").output.contains("fetch “Salt” and the lyrics of “Salt”"))
        #expect(try bench.words(of: 1) == "" && shelf.json("show", "3")["path"] == .null)
        func kinds(_ words: String...) throws -> [String] { try shelf.json(["fetch"] + words)["items"].each("kind") }
        let requestCount: Int = bench.server.requests.count
        #expect(try kinds("salt") == ["book"] && kinds("title:salt", "--all") == ["book"])
        #expect(bench.server.requests.count == requestCount)
        #expect(try kinds("rope") == ["song"] && kinds("salt", "kind:song") == ["song"])
        #expect(
            try kinds("album:low", "--all") == ["song", "song"] && kinds("artist:ana", "--all") == ["song", "song"])
        #expect(try shelf.run("fetch", "kind:song").errors.contains("--all"))
        #expect(try shelf.run("fetch", "nonesuch", "-has:lyrics", "--all").status == 1)
    }
}
