import Testing
import TextTools

@Test func sentencesBeginAtBytes() {
    #expect(Sentences.starts(in: "Él va. 潮が来る。Then 🌊 came!\nLast") == [8, 23, 39])
    #expect(Sentences.starts(in: "") == [])
    #expect(Sentences.starts(in: "One line.\n") == [])
}

@Test func sentencesAroundAPartAreThoseOfItsLines() {
    let text: String = "Ebb. Flow.\nNeap. Tide.\nLow. High."
    #expect(Sentences.starts(in: text) == [5, 11, 17, 23, 28])
    #expect(Sentences.starts(in: text, around: 18..<20) == [11, 17, 23])
    #expect(Sentences.starts(in: text, around: 0..<1) == [5, 11])
    #expect(Sentences.starts(in: text, around: 30..<999) == [23, 28])
}

@Test func wordsArePickedByTheirFoldedStart() {
    let words: [Words.Word] = Words.located(in: "Häuser, a hat, HAUS and ha", startingWith: ["haus", "an"])
    #expect(words.map(\.text) == ["hauser", "haus", "and"])
    #expect(words.map(\.range) == [0..<7, 16..<20, 21..<24])
}
