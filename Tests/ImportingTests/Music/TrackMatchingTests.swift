import LibraryTestSupport
import Support
import TestSupport
import Testing

struct TrackMatchingTests {
    private let shelf: ShelfProgram
    private let salt = TestTrack("Salt", by: "Ada Reed", on: "Low Water", track: 1, seed: 1)
    private let tin = TestTrack("Tin", by: "Ada Reed", on: "Low Water", track: 2, seed: 2)

    init() throws { shelf = try ShelfProgram() }

    private func name(ofFileOf id: Int) throws -> String? {
        try shelf.json("show", String(id))["path"].string.map { Path($0).name }
    }

    @Test func aSongFollowsAMoveARetaggingAndBothAndKeepsEdits() throws {
        try shelf.write("a.mp3", salt)
        try shelf.importMusic()
        try shelf.json("edit", "1", "--title", "Mine")
        try shelf.move("a.mp3", to: "deep/b.mp3")
        #expect(try shelf.titles("songs", "is:missing") == ["Mine"] && shelf.run("doctor").output.contains("a.mp3"))
        #expect(try shelf.importMusic() == [0, 1, 0] && name(ofFileOf: 1) == "b.mp3")
        try shelf.write("deep/b.mp3", TestTrack("Salt Road", by: "Ada Reed", on: "Ebb", seed: 1))
        #expect(
            try shelf.importMusic() == [0, 1, 0] && shelf.json("show", "1")["details"].stringMap == ["album": "Ebb"])
        try shelf.scratch["music/deep"].remove()
        try shelf.write("c.mp3", TestTrack("Other", by: "Bo Marsh", on: "Flood", seed: 1))
        #expect(try shelf.importMusic() == [0, 1, 0] && shelf.albums() == ["Bo Marsh: Flood, 1"])
        #expect(try shelf.titles("songs") == ["Mine"] && shelf.run("doctor").status == 0)
        try shelf.json("undo")
        #expect(try name(ofFileOf: 1) == "b.mp3" && shelf.importMusic() == [0, 1, 0])
    }

    @Test func filesMayChangePlaces() throws {
        try shelf.write("a.mp3", salt)
        try shelf.write("b.mp3", tin)
        try shelf.importMusic()
        for (old, new) in [("a", "c"), ("b", "a"), ("c", "b")] { try shelf.move(old + ".mp3", to: new + ".mp3") }
        try shelf.write(
            "a.mp3", TestTrack("Tin", by: "Ada Reed", on: "Low Water", track: 2, seed: 2, more: ["TCON": "Folk"]))
        #expect(try shelf.importMusic() == [0, 2, 0] && [name(ofFileOf: 1), name(ofFileOf: 2)] == ["b.mp3", "a.mp3"])
    }

    @Test func aFileThatIsEncodedAnewIsTheSameSongAndAStrangerIsNot() throws {
        let file: Path = try shelf.write("a.mp3", salt)
        try shelf.importMusic()
        try file.remove()
        try shelf.write("a.wav", salt)
        #expect(try shelf.importMusic() == [0, 1, 0] && name(ofFileOf: 1) == "a.wav")
        try shelf.write("a.wav", TestTrack("Gull", by: "Bo Marsh", seed: 9))
        #expect(try shelf.importMusic() == [1, 1, 0] && shelf.titles("songs", "is:missing") == ["Salt"])
    }

    @Test func oneSoundOnTwoAlbumsIsTwoTracksAndACopyIsNone() throws {
        let words: [String: String] = ["USLT": "the salt road runs down to the tin grey harbour wall"]
        for (name, album) in [("a", "Low Water"), ("b", "Hits"), ("c", "Hits")] {
            try shelf.write("old/\(name).mp3", TestTrack("Salt", by: "Ada Reed", on: album, more: words))
        }
        let reply: JSON = try shelf.json("import", shelf.music)
        #expect(try reply.counts == [2, 0, 0] && reply["merged"].int == 1 && shelf.importMusic() == [0, 0, 2])
        #expect(try shelf.json("duplicates")["groups"].array?.isEmpty == true)
        try shelf.move("old", to: "new")
        #expect(try shelf.importMusic() == [0, 2, 0] && [name(ofFileOf: 1), name(ofFileOf: 2)] == ["a.mp3", "b.mp3"])
    }

    @Test func aTrackJoinsLyricsAndLyricsJoinATrack() throws {
        let lyrics: Path = try shelf.scratch.write("ada reed - salt.lrc", "[al:Low Water]\n[00:01.00]my words")
        try shelf.json("import", lyrics.text)
        try shelf.json("fav", "1")
        try shelf.write("1.mp3", TestTrack("Salt", by: "Ada Reed", on: "Hits", seed: 7))
        try shelf.write("2.mp3", TestTrack("Salt", by: "Ada Reed", on: "Low Water", more: ["USLT": "their words"]))
        try shelf.write("3.mp3", tin)
        #expect(try shelf.importMusic() == [2, 1, 0] && name(ofFileOf: 1) == "2.mp3")
        #expect(try shelf.json("show", "1")["lyrics"].string == "my words" && shelf.titles("favs") == ["Salt"])
        let later: Path = try shelf.scratch.write("Ada Reed - Tin.txt", "tin words")
        #expect(try shelf.json("import", later.text, lyrics.text).counts == [0, 1, 1])
        #expect(try shelf.titles("songs", "has:lyrics", "has:audio") == ["Salt", "Tin"])
    }

    @Test func aWatchedFolderFollowsTracksAndLeavesRemovedOnesOut() throws {
        try shelf.write("a.mp3", salt)
        try shelf.write("b.mp3", tin)
        #expect(try shelf.json("watch", shelf.music, "--tag", "home").counts == [2, 0, 0])
        try shelf.json("remove", "2")
        try shelf.scratch["music/b.mp3"].remove()
        try shelf.write("c.mp3", TestTrack("Tin Harbour", by: "Ada Reed", seed: 2))
        try shelf.scratch.write("music/a.lrc", "[00:01.00]late words")
        #expect(
            try shelf.json("rescan").counts == [0, 1, 0] && shelf.titles("songs", "has:lyrics", "tag:home") == ["Salt"])
        #expect(try shelf.json("import", shelf.music)["removed_before"].int == 1)
    }

    @Test func mergedTracksStayMergedWhereverTheyMove() throws {
        try shelf.write("old/a.mp3", salt)
        try shelf.write("old/a.wav", salt)
        try shelf.importMusic()
        #expect(try shelf.json("duplicates")["groups"].list.count == 1)
        try shelf.json("merge", "1", "2")
        #expect(try shelf.importMusic() == [0, 0, 1])
        try shelf.move("old", to: "new")
        #expect(
            try shelf.importMusic() == [0, 1, 0] && name(ofFileOf: 1) == "a.mp3" && shelf.importMusic() == [0, 0, 1])
    }

    @Test func copiesAreKeptSoundAndAnExportCarriesTracks() throws {
        try shelf.write("a.mp3", salt)
        try shelf.write("b.mp3", TestTrack("Salt", by: "Ada Reed", on: "Hits", seed: 1))
        try shelf.importMusic()
        let export: String = shelf.scratch["all.json"].text
        try shelf.json("export", "--output", export)
        let other = try ShelfProgram()
        #expect(try other.json("import", export).counts == [2, 0, 0] && other.everything() == shelf.everything())
        #expect(try other.json("import", shelf.music).counts == [0, 0, 2])
        #expect(try shelf.json("export", "--format", "lrc", "--output", shelf.scratch["lrc"].text)["items"].int == 0)
        #expect(try shelf.importMusic("--copy") == [0, 2, 0] && shelf.importMusic() == [0, 0, 2])
        try shelf.scratch["music"].remove()
        #expect(try shelf.titles("songs", "is:missing").isEmpty && shelf.run("doctor").status == 0)
        #expect(try shelf.backUp().appending("files").children().count == 2)
    }
}
