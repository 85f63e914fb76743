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
