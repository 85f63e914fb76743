import Formats
import Model
import Support
import TestSupport
import Testing
import TextTools

@Suite struct LyricsDialectTests {
    private func timed(_ text: String) -> [String] {
        LRC.parse(text).lyrics.timedLines.map { "\($0.milliseconds) \($0.text)" }
    }

    @Test(arguments: [
        "[00:02.00]gulls [00:02.40]over [00:03.00]the quay[00:04.00]",
        "[00:02.00]<0,300>gulls <300,200,0>over the quay",
        "[2000,900]gulls (2000,300)over (2300,300)the quay(2600,300)", "[2000,900](2000,300,0)gulls over the quay",
        "[0.02.00]gulls over the quay", "[00:02,00]gulls over the quay", "[00:02.00-1]gulls over the quay",
        "[00:02.00 - 00:05.00]gulls over the quay", "[ 00：02.00 ] gulls over the quay",
        "[00:00:02,000]gulls over the quay",
        "[00:02.00]v2: <00:02.00>gulls over the quay", "[00:02.00]F: gulls over the quay",
        "[offset:500][00:02.50]gulls over the quay[00:04.00]", "[00:02.00][by:Bo]gulls over the quay",
        "[bg: <00:02.00>gulls <00:02.50>over the quay<00:03.00>]",
        "[t_time:(02:10)]\n[maker:x]\n[00:02]gulls over the quay",
        "{\"t\":0,\"c\":[{\"tx\":\"music: Cy\"}]}\n[00:02.00]gulls over the quay",
    ])
    func noMarkupIsLeftAmongTheWords(text: String) {
        #expect(timed(text) == ["2000 gulls over the quay"] && LRC.parse(text).lyrics.text == "gulls over the quay")
    }

    @Test func linesWhoseEndsWereLostAreParted() {
        #expect(
            timed("[00:01.00]gulls over the quay[00:05.00]rain on the nets") == [
                "1000 gulls over the quay", "5000 rain on the nets",
            ])
    }

    @Test(arguments: [
        "[1.2.3] count", "[24.12.1999]", "[1,2] step", "[chorus: Ana]", "[Ana: softly]", "{la la}", "v1: plain",
    ])
    func wordsThatResembleMarkupStay(line: String) {
        #expect(LRC.parse("[00:01.00]John [3:16] (1,2)\n\(line)").lyrics.text == "John [3:16] (1,2)\n\(line)")
    }

    @Test func whatIsLeftOutIsNamedAndCreditsAreKept() throws {
        let text =
            "[maker:x]\n[offset:soon]\n{\"c\":[{\"tx\":\"music: \"},{\"tx\":\"Cy\"}]}\n[00:01]v1: a\u{07}\n[00:02]v2: b"
        let parsed = try Format.lyrics.read(text, from: .file("/Ana - Quay.lrc"))
        #expect(parsed.drafts.first?.item.details == ["credits": "music: Cy"])
        #expect(
            parsed.notices.map { $0.replacing("/Ana - Quay.lrc: left out ", with: "") } == [
                "the control characters in line 4.", "the unknown tag [maker:] (line 1).",
                "an offset that is not a whole number of milliseconds (line 2).",
                "the marks that say who sings (lines 4 and 5).",
            ])
    }

    @Test(arguments: [
        ("Bo Tarn/Nets/04 - Quay", "Bo Tarn|Quay|Nets|4"), ("Bo Tarn/Nets/4. Quay", "Bo Tarn|Quay|Nets|4"),
        ("Bo Tarn/Nets (2019)/CD2/2-04 Quay", "Bo Tarn|Quay|Nets|4"),
        ("Bo Tarn/2019 - Nets/04_Quay", "Bo Tarn|Quay|Nets|4"),
        ("Bo Tarn - Nets/04 Quay", "Bo Tarn|Quay|Nets|4"), ("Bo Tarn/Nets/04 - Bo Tarn - Quay", "Bo Tarn|Quay|Nets|4"),
        ("Bo Tarn - Nets - 04 - Quay", "Bo Tarn|Quay|Nets|4"), ("Various Artists/Nets/04. Cy - Quay", "Cy|Quay|Nets|4"),
        ("Bo Tarn/Nets/04 - Quay - Live", "Bo Tarn|Quay - Live|Nets|4"), ("Downloads/04 - Quay", "|Quay||4"),
        ("Bo Tarn – Quay", "Bo Tarn|Quay||"), ("Bo Tarn — Quay - Live", "Bo Tarn|Quay - Live||"),
        ("50 Gulls - 99 Kites", "50 Gulls|99 Kites||"), ("747 - Quay", "747|Quay||"),
    ])
    func theNameAndTheFoldersSayWhoseSongItIs(path: String, expected: String) throws {
        let item = try #require(Format.lyrics.read("words", from: .file("/srv/Music/\(path).lrc")).drafts.first).item
        let facts = [item.song?.artist, item.title, item.details["album"], item.details["track"]]
        #expect(facts.map { $0 ?? "" }.joined(separator: "|") == expected)
    }

    @Test func aBareNumberIsATrackAmongItsNeighbours() throws {
        let scratch = try Scratch()
        let files = try ["09 Quay", "10 Rope", "21 Gulls"].map { try scratch.write("Bo Tarn/Nets/\($0).lrc", "words") }
        let parsed = try files.compactMap(Format.read(file:))
        #expect(parsed.flatMap(\.drafts).map(\.item.title) == ["Quay", "Rope", "21 Gulls"])
        #expect(parsed.first?.notices.map { $0.contains("“Bo Tarn” from the folder") } == [true])
    }

    @Test(arguments: ["Bo – Quay.txt", "Bo — Quay.txt", "Bo_-_Quay.txt"])
    func anyDashMakesATextFileASong(name: String) {
        #expect(Format.recognise(start: Array("words".utf8), fileName: name) == .lyrics)
    }
}
