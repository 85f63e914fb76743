import Listening
import Model
import Reading
import Support
import TestSupport
import Testing

@testable import Shell

@Suite struct ParserPropertyTests {
    @Test func anyPageRangeIsReadAsItWasWritten() {
        var random = SeededGenerator(seed: 1)
        for _ in 0..<500 {
            let first = Int.random(in: 0...9999, using: &random)
            let last = Int.random(in: 0...Int.max, using: &random)
            for (text, end) in [("\(first)", first), ("\(first)-", nil), ("\(first)–\(last)", last)] {
                #expect(PageRange(text)?.first == first && PageRange(text)?.last == end)
            }
        }
    }

    @Test func anySongNameComesBackFromItsLine() {
        var random = SeededGenerator(seed: 2)
        for _ in 0..<1000 {
            let artist = "A" + random.text(from: ["na", " ", "a-", "é", "&", "\t"], upTo: 5)
            let name = SongName(artist: artist, title: "S" + random.text(from: ["alt", " - ", "–", "(", "夜"], upTo: 5))
            #expect(SongName(parsing: name.line) == name)
        }
    }

    @Test func noPasswordHidesTheHostOrReachesAMessage() {
        var random = SeededGenerator(seed: 3)
        for _ in 0..<1000 {
            let password = random.text(from: ["secret", ":", "@", "%40", "é", "[", "b.example"], upTo: 5)
            let rest = "@A.example:80/" + random.text(from: ["a", "@", ":", "/", "?", "#", "://"], upTo: 5)
            #expect(Address("http://ana:\(password)\(rest)")?.host == "a.example")
            #expect(Address.withoutPassword("http://ana:\(password)\(rest)") == "http://ana:***\(rest)")
        }
    }

    @Test func aFlagTakesAnyValueAndNothingAfterTwoDashesIsAFlag() {
        var random = SeededGenerator(seed: 4)
        for _ in 0..<1000 {
            let texts = (0..<3).map { _ in random.text(from: ["--", "-h", "json", "=", " ", "é", "\u{301}"], upTo: 4) }
            let line = SplitLine(["--title=" + texts[0], "--"] + texts)
            #expect(line.flags.map(\.name) == ["--title"] && line.flags.map(\.value) == [texts[0]])
            #expect(line.words == texts.map { Query.Argument($0, isLiteral: true) })
        }
    }
}
