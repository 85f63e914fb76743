import TestSupport
import Testing
import TextTools

@Suite struct CleaningTests {
    @Test(arguments: [
        "Tin\u{1B}[31m Harbour\u{1B}[0m", "Tin\u{1B}]0;title\u{07} Harbour", "Tin\u{1B}]8;;x\u{1B}\\ Harbour",
        "Tin\u{9B}2J Harbour", "T\0in\u{7F} Harbour\u{08}", "\u{202E}Tin Harbour", "Tin Harbour\u{1B}",
    ])
    func controlsAreRemovedAndTheRestIsKept(text: String) {
        #expect(text.sanitized == "Tin Harbour")
    }

    @Test func noControlCharacterSurvives() {
        var random = SeededGenerator(seed: 3)
        let pieces = ["\u{1B}", "[", "]", "P", "\\", "\u{07}", "\u{9B}", "\u{9D}", "1", "m", "\r", "\n", "é"]
        for _ in 0..<1000 {
            let clean = random.text(from: pieces, upTo: 12).sanitized
            #expect(clean.unicodeScalars.allSatisfy { $0 == "\n" || $0.properties.generalCategory != .control })
        }
    }

    @Test(arguments: ["\0", "\u{1F}", "\u{7F}", "\u{80}", "\u{202E}", "\u{2066}", "\u{FEFF}"])
    func aControlIsFoundWhereverItStands(control: String) {
        let text = "The ~tide~ came in at last"
        for offset in 0...text.count {
            #expect((String(text.prefix(offset)) + control + String(text.dropFirst(offset))).sanitized == text)
        }
    }

    @Test(arguments: [
        ("Tin Harbour", "Tin Harbour"), (" Tin", "Tin"), ("Tin\r\n", "Tin"), ("\u{A0}Été\u{3000}", "Été"), (" ", ""),
        ("", ""),
    ])
    func spaceOfAnyKindIsTrimmed(text: String, expected: String) {
        #expect(text.trimmed == expected)
        #expect(text[...].trimmed == expected)
    }

    @Test func everyKindOfLineEndSplits() {
        #expect("a\r\nb\rc\n\nd\n".lines == ["a", "b", "c", "", "d"])
    }

    @Test func titlesAndLyricsLoseLooseSpace() {
        #expect("  Tin \t\r\n Harbour ".singleLine == "Tin Harbour")
        #expect("\n\none  \r\n\r\n two\n\n".tidyLines == "one\n\n two")
    }
}
