import Support
import TestSupport
import Testing

struct TrackReadingTests {
    private let shelf: ShelfProgram

    init() throws { shelf = try ShelfProgram() }

    @Test func theValuesOfATagThatAreLeftOutAreTold() throws {
        let genres: String = (1...21).map { "Style \($0)" }.joined(separator: "\0")
        let file = try shelf.write("a.mp3", TestTrack("Salt Road", by: "Ada Reed", more: ["TCON": genres]))
        let result = try shelf.run("import", file.text)
        #expect((result.output + result.errors).contains("its tag GENRE past the first 20"))
    }

    @Test(arguments: ["a.mp3", "a.wav"])
    func tagsBecomeASongAndTheFileStaysAsItWas(name: String) throws {
        let more = [
            "TPE2": "The Lanterns", "TPOS": "2/2", "TDRC": "2019-03-09", "TCON": "Folk", "USLT": "[00:01.50]salt",
        ]
        let file = try shelf.write(
            name, TestTrack("Salt Road", by: "Ada Reed", on: "Low Water", track: 3, seconds: 2, more: more))
        let before: FileStatus? = file.status
        #expect(try shelf.importMusic() == [1, 0, 0] && shelf.importMusic() == [0, 0, 1] && file.status == before)
        let song: JSON = try shelf.json("show", "salt road")
        #expect(
            song["path"].string == file.text && song["duration"].double?.rounded() == 2 && song["files"].list.count == 1
        )
        #expect(
            song["details"].stringMap == [
                "album": "Low Water", "album_artist": "The Lanterns", "track": "3", "disc": "2", "disc_total": "2",
                "year": "2019", "genre": "Folk",
            ])
        #expect(try song["lyrics"].string == "salt" && shelf.titles("songs", "has:audio") == ["Salt Road"])
        #expect(try shelf.run("show", "1").output.contains("2 of 2"))
    }

    @Test func anUntaggedFileIsNamedFromItsPath() throws {
        try shelf.write("Ada Reed/Low Water (2019)/CD 2/03 - Salt Road.mp3", TestTrack())
        try shelf.write("hum.wav", TestTrack())
        try shelf.importMusic()
        let song: JSON = try shelf.json("show", "salt road")
        #expect(song["artist"].string == "Ada Reed" && song["lyrics"].string == "")
        #expect(song["details"].stringMap == ["album": "Low Water", "track": "3", "disc": "2"])
        #expect(try shelf.json("show", "hum")["artist"].string == "Unknown Artist")
    }

    @Test func lyricsAndACoverBesideAFileBelongToIt() throws {
        try shelf.write("Ada Reed - Salt.mp3", TestTrack("Salt", by: "Ada Reed", more: ["USLT": "plain"]))
        try shelf.write("tin.mp3", TestTrack("Tin", by: "Ada Reed", seed: 1))
        let lrc: Path = try shelf.scratch.write("music/Ada Reed - Salt.lrc", "[00:02.00]timed")
        try shelf.scratch.write("music/tin.txt", "tin words")
        try shelf.scratch.write("music/Folder.JPG", "picture")
        let reply: JSON = try shelf.json("import", shelf.music)
        #expect(reply.counts == [2, 0, 0] && reply["passed_over"].members?.isEmpty == true)
        #expect(try shelf.json("show", "salt")["lyrics"].string == "timed")
        #expect(try shelf.json("show", "tin")["lyrics"].string == "tin words")
        #expect(try shelf.titles("songs", "has:cover").count == 2 && !shelf.library.appending("files").exists)
        try lrc.writeAtomically("[00:02.00]corrected".utf8)
        #expect(try shelf.importMusic() == [0, 1, 1] && shelf.json("show", "salt")["lyrics"].string == "corrected")
        #expect(try shelf.json("import", shelf.music + "/tin.mp3", shelf.music + "/tin.txt").counts == [0, 0, 1])
    }

    @Test func syllablesAreJoinedIntoLines() throws {
        var track = TestTrack("Salt", by: "Ada Reed")
        let entries: [(String, UInt8)] = [("Salt", 10), (" road", 20), ("\nTin", 30), ("ny", 40)]
        let body: [UInt8] = entries.flatMap { text, time -> [UInt8] in Array(text.utf8) + [0, 0, 0, 0, time] }
        track.frames.append(("SYLT", [0, 0x65, 0x6E, 0x67, 2, 1, 0] + body))
        try shelf.write("a.mp3", track)
        try shelf.importMusic()
        #expect(try shelf.json("show", "1")["lyrics"].string == "Salt road\nTinny")
    }

    @Test(
        arguments: [
            ("Солёная дорога", [0xD1, 0xEE, 0xEB, 0xB8, 0xED, 0xE0, 0xFF, 0x20, 0xE4, 0xEE, 0xF0, 0xEE, 0xE3, 0xE0]),
            ("Café", [0x43, 0x61, 0x66, 0xE9]), ("Café", [0x43, 0x61, 0x66, 0xC3, 0xA9]),
        ] as [(String, [UInt8])])
    func aTagThatClaimsLatin1IsReadAsWhatItIs(title: String, bytes: [UInt8]) throws {
        var track = TestTrack(by: "Åsa Öberg")
        track.frames.append(("TIT2", [0] + bytes))
        try shelf.write("a.mp3", track)
        try shelf.importMusic()
        #expect(try shelf.titles("songs") == [title] && shelf.json("show", "1")["artist"].string == "Åsa Öberg")
    }

    @Test func theUsersEncodingCorrectsAGuess() throws {
        var track = TestTrack(by: "Ada Reed")
        track.frames.append(("TIT2", [0, 0x66, 0xEA, 0x74, 0x65]))
        try shelf.write("a.mp3", track)
        try shelf.importMusic()
        #expect(try shelf.importMusic("--encoding", "windows-1250") == [0, 1, 0] && shelf.titles("songs") == ["fęte"])
    }

    @Test func aDamagedFileIsReportedAndTheRestIsKept() throws {
        let good = TestTrack("Salt", by: "Ada Reed")
        try shelf.write("good.mp3", good)
        try shelf.scratch.write("music/cut.mp3", bytes: Array(good.mp3.prefix(30)))
        try shelf.scratch.write("music/empty.flac", "")
        try shelf.scratch.write("music/Bo - Page.ogg", "<html>not found</html>")
        try shelf.scratch.write("music/Bo - Page.lrc", "[00:01.00]still a song")
        let result = try shelf.run("--json", "import", shelf.music)
        let reply: JSON = try JSON(parsing: result.output)
        #expect(reply.counts == [2, 0, 0] && result.status != 0)
        #expect(reply["problems"].each("source").map { Path($0).name } == ["Bo - Page.ogg", "cut.mp3", "empty.flac"])
    }

    @Test func aCompilationIsOneAlbumAndListingsFollowItsOrder() throws {
        try shelf.write("mix/b.mp3", TestTrack("Aft", by: "Bo Marsh", on: "Mix", track: 2, seed: 1))
        try shelf.write("mix/a.mp3", TestTrack("Fore", by: "Ada Reed", on: "Mix", track: 1, seed: 2))
        try shelf.write(
            "Ada/x.mp3", TestTrack("One", by: "Ada Reed", on: "Gulls", track: 1, seed: 3, more: ["TCMP": "1"]))
        try shelf.write(
            "Bo/y.mp3", TestTrack("Two", by: "Bo Marsh", on: "Gulls", track: 2, seed: 4, more: ["TCMP": "1"]))
        try shelf.write("z.mp3", TestTrack("Loose", by: "Ada Reed", seed: 5))
        try shelf.importMusic()
        #expect(try shelf.albums() == ["Various Artists: Gulls, 2", "Various Artists: Mix, 2"])
        #expect(try shelf.titles("songs", "--by", "album") == ["One", "Two", "Fore", "Aft", "Loose"])
        #expect(try shelf.json("albums", "aft")["albums"].each("artist") == ["Various Artists"])
    }
}
