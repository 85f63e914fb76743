import TestSupport
import Testing
import TextTools

@Suite struct DisplayWidthTests {
    @Test(arguments: [("abc", 3), ("夜曲", 4), ("e\u{301}", 1), ("🎵", 2), ("👩‍👩‍👧", 2), ("바다", 4), ("Кино", 4)])
    func columnsLineUp(text: String, width: Int) {
        #expect(text.displayWidth == width)
        #expect(text.padded(to: 8).displayWidth == 8)
    }

    @Test func aCutNeverSplitsAWideCharacter() {
        #expect("夜の港に雨".truncated(to: 6) == "夜の…")
        #expect("short".truncated(to: 5) == "short")
    }

    @Test func linesBreakAtSpacesAndNotBeforeAFullStop() {
        #expect("the harbour at low water".wrapped(to: 11) == ["the harbour", "at low", "water"])
        #expect("夜の港。雨".wrapped(to: 6) == ["夜の", "港。雨"])
    }

    @Test func wrappingFitsTheWidthAndLosesOnlySpaces() {
        var random = SeededGenerator(seed: 2)
        for width in 2...30 {
            let text = random.text(from: ["a", "harbour", " ", " ", "夜", "。", "🎵", "e\u{301}"], upTo: 60)
            let lines = text.wrapped(to: width)
            #expect(lines.allSatisfy { $0.displayWidth <= width })
            #expect(lines.joined().filter { $0 != " " } == text.filter { $0 != " " })
        }
    }

    @Test func typographicSignsAreNarrowAloneAndAmongWideText() {
        #expect("“Ebb” – café… ›".displayWidth == 15)
        #expect("“夜” – e\u{301}…".displayWidth == 9)
    }
}
