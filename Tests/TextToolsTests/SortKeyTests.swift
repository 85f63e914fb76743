import Testing
import TextTools

@Suite struct SortKeyTests {
    private func sorted(_ titles: [String]) -> [String] {
        titles.sorted { SortKey.of(title: $0).lexicographicallyPrecedes(SortKey.of(title: $1)) }
    }

    @Test(arguments: [
        ("Éxito", "E"), ("exit", "E"), ("Ñu", "N"), ("Øya", "O"), ("Łódź", "L"), ("¿Dónde?", "D"),
        ("'Round Ten", "R"), ("(Un)tied", "U"), ("…And On", "A"), ("The Wall", "W"), ("A Day", "D"), ("An Echo", "E"),
        ("Theatre", "T"), ("The", "T"), ("99 Kites", "#"), ("!!!", "#"), ("", "#"), ("Кино", "К"), ("夜曲", "Han"),
    ])
    func aTitleStandsUnderItsFirstSignificantLetter(title: String, section: String) {
        #expect(SortKey.section(ofTitleKey: SortKey.of(title: title)) == section)
    }

    @Test func aLetterThatStandsForManyKeepsItsWholeKey() {
        #expect(SortKey.of(name: "ﷺ a").count > 22 && SortKey.of(name: "ﷺ a") != SortKey.of(name: "ﷺ b"))
    }

    @Test func numbersCountByTheirValue() {
        #expect(sorted(["Part 10", "Part 2"]) == ["Part 2", "Part 10"])
    }

    @Test func otherScriptsFollowZ() {
        let titles = ["exit", "Éxito", "Łódź", "The Wall", "Zebra", "Кино", "99 Kites"]
        #expect(sorted(titles.reversed()) == titles)
        #expect(sorted(["夜曲", "Zebra"]) == ["Zebra", "夜曲"])
    }
}
