import Terminal
import Testing

@testable import Shell

@Test func wrappingKeepsEachStyleOnItsWords() {
    let text: StyledText = "  low \("water at\r\n\nnoon", .bold) today"
    let lines: [String] = text.wrapped(to: 11, hanging: 1).map { $0.rendered(inColour: true) }
    let (on, off): (String, String) = ("\u{1B}[1m", "\u{1B}[0m")
    #expect(lines == ["  low \(on)water\(off)", "   \(on)at\(off)", "", "\(on)noon\(off) today"])
    #expect(StyledText().wrapped(to: 10).map(\.plain) == [""])
}

/// With a pass over all the marks for each line, this would take many minutes.
@Test(arguments: ["\n", " "])
func aTextWithManyMarksIsWrappedInOnePass(separator: String) {
    let count: Int = 50_000
    let marks: [Range<Int>] = (0..<count).map { 8 * $0..<8 * $0 + 4 }
    let text = StyledText(String(repeating: "tide in" + separator, count: count), marking: marks, as: .bold)
    let lines: [StyledText] = text.wrapped(to: 8)
    #expect(lines.count == count && lines.last?.rendered(inColour: true) == "\u{1B}[1mtide\u{1B}[0m in")
}

@Test func aLineOfManyWordsAndFlagsIsSplitInOnePass() {
    let words: [String] = ["import"] + Array(repeating: "a", count: 200_000)
    let line = SplitLine(words + Array(repeating: "--tag=b", count: 10_000))
    #expect(line.words.count == words.count && line.flags.count == 10_000)
}
