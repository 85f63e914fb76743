import LibraryStore
import LibraryTestSupport
import Model
import Support
import TestSupport
import Testing

@testable import Documents

@Suite(.enabled(if: Project.publicFiles?.appending("audio").exists == true))
struct PublicAudioTests {
    private let shelf: ShelfProgram
    private let folder: Path

    init() throws {
        shelf = try ShelfProgram()
        folder = try required(Project.publicFiles).appending("audio")
    }

    private func song(_ name: String) throws -> Item {
        #expect(try shelf.json("import", folder.appending(name).text).counts == [1, 0, 0])
        return try required(Library(shelf.folder).item(1))
    }

    private func lines(of song: Item) -> [String] {
        song.song?.lyrics.timedLines.map { "\($0.milliseconds) \($0.text)" } ?? []
    }

    private func cover(of song: Item) throws -> [UInt8] {
        let source = try DocumentSource(required(song.mainFile).path)
        return try required(DocumentReader(executable: Project.executable).cover(ofAudio: source))
    }

    private func lasts(_ song: Item, _ seconds: Double) -> Bool { abs((song.song?.duration ?? -1) - seconds) < 0.06 }

    @Test(arguments: ["mp3", "m4a", "flac", "ogg"])
    func eachContainerGivesEveryField(ending: String) throws {
        let song: Item = try song("full." + ending)
        let isVorbis: Bool = ending == "flac" || ending == "ogg"
        #expect(
            song.title == "full" && song.creators == ["the artist"] && song.song?.lyrics == Lyrics(text: "the lyrics"))
        #expect(
            ["album", "track", "track_total", "disc", "disc_total", "year", "genre"].map { song.details[$0] }
                == ["the album", "2", "3", "4", "5", "2001", "the genre"])
        #expect(song.details["album_artist"] == (isVorbis ? nil : "the album artist"))
        #expect(lasts(song, isVorbis ? 1 : 1.07))
    }

    @Test func id3v1() throws {
        let song: Item = try song("id3v1-only.mp3")
        #expect(
            song.title == "Silence" && song.creators == ["piman"] && song.song?.lyrics.text == "" && lasts(song, 3.77))
        #expect(song.details == ["album": "Quod Libet Test Data", "track": "2", "year": "2004", "genre": "Darkwave"])
    }

    @Test func id3v22WithACover() throws {
        let song: Item = try song("id3v22-art.mp3")
        #expect(song.title == "iTunes10MP3" && song.creators == ["Artist"] && song.song?.lyrics.text == "Lyrics")
        #expect(
            ["album", "track", "track_total", "album_artist", "year"].map { song.details[$0] }
                == ["Album", "1", "10", "Album Artist", "2011"])
        let cover: [UInt8] = try cover(of: song)
        #expect(
            try cover.count == 2315 && PictureFile(checking: cover, name: "").fileExtension == "png" && lasts(song, 0))
    }

    @Test func opusWithTwoTimedLyrics() throws {
        let song: Item = try song("lrc.opus")
        #expect(song.title == "Title" && song.creators == ["Artist"] && lasts(song, 1))
        #expect(["album", "track", "track_total"].map { song.details[$0] } == ["Album", "3", "10"])
        #expect(lines(of: song) == ["0 This is", "2500 unspecified"])
        #expect(song.details["other_lyrics"]?.hasSuffix("]English") == true)
        #expect(try PictureFile(checking: cover(of: song), name: "").fileExtension == "jpg")
    }

    @Test func sylt() throws {
        let song: Item = try song("sylt.mp3")
        #expect(
            song.title == "sylt" && song.creators == [Song.unknownArtist] && song.details.isEmpty && lasts(song, 0.1))
        #expect(lines(of: song) == ["1001 first line", "1555 second line", "5999 third line"])
    }

    @Test func syltBesideMouthShapes() throws {
        let song: Item = try song("sylt-and-uslt.mp3")
        #expect(song.title == "sylt-and-uslt" && song.creators == ["Gigi"] && lasts(song, 1.2))
        #expect(song.details["album"] == "elinor-wonders-why-health-game-0.1.0" && song.details["track"] == nil)
        #expect(lines(of: song) == ["9 Check out your sash!"] && song.song?.lyrics.text == "Check out your sash!")
    }

    @Test func unsyncedLyrics() throws {
        let song: Item = try song("unsyncedlyrics.flac")
        #expect(song.title == "unsyncedlyrics" && song.details.isEmpty && lasts(song, 3.68))
        #expect(song.song?.lyrics == Lyrics(text: "some lyrics here\nnew line"))
    }

    /// The comment is long enough to move the sound, and in Ogg to number its pages anew.
    @Test(arguments: ["full.mp3", "full.m4a", "full.flac", "full.ogg", "lrc.opus", "id3v1-only.mp3"])
    func aFileIsKnownAfterAnotherProgramHasRetaggedAndMovedIt(name: String) throws {
        try shelf.scratch.write("music/" + name, bytes: folder.appending(name).read(limit: .list))
        try shelf.importMusic()
        try shelf.move(name, to: "moved/" + name)
        let script: String =
            "import mutagen, sys; f = mutagen.File(sys.argv[1], easy=True); "
            + "f.update(title='Renamed', album='Other', artist='Else', composersort='x' * 200000); f.save()"
        let python: Path = Path("/usr/bin/python3")
        #expect(try shelf.run(["-c", script, shelf.music + "/moved/" + name], program: python).errors == "")
        #expect(try shelf.importMusic() == [0, 1, 0] && shelf.json("show", "1")["title"].string == "Renamed")
    }
}
