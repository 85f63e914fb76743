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

    @Test func whatTheReleaseStoredIsReadAndWrittenUnchanged() {
        let stored = "=Tides\n\n:High wa\u{AD}ter, @noon\n\n*  •\tEbb\n*  •\tFlood\n\n|if low {\n|    dig()"
        let blocks: [PageText.Block] = [
            .init(.heading, "Tides"), .init(.paragraph, "High wa\u{AD}ter, @noon"),
            .init(.listItem, "•\tEbb", indent: 2), .init(.listItem, "•\tFlood", indent: 2, followsClosely: true),
            .init(.code, "if low {"), .init(.code, "dig()", indent: 4, followsClosely: true),
        ]
        #expect(PageText(stored: stored).blocks == blocks)
        #expect(PageText(blocks: blocks).stored == stored)
        #expect(PageText(stored: stored).searchable == stored)
    }

    @Test func spansAndResourcesAreKeptButAreNoWords() {
        let spans: [PageText.Span] = [
            .init(.emphasis, 0..<3), .init(.strong, 1..<8), .init(.link(.page(12, block: 3)), 4..<8),
            .init(.link(.address("\u{301}https://books.example/a b")), 0..<8),
        ]
        let blocks: [PageText.Block] = [
            .init(.paragraph, "Été tide", spans: spans),
            .init(.picture, "A gull", followsClosely: true, resource: "images/gull 1.png"),
            .init(.picture, "", resource: "plain.png"),
        ]
        let text = PageText(stored: PageText(blocks: blocks).stored)
        #expect(text.blocks == blocks)
        #expect(Words.of(text.searchable) == ["ete", "tide", "a", "gull"])
        #expect(text.lines(width: 80).map(\.text).prefix(2) == ["Été tide", "▣ A gull"])
    }

    @Test func aSpanIsCutToItsTextOrPassedOver() {
        let attributes = [
            "strong 2 99", "emphasis 4 5", "emphasis 3 1", "emphasis -1 2", "strong 0 99999999999999999999", "",
            "link 0 1 page 0 0", "link 0 1 page 1", "link 0 1", "blink 0 1",
        ]
        let text = PageText(stored: "@strong 0 1\n:Tide" + attributes.map { "\n@" + $0 }.joined())
        #expect(text.blocks.map(\.spans) == [[PageText.Span(.strong, 2..<4)]])
    }

    @Test(arguments: ["\n", "\r", "\u{2028}"])
    func textCannotForgeABlockOrALink(lineBreak: String) {
        let forged = "a\(lineBreak)@link 0 1 address b\(lineBreak)=c"
        let blocks = PageText(blocks: [.init(.picture, forged, resource: forged)]).blocks
        #expect(blocks == [.init(.picture, "a @link 0 1 address b =c", resource: "a @link 0 1 address b =c")])
    }

    @Test func theCellsOfEachTableLineUp() {
        let text = PageText(stored: "+Port\tTide\n+\tlow\tdry\n+防火墙\thigh\n\n+a\tb")
        let lines = ["Port    Tide", "        low   dry", "防火墙  high", "", "a  b"]
        #expect(text.plain == lines.joined(separator: "\n"))
        #expect(text.lines(width: 5).map(\.text) == lines)
    }

    @Test(arguments: ["", "\n+a\tb"])
    func plainTextHasNoMarginTabOrWordBreak(table: String) {
        let text = PageText(stored: "~Head\n\n*1.\t\u{AD}\t\tí har\u{AD}bour\t\n|  code\n\n:\n:end" + table)
        #expect(text.plain == "1. í harbour\n  code\nend" + (table.isEmpty ? "" : "\na  b"))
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
