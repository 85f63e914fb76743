import TestSupport
import Testing
import TextTools

@Test func languageNamesAreThreeWords() {
    #expect(Words.of("C, C# and C++.") == ["c", "c#", "and", "c++"])
}

@Test(arguments: [
    ("Björk", "bjork"), ("Straße", "strasse"), ("Łódź", "lodz"), ("Dvořák", "dvorak"), ("don’t", "don't"),
    ("identiﬁcation", "identification"), ("Jo\u{308}reskog", "joreskog"), (" Paper  Lanterns", "paper lanterns"),
])
func caseAndAccentsMakeNoDifference(written: String, typed: String) {
    #expect(written.folded == typed)
    #expect(Words.of(written) == Words.of(typed))
}

@Test func eachCharacterOfAScriptWithoutSpacesIsAWord() {
    #expect(Words.of("ufw防火墙") == ["ufw", "防", "火", "墙"])
    #expect(Words.of("パ") != Words.of("ハ"))
}

@Test(arguments: ["*", "%", "_", "\"", "("])
func signsAloneAreNoWords(text: String) {
    #expect(Words.of(text).isEmpty)
}

@Test func aWordKnowsWhereItsOriginalStands() {
    #expect(Words.located(in: "Die Straße.").map(\.range) == [0..<3, 4..<11])
}

@Test func aTextHasTheWordsOfItsPartsWhereverTheyFall() {
    let parts: [(text: String, words: [String])] = [
        ("a", ["a"]), ("Tide", ["tide"]), ("C#", ["c#"]), ("c++", ["c++"]), ("ab#", ["ab"]), ("x+9", ["x", "9"]),
        ("Öl", ["ol"]), ("café", ["cafe"]), ("@AZ[`az{/09:", ["az", "az", "09"]), ("海a", ["海", "a"]), ("", []),
        (String(repeating: "W", count: 64), [String(repeating: "w", count: 64)]),
        (String(repeating: "7", count: 150), [String(repeating: "7", count: 150)]),
    ]
    var generator = SeededGenerator(seed: 64)
    for _ in 0..<500 {
        let drawn = (0..<30).compactMap { _ in parts.randomElement(using: &generator) }
        let text = drawn.map(\.text).joined(separator: " ")
        let found = Words.located(in: text)
        #expect(found.map(\.text) == drawn.flatMap(\.words), "\(text)")
        let bytes = Array(text.utf8)
        #expect(found.allSatisfy { String(decoding: bytes[$0.range], as: UTF8.self).folded == $0.text }, "\(text)")
    }
}
