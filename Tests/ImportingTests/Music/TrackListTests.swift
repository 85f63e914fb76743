import Database
import LibraryTestSupport
import Support
import TestSupport
import Testing

struct TrackListTests {
    private let shelf: ShelfProgram

    init() throws {
        shelf = try ShelfProgram()
        try shelf.write("Ada/salt.mp3", TestTrack("Salt", by: "Ada Reed", seed: 1))
        try shelf.write("Ada/tin é.mp3", TestTrack("Tin", by: "Ada Reed", seconds: 3, seed: 2))
    }

    private func members(of list: String, in shelf: ShelfProgram) throws -> [String] {
        try shelf.json("list", list)["items"].each("title")
    }

    @Test func aPlaylistBecomesAListAndIsWrittenBack() throws {
        let text: String = "#EXTM3U\r\nAda\\tin é.mp3\r\ngone.mp3\r\nfile://\(shelf.music)/Ada/s%61lt.mp3\r\n"
        let list: Path = try shelf.scratch.write("music/Evening.m3u", text)
        let reply: JSON = try JSON(parsing: shelf.run("--json", "import", list.text).output)
        #expect(reply.counts == [2, 0, 0] && reply["problems"].list.map { $0["line"].int } == [3])
        #expect(try members(of: "evening", in: shelf) == ["Tin", "Salt"])
        let output: Path = shelf.scratch["out.m3u"]
        #expect(try shelf.run("export", "list:evening", "--output", output.text).output.contains("2 songs"))
        #expect(try output.contents().hasPrefix("#EXTM3U\n#EXTINF:3,Ada Reed - Tin\n\(shelf.music)/Ada/tin é.mp3\n"))
        let other = try ShelfProgram()
        #expect(
            try other.json("import", output.text).counts == [2, 0, 0]
                && members(of: "out", in: other) == ["Tin", "Salt"])
        #expect(try shelf.json("export", "--output", shelf.scratch["stations.m3u"].text)["items"].int == 0)
        try list.writeAtomically("Ada/salt.mp3\n".utf8)
        try shelf.importMusic()
        #expect(try members(of: "evening", in: shelf) == ["Salt"])
    }

    @Test(arguments: ["Reed, Ada/salt.mp3", "Reed, Ada/01 Salt.mp3"])
    func anEntryWhoseFileHasMovedKeepsItsSong(place: String) throws {
        try shelf.write("Bo/oars.mp3", TestTrack("Oars", by: "Bo Tarn", seed: 3))
        func list(_ lines: String...) throws -> [String] {
            try shelf.scratch.write("music/Evening.m3u", lines.joined(separator: "\n"))
            try shelf.json("rescan")
            return try members(of: "evening", in: shelf)
        }
        try shelf.json("watch", shelf.music)
        #expect(try list("Ada/tin é.mp3", "Ada/salt.mp3") == ["Tin", "Salt"])
        try shelf.move("Ada/salt.mp3", to: place)
        #expect(try list("Ada/tin é.mp3", "Ada/salt.mp3", "Bo/oars.mp3") == ["Tin", "Salt", "Oars"])
        #expect(try list("Bo/oars.mp3", "Ada/tin é.mp3", "Ada/salt.mp3", "#") == ["Oars", "Tin", "Salt"])
        let isKnownByName: Bool = place.hasSuffix("/salt.mp3")
        #expect(try list("Ada/salt.mp3") == (isKnownByName ? ["Salt"] : ["Oars", "Tin", "Salt"]))
        #expect(try list("Bo/oars.mp3") == ["Oars"])
    }

    @Test(arguments: [[], ["--copy"]]) func tracksWithoutNumbersFollowTheirFiles(flags: [String]) throws {
        for (seed, (name, title)) in [("take 9", "Zinc"), ("Take 10", "Moss"), ("take 11", "Alder")].enumerated() {
            try shelf.write("Tapes/\(name).mp3", TestTrack(title, by: "Cy", on: "Gull FM", seed: UInt8(seed + 5)))
        }
        try shelf.json(["import", shelf.music] + flags)
        #expect(try shelf.titles("songs", "album:gull", "--by", "album") == ["Zinc", "Moss", "Alder"])
    }

    @Test func addedLyricsGoToTheTrackThatHasNone() throws {
        #expect(try ShelfProgram().run("songs").errors.contains("import ~/Music"))
        try shelf.importMusic()
        let adding: [String] = ["add", "song", "--title", "salt", "--artist", "ada reed", "--tag", "sea", "--lyrics"]
        #expect(try shelf.run(adding + ["Grey morning"]).output.hasPrefix("Added the lyrics to song"))
        #expect(try shelf.titles("songs", "has:audio", "has:lyrics", "tag:sea") == ["Salt"])
        #expect(try shelf.titles("songs").count == 2 && shelf.run(adding + ["Grey morning"]).status == 1)
        try shelf.json(adding + ["Other words"])
        #expect(try shelf.titles("songs").count == 3)
        try shelf.run(input: "undo\nundo\n")
        #expect(try shelf.titles("songs", "-has:lyrics") == ["Salt", "Tin"])
    }

    @Test func aStreamAmongTracksIsStillAStation() throws {
        let list: Path = try shelf.scratch.write(
            "music/Mix.m3u", "Ada/salt.mp3\nhttp://radio.example/a.mp3\nAda/tin é.mp3\n")
        #expect(
            try shelf.json("import", list.text).counts == [3, 0, 0] && shelf.titles("stations") == ["radio.example"])
        #expect(try members(of: "mix", in: shelf) == ["Salt", "Tin"])
    }

    @Test func beetsBringsItsFilesToTheSongsThatItGaveBefore() throws {
        let database: Path = try shelf.scratch.write("beets/config.yaml", "").parent.appending("library.db")
        try Connection(database, access: .create, subject: testFile).execute(
            script: """
                CREATE TABLE items (path, title, artist, album, track, lyrics);
                INSERT INTO items VALUES ('Ada/salt.mp3', 'Salt Road', 'Ada Reed', 'Low Water', 2, 'salt words'),
                    ('Ada/tin é.mp3', 'Tin Harbour', 'Ada Reed', 'Low Water', 1, ''), ('gone.mp3', 'Gone', 'Bo', '', 0, '');
                """)
        #expect(try shelf.json("import", database.text).counts == [1, 0, 0])
        try shelf.scratch.write("beets/config.yaml", "plugins: lyrics\ndirectory: '\(shelf.music)' # mine\n")
        #expect(try shelf.json("import", database.text).counts == [1, 1, 0])
        #expect(try shelf.titles("songs", "has:audio", "--by", "album") == ["Tin Harbour", "Salt Road"])
        #expect(try shelf.json("show", "1")["lyrics"].string == "salt words")
        #expect(try shelf.json("import", database.text).counts == [0, 0, 2] && shelf.importMusic() == [0, 0, 2])
    }

    @Test(arguments: ["Ada/tin%20%C3%A9.mp3", "file:MUSIC/Ada/tin é.mp3", "ada\\TIN É.MP3", "Ada/tin e\u{301}.mp3"])
    func anEntryIsFoundAsOtherSystemsWriteIt(entry: String) throws {
        try shelf.json(
            "import", shelf.scratch.write("music/Mix.m3u8", entry.replacing("MUSIC", with: shelf.music)).text)
        #expect(try members(of: "mix", in: shelf) == ["Tin"] && shelf.importMusic() == [1, 0, 1])
    }

    @Test(arguments: [true, false]) func playlistsOfOneNameStayApart(comeTogether: Bool) throws {
        let lists: [Path] = try [("Bo", "salt"), ("Cy", "tin é")].map { artist, track in
            try shelf.scratch.write("music/\(artist)/Hits/Hits.m3u", "../../Ada/\(track).mp3\n")
        }
        if comeTogether { try shelf.importMusic() }
        for list in lists + lists { try shelf.json("import", list.text) }
        try shelf.move("Bo", to: "Bo Marsh")
        try shelf.importMusic()
        #expect(try shelf.json("lists")["lists"].each("name") == ["Hits", "Hits (Cy)"])
        #expect(try members(of: "hits", in: shelf) == ["Salt"] && members(of: "hits (cy)", in: shelf) == ["Tin"])
    }
}
