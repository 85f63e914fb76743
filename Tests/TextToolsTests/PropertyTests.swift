import Support
import TestSupport
import Testing
import TextTools

@Suite struct PropertyTests {
    private static let pieces: [String] = [
        "Tin", "é", "ß", "ﬁ", "İ", "夜", "パ", "😀", " ", "C++", "’", "-", "<", ">", "&", ";", "#", "amp", "</p>", "9",
    ]

    private func texts(seed: UInt64) -> [String] {
        var random = SeededGenerator(seed: seed)
        return (0..<1000).map { _ in random.text(from: Self.pieces, upTo: 8) }
    }

    @Test func foldingTwiceChangesNothingMore() {
        for text in texts(seed: 3) { #expect(text.folded.folded == text.folded) }
    }

    /// A leading accent is dropped, but takes the text the way of all that is not ASCII.
    @Test func plainTextIsFoldedAsAnyOther() {
        var random = SeededGenerator(seed: 5)
        for _ in 0..<1000 {
            let text: String = random.text(from: ["Tin", "a", " ", "\t", "\n", "\0", "Z", "@", "[", "\u{7F}"], upTo: 8)
            #expect(text.folded == ("\u{301}" + text).folded)
        }
    }

    @Test(arguments: [
        ("Ana  VELL", "ana vell"), ("A Vell", "a. vell"), ("Ana V", "ana v."), ("Al Jr", "al, jr."), ("", ""),
    ])
    func aPlainNameStillHasItsInitialsAndSuffixTidied(name: String, key: String) { #expect(name.nameKey == key) }

    @Test func wordsStandInOrderAndEachIsFoundWhereItIsSaidToBe() {
        for text in texts(seed: 4) {
            let words = Words.located(in: text)
            let bytes = Array(text.utf8)
            #expect(zip(words, words.dropFirst()).allSatisfy { $0.range.upperBound <= $1.range.lowerBound })
            #expect(words.allSatisfy { Words.of(String(decoding: bytes[$0.range], as: UTF8.self)) == [$0.text] })
        }
    }
}
