import Glibc
import LibraryTestSupport
import Support
import TestSupport
import Testing

/// Words and files that must not go to another song than their own.
struct MistakenTrackTests {
    private let shelf: ShelfProgram
    private let salt = TestTrack("Salt", by: "Ada Reed", seed: 1, more: ["USLT": "salt words"])

    init() throws { shelf = try ShelfProgram() }

    private func file(of id: Int) throws -> String? {
        try shelf.json("show", String(id))["path"].string.map { String($0.dropFirst(shelf.music.count + 1)) }
    }

    private func lyrics(of id: Int) throws -> String? { try shelf.json("show", String(id))["lyrics"].string }

    private func export(_ name: String) throws -> String {
        try shelf.json("export", "--output", shelf.scratch[name].text)
        return shelf.scratch[name].text
    }

    @Test func anotherSongOfTheArtistAtAPathIsAStranger() throws {
        try shelf.write("download.mp3", salt)
        try shelf.importMusic()
        try shelf.write("download.mp3", TestTrack("Tin", by: "Ada Reed", seed: 2))
        #expect(try shelf.importMusic() == [1, 1, 0] && lyrics(of: 2) == "")
        #expect(try shelf.titles("songs", "is:missing") == ["Salt"])
    }

    @Test(arguments: [(1, [0, 1, 0]), (9, [1, 0, 0])])
    func anUntaggedNamesakeIsAMissingSongOnlyAtItsLength(seconds: Int, counts: [Int]) throws {
        let first: Path = try shelf.write("a/intro.mp3", TestTrack(seed: 1))
        try shelf.importMusic()
        try first.remove()
        try shelf.write("b/intro.wav", TestTrack(seconds: seconds, seed: 2))
        #expect(try shelf.importMusic() == counts)
    }

    @Test func lyricsThatLayBesideATrackGoToThatTrack() throws {
        try shelf.scratch.write("music/b/Ada Reed - Salt.lrc", "[00:01.00]live words")
        try shelf.importMusic()
        try shelf.write("a/salt.mp3", TestTrack("Salt", by: "Ada Reed", on: "Studio", seed: 1))
        try shelf.write("b/Ada Reed - Salt.mp3", TestTrack("Salt", by: "Ada Reed", on: "Live", seed: 2))
        #expect(try shelf.importMusic() == [1, 1, 0] && file(of: 1) == "b/Ada Reed - Salt.mp3" && lyrics(of: 2) == "")
    }

    @Test func noWordsBesideATrackOrInItAreDropped() throws {
        try shelf.write("a.mp3", salt)
        try shelf.scratch.write("music/a.lrc", "[00:01.00]timed")
        try shelf.scratch.write("music/a.txt", "translated")
        try shelf.write("b.mp3", TestTrack("Tin", by: "Ada Reed", seed: 2))
        try shelf.scratch.write("music/b.lrc", "")
        try shelf.scratch.write("music/b.txt", "tin words")
        #expect(try shelf.importMusic() == [2, 0, 0] && lyrics(of: 1) == "timed" && lyrics(of: 2) == "tin words")
        let others: String = try shelf.json("show", "1")["details"]["other_lyrics"].string ?? ""
        #expect(others.split(separator: "\n") == ["translated", "salt words"])
    }

    @Test func aLongTextBesideItsReadingIsNoLyrics() throws {
        try shelf.write("tides.mp3", TestTrack())
        try shelf.scratch.write("music/tides.txt", String(repeating: "The tide comes in.\n", count: 60_000))
        let reply: JSON = try shelf.json("import", shelf.music)
        #expect(reply.counts == [1, 0, 0] && reply["passed_over"]["txt"].int == 1)
    }

    @Test func twoTracksMayBeGivenTheSameWords() throws {
        try shelf.write("a.mp3", salt)
        try shelf.write("b.mp3", TestTrack("Salt", by: "Ada Reed", on: "Hits", seed: 2))
        try shelf.importMusic()
        try shelf.json("edit", "2", "--lyrics", "salt words")
        #expect(try lyrics(of: 2) == "salt words")
    }

    @Test(arguments: ["old.json", "old.csv"]) func anOldExportLeavesTheTrackThatTookItsPathAlone(name: String) throws {
        try shelf.write("a.mp3", salt)
        try shelf.importMusic()
        let old: String = try export(name)
        try shelf.json("remove", "1")
        try shelf.write("a.mp3", TestTrack("Gull", by: "Bo Marsh", seed: 2))
        try shelf.importMusic()
        #expect(try shelf.json("import", old).counts == [1, 0, 0] && shelf.json("import", old).counts == [0, 0, 1])
        #expect(try lyrics(of: 2) == "" && lyrics(of: 3) == "salt words" && file(of: 3) == "a.mp3 (replaced)")
    }

    @Test func aLaterExportDoesNotLeadASongBackToAPathThatIsGone() throws {
        try shelf.write("a.mp3", salt)
        try shelf.importMusic()
        let other = try ShelfProgram()
        try other.json("import", export("first.json"))
        try shelf.json("tag", "1", "--add", "sea")
        let later: String = try export("later.json")
        try shelf.move("a.mp3", to: "b.mp3")
        try other.json("import", shelf.music)
        try other.json("import", later)
        #expect(try other.titles("songs", "tag:sea", "-is:missing") == ["Salt"])
    }

    @Test func aTableCarriesTracksWithAndWithoutWords() throws {
        try shelf.write("old/a.mp3", salt)
        try shelf.write("old/b.mp3", TestTrack("Tin", by: "Ada Reed", on: "Ebb", seed: 2))
        try shelf.write("old/c.mp3", TestTrack("Tin", by: "Ada Reed", on: "Hits", seed: 3))
        try shelf.importMusic()
        let table: String = try export("all.csv")
        let other = try ShelfProgram()
        #expect(try other.json("import", table).counts == [3, 0, 0] && other.titles("songs", "-has:audio").isEmpty)
        #expect(try other.json("import", shelf.music).counts == [0, 3, 0])
        try shelf.move("old", to: "new")
        try shelf.importMusic()
        #expect(try shelf.json("import", table).counts == [0, 0, 3] && shelf.titles("songs", "is:missing").isEmpty)
    }

    @Test func aConvertedTrackTakesTheCoverOfItsNewFolder() throws {
        try shelf.write("old/a.mp3", salt)
        try shelf.scratch.write("music/old/cover.jpg", "picture")
        try shelf.importMusic()
        try shelf.scratch["music/old"].remove()
        try shelf.write("new/a.wav", salt)
        let cover: Path = try shelf.scratch.write("music/new/cover.jpg", "picture")
        #expect(try shelf.importMusic() == [0, 1, 0] && Path(export("all.json")).contents().contains(cover.text))
    }

    @Test func theFileThatLostAMergeChangesPlacesWithOneThatHasGone() throws {
        let first: Path = try shelf.write("a.mp3", salt)
        try shelf.write("b.mp3", TestTrack("Salt", by: "Ada Reed", seed: 2))
        try shelf.importMusic()
        try shelf.json("merge", "1", "2")
        try first.remove()
        try shelf.importMusic()
        #expect(try file(of: 1) == "b.mp3" && shelf.json("show", "1")["details"]["other_files"].string == first.text)
    }

    @Test func aWatchedCopyStandsInWhenItsOriginalGoes() throws {
        let original: Path = try shelf.write("a.mp3", salt)
        try shelf.json("watch", shelf.music)
        try shelf.write("b.mp3", salt)
        #expect(try shelf.json("rescan")["merged"].int == 1)
        try original.remove()
        #expect(try shelf.json("rescan").counts == [0, 1, 0] && file(of: 1) == "b.mp3")
    }

    @Test func aSongThatComesBackFindsWhereItsWatchedFileWent() throws {
        try shelf.write("a.mp3", salt)
        try shelf.json("watch", shelf.music)
        try shelf.json("remove", "1")
        try shelf.move("a.mp3", to: "b.mp3")
        #expect(try shelf.json("rescan")["left_removed"].int == 1)
        try shelf.json("undo")
        #expect(try shelf.json("rescan").counts == [0, 1, 0] && file(of: 1) == "b.mp3")
    }

    @Test func aCoverDoesNotHurryATrackThatIsBeingWritten() throws {
        try shelf.write("a.mp3", salt)
        try shelf.json("watch", shelf.music)
        let writer = try Descriptor(shelf.scratch.write("music/b.mp3", "ID3"), flags: O_WRONLY)
        defer { writer.close() }
        try shelf.scratch.write("music/cover.jpg", "picture")
        #expect(try shelf.json("rescan").counts == [0, 1, 0] && shelf.titles("songs", "has:cover") == ["Salt"])
    }

    @Test func theSidesOfARecordComeInTheirOrder() throws {
        for (title, number) in [("Zenith", "A1"), ("Yarn", "A2"), ("Wake", "a10"), ("Vane", "B")] {
            try shelf.write(title + ".mp3", TestTrack(title, by: "Ada Reed", on: "Ebb", more: ["TRCK": number]))
        }
        try shelf.importMusic()
        #expect(try shelf.titles("songs", "--by", "album") == ["Zenith", "Yarn", "Wake", "Vane"])
    }
}
