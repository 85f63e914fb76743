import LibraryStore
import Listening
import Model
import Services
import Support
import TestSupport
import Testing

/// Which of LRCLIB's records may be kept without anyone looking.
@Suite struct LyricsMatchTests {
    private static let verse: String = (1...40).map { "word\($0)" }.joined(separator: " ")

    private func record(
        _ title: String = "Salt Road", by artist: String = "Ana Vell", on album: String? = "Hits",
        seconds: Double? = 10,
        words: String? = nil, isTimed: Bool = true
    ) -> LyricsBench.Record {
        LyricsBench.record(title, by: artist, on: album, seconds: seconds, words: words ?? "salt", isTimed: isTimed)
    }

    /// The words, with `timed` before them if they are; or the kind of answer and its reason.
    private func outcome(
        _ records: [LyricsBench.Record], title: String = "Salt Road", artist: String = "Ana Vell",
        album: String? = "Low Water", seconds: Double? = 10
    ) throws -> String {
        let services: StandInServices = try StandInServices()
        services.update { $0.lyrics = records }
        var track: Item = Item(title: title, content: .song(Song(artist: artist, lyrics: Lyrics(text: ""))))
        track.song?.audio = ItemFile(
            path: Path("/a.mp3"), format: FileFormat("mp3"), hash: nil, pageCount: nil, duration: seconds)
        track.details["album"] = album
        let service: TrackLyrics = TrackLyrics(
            settings: Settings(values: ["lrclib-url": services.url]), pacer: Pacer(interval: 0))
        return switch try service.verdict(on: track) {
        case .sure(let lyrics): (lyrics.timedLines.isEmpty ? "" : "timed ") + lyrics.text
        case .lacking(let answer): answer.kind.rawValue + (answer.reason.map { ": " + $0 } ?? "")
        }
    }

    @Test func theLengthDecides() throws {
        let live = record(seconds: 70, words: "live")
        #expect(try outcome([live, record(seconds: 12.5)]) == "timed salt")
        #expect(try outcome([live, record(seconds: 14)]) == "doubtful: LRCLIB's is 0:14 long, and yours 0:10")
        #expect(try outcome([record(seconds: nil)]) == "doubtful: LRCLIB gives no length")
        #expect(try outcome([record(on: "Low Water")], seconds: nil) == "doubtful: the length of yours is not known")
        // The service cannot be asked for such a length, and answers with any.
        #expect(try outcome([record(on: "Low Water")], seconds: 4000).hasPrefix("doubtful"))
        #expect(try outcome(Array(repeating: live, count: 25) + [record()]) == "timed salt")
    }

    @Test func anotherArtistOrPerformanceIsInDoubtButAReissueIsNot() throws {
        #expect(try outcome([record(by: "Ana Vell Tribute")]) == "doubtful: LRCLIB's is by “Ana Vell Tribute”")
        for title in ["Salt Road (Live)", "Salt Road (Instrumental)", "Salt Road (Spanish Version)"] {
            #expect(try outcome([record()], title: title) == "doubtful: LRCLIB's is called “Salt Road”")
            #expect(try outcome([record(title)]).hasPrefix("doubtful"))
        }
        #expect(
            try outcome([record()], title: "Salt Road - 2011 Remaster", artist: "Ana Vell feat. Bo") == "timed salt")
        #expect(try outcome([record("SALT ROAD (Remastered)", by: "Ána Vell")]) == "timed salt")
        #expect(try outcome([record("Salt Road Home"), record("Salt Road (Part 2)"), record(by: "Bo")]) == "unknown")
    }

    @Test(arguments: [
        "feat. Bo (Instrumental)", "ft. Bo - Karaoke Version", "(feat. Bo - Spanish)", "feat. Bo (Part 2)",
        "[feat. Bo Remix]", "(Version 2)", "(2020 Version)",
    ])
    func neitherAGuestNorANumberHidesAnotherPerformance(remark: String) throws {
        let title: String = "Salt Road " + remark
        #expect(try outcome([record()], title: title) == "doubtful: LRCLIB's is called “Salt Road”")
        #expect(try outcome([record(title)]).hasPrefix("doubtful"))
        #expect(try outcome([record(), record(title, words: "its own")], title: title) == "timed its own")
    }

    @Test(arguments: [
        "feat. Bo", "- feat. Bo", "(feat. Bo & Cy)", "ft. Bo - 2011 Remastered Version", "(with Bo) [Mono]",
    ])
    func aGuestAloneIsNoOtherPerformance(remark: String) throws {
        #expect(try outcome([record()], title: "Salt Road " + remark) == "timed salt")
    }

    @Test(arguments: ["Track 01", "AudioTrack7", "Untitled"]) func aPlaceholderForATitleNeedsTheAlbum(title: String)
        throws
    {
        #expect(try outcome([record(title)], title: title).hasPrefix("doubtful: many songs are called that"))
        #expect(try outcome([record(title, on: "Low Water")], title: title) == "timed salt")
    }

    @Test(arguments: ["Unknown artist", "<unknown>", "Various Artists"]) func aPlaceholderIsNoArtist(artist: String) {
        let track: Item = Item(title: "Salt Road", content: .song(Song(artist: artist, lyrics: Lyrics(text: ""))))
        #expect(TrackLyrics.obstacle(to: track)?.hasPrefix("it has no artist") == true)
    }

    @Test func textsThatDifferAreInDoubtUnlessTheAlbumTells() throws {
        let (one, other) = (record(words: "one text"), record(on: "Rarities", words: "quite another"))
        #expect(try outcome([one, other]) == "doubtful: LRCLIB has several texts that differ")
        #expect(try outcome([one, other], album: nil).hasPrefix("doubtful"))
        #expect(try outcome([one, other], album: "Rarities") == "timed quite another")
        let retyped = record(words: Self.verse.replacing("word20", with: "Word, 20!"))
        #expect(try outcome([record(words: Self.verse), retyped]) == "timed " + Self.verse)
    }

    @Test func timingIsPreferredIfTheWordsAgree() throws {
        let plain = record(on: "Low Water", isTimed: false)
        #expect(try outcome([plain, record()]) == "timed salt")
        #expect(try outcome([plain, record(seconds: 70)]) == "salt")
        #expect(try outcome([plain, record(words: "quite another")]) == "salt")
    }

    @Test func aSongIsAnInstrumentalOnlyIfNoRecordOfItHasWords() throws {
        let silent = LyricsBench.instrumental("Salt Road")
        #expect(try outcome([silent]) == "instrumental" && outcome([record(words: "[Instrumental]")]) == "instrumental")
        #expect(try outcome([silent], seconds: 200) == "unknown")
        #expect(try outcome([silent, record(on: "Low Water")]) == "timed salt")
        #expect(try outcome([silent, record()], album: nil) == "timed salt")
        #expect(try outcome([silent, record()]) == "doubtful: LRCLIB has it with words and as an instrumental")
        let backing: String = "Salt Road (Instrumental)"
        #expect(try outcome([LyricsBench.instrumental(backing), record()], title: backing) == "instrumental")
        #expect(try outcome([LyricsBench.Record(artist: "Ana Vell", title: "Salt Road", duration: 10)]) == "unknown")
    }

    @Test func onlyAnInstrumentalIsOneForGood() {
        func stands(_ kind: LyricsAnswer.Kind, days: Int) -> Bool {
            LyricsAnswer(kind, at: Timestamp(seconds: Timestamp.now.seconds - days * 86_400)).stands
        }
        #expect(stands(.unknown, days: 29) && stands(.doubtful, days: 29) && stands(.instrumental, days: 900))
        #expect(!stands(.unknown, days: 31) && !stands(.doubtful, days: 31) && !stands(.unknown, days: -900))
    }
}
