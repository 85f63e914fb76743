import Testing
import TextTools

@Test func languageNamesAreThreeWords() {
    #expect(Words.of("C, C# and C++.") == ["c", "c#", "and", "c++"])
}
