import Formats
import Model
import Support
import TestSupport
import Testing
import TextTools

@Suite struct LyricsTests {
    private func times(_ text: String) -> [Int] { LRC.parse(text).lyrics.timedLines.map(\.milliseconds) }

    @Test func aLineWithTwoStampsIsSungTwice() {
        let text = "[00:10.00][01:10.00]Chorus\n[00:30.00]Verse"
        #expect(times(text) == [10_000, 30_000, 70_000])
        #expect(LRC.parse(text).lyrics.text == "Chorus\nVerse\nChorus")
    }

    @Test func linesWithTheSameTimeKeepTheirOrder() {
        #expect(LRC.parse("[00:02]z\n[00:02]a\n[00:01]m").lyrics.timedLines.map(\.text) == ["m", "z", "a"])
    }

    @Test(arguments: ["[00:01.5]", "[00:01.50]", "[00:01.500]", "[00:01:50]", "[0:1,5]", "[00:00:01.50]"])
    func everyFormOfFractionIsRead(stamp: String) {
        #expect(times(stamp + "a") == [1500])
    }

    @Test(arguments: [("+500", 1500), (" -500", 2500), ("9000", 0), ("99999999999999999999", 2000)])
    func aPositiveOffsetMakesLinesEarlier(offset: String, time: Int) {
        #expect(times("[00:02.00]a\n[offset:\(offset)]") == [time])
    }

    @Test func tagsAndWordStampsAreHidden() {
        let song = LRC.parse("[ti:Salt [Live]][AR: Ana]\n[al:Low]\n[by:x]\n[00:10.00]<00:10.20> Walk <00:11.00> on <3")
        #expect([song.title, song.artist, song.album] == ["Salt [Live]", "Ana", "Low"])
        #expect(song.lyrics.text == "Walk on <3")
    }

    @Test func headingsAndBlankLinesAreKept() {
        let plain = "[Verse 1: Ana]\none\n\n[Chorus: Bo]\ntwo"
        #expect(LRC.parse(plain).lyrics == Lyrics(text: plain))
        #expect(LRC.parse("[Verse 1: Ana]\n[00:01]one\n\n[Chorus: Bo]\n[00:02]two\n[00:03]").lyrics.text == plain)
    }

    @Test func tagsWinOverTheFileName() throws {
        let source = Source.file("/songs/AC-DC & Co - Salt - Live.lrc")
        let named = try #require(Format.lyrics.read("words", from: source).drafts.first)
        #expect(named.item.title == "Salt - Live" && named.item.creators == ["AC-DC & Co"])
        #expect(named.origin == .file(Path(source.name)))
        let tagged = try #require(Format.lyrics.read("[ti:T]\n[ar:AC/DC]\n[al:L]\nwords", from: source).drafts.first)
        #expect(tagged.item.title == "T" && tagged.item.creators == ["AC/DC"] && tagged.item.details == ["album": "L"])
    }

    @Test func aSongFromTheWebIsNamedByItsAddress() throws {
        let parsed = try Format.lyrics.read("words", from: .web("https://songs.example/Ana%20-%20Salt.lrc?x=1"))
        #expect(parsed.drafts.map(\.item.title) == ["Salt"])
    }

    @Test(arguments: ["", "[ti:T]\n[00:01.00]\n"])
    func aFileWithoutWordsIsReported(text: String) throws {
        let parsed = try Format.lyrics.read(text)
        #expect(parsed.drafts.isEmpty && parsed.problems.count == 1)
    }

    @Test func theLimitCountsRepeatsToo() {
        #expect(failureKind { try Format.lyrics.read(String(repeating: "a", count: 1 << 20 + 1)) } == .limit)
        let repeated = String(repeating: "[00:01]", count: 10_000) + String(repeating: "a", count: 100_000)
        #expect(failureKind { try Format.lyrics.read(repeated) } == .limit)
    }

    @Test func whatIsWrittenIsReadBack() {
        var random = SeededGenerator(seed: 6)
        let pieces = [
            "\n", "\n", "\n", "\r\n", "\n[00:01.00]", "\n[00:02.345]", "[01:00]", "[-00:01]", "<00:01.00>", "<", ">",
            "[", "]", "00:03", "la", "夜", " ", "\u{3000}", "[Verse 1: Ana]", "[offset:700]", "[ti:x]", "\u{1B}[1m",
        ]
        for _ in 0..<3000 {
            let text = random.text(from: pieces, upTo: 25)
            let lyrics = LRC.parse(text).lyrics
            let again = LRC.parse(LRC.text(of: lyrics, title: "A [b]", artist: "C", album: nil))
            #expect(again == LRC.parse("[ti:A [b]]\n[ar:C]\n" + text), "\(text.debugDescription)")
            #expect(lyrics.text.tidyLines == lyrics.text)
        }
    }
}
