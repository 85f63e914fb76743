import Documents
import Model
import Support
import TestSupport
import Testing
import TextTools

@Suite struct PageTextTests {
    private let pieces: [String] = [
        "word", "c", "=", ":", "*", "|", "#", "+", " x", "é", "\u{301}", "防", "a\u{AD}b", "7",
    ]

    @Test func storedTextKeepsEveryBlockAndAddsNoWord() {
        var random = SeededGenerator(seed: 1)
        for _ in 0..<500 {
            let blocks = (0..<Int.random(in: 0...6, using: &random)).map { index in
                let kind = PageText.Block.Kind.allCases.randomElement(using: &random) ?? .paragraph
                let text = String(random.text(from: pieces, upTo: 8).unicodeScalars.drop { $0 == " " })
                return PageText.Block(
                    kind, kind == .listItem ? "•\t" + text : text, indent: .random(in: 0...9, using: &random),
                    followsClosely: index > 0 && .random(using: &random))
            }
            let text = PageText(stored: PageText(blocks: blocks).stored)
            #expect(text.blocks == blocks)
            #expect(Words.of(text.stored) == blocks.flatMap { Words.of($0.text) })
        }
    }

    @Test func anyStoredTextCanBeShownSafelyAtAnyWidth() {
        var random = SeededGenerator(seed: 2)
        for _ in 0..<500 {
            let text = PageText(stored: random.text(from: pieces + ["\n", "\n*", "\t", "   ", "\u{1B}[2J"], upTo: 40))
            let width = Int.random(in: -1...40, using: &random)
            for line in text.lines(width: width) {
                #expect(!line.text.unicodeScalars.contains { $0.value < 0x20 || $0 == PageText.wordBreak })
                #expect(line.role == .verbatim || line.text.displayWidth <= max(width, 3))
            }
        }
    }
}
