import LibraryTestSupport
import Model
import Search
import Support
import TestSupport
import Testing

@Suite struct NearHitTests {
    private let shelf: IndexedLibrary

    init() throws { shelf = try IndexedLibrary() }

    private func importAlmanac() throws {
        try shelf.shelf.importBook(
            "Almanac",
            pages: [
                "The moon is over the quay.", "Spring tides lagged behind full moons.", "A tide will lag the moon.",
                "Why do the gulls cry? What do they want?", "Nets dry at low water when the tide is out.",
            ])
    }

    @Test func otherFormsFollowTheExactHitsAndSomeOfTheWordsComeLast() throws {
        try importAlmanac()
        let results = try shelf.results(["tide", "lag", "moon"])
        #expect(results.total == 1 && results.hits.map(\.page) == [3])
        #expect(results.near.map(\.page) == [2, 1, 5])
        #expect(results.near.first?.sentence?.marked == ["tides", "lagged", "moons"])
    }

    @Test func theWordsThatAQuestionIsWrappedInFindNothingAlone() throws {
        try importAlmanac()
        let near = try shelf.near("why do tides lag the moon")
        #expect(Set(near.prefix(2)) == ["Almanac 2", "Almanac 3"] && !near.contains("Almanac 4"))
    }

    @Test func phrasesFieldsAndNegationsAreNeverLoosened() throws {
        try importAlmanac()
        try shelf.song("Ebb", "tides of the moon")
        #expect(try shelf.near(#""low water" tides moon"#) == ["Almanac 5"])
        #expect(try shelf.near(#""low waters""#).isEmpty && shelf.near(#""low waters" tide"#).isEmpty)
        #expect(try shelf.near("lagging -spring") == ["Almanac 3"])
        #expect(try shelf.near("lagging tide kind:song") == ["Ebb"])
        #expect(try shelf.near("lagging title:almanacs").isEmpty && shelf.near("lagging rating:high").isEmpty)
    }

    @Test func titlesAndLyricsAreFoundInOtherForms() throws {
        try shelf.song("Mending Nets", "la la")
        try shelf.song("Quay", "he mended every net that he had ever owned, and then he went home to his supper")
        try shelf.song("Mendicant", "a nettle")
        #expect(try shelf.near("mends netting") == ["Mending Nets", "Quay"])
    }

    @Test(arguments: [
        (
            "configuraciones", "configuración",
            "La configuración del barco se hace por la mañana, cuando el agua está baja y nadie sale."
        ),
        (
            "häusern", "Haus",
            "Das Haus steht am Hafen, und die Fischer gehen jeden Morgen daran vorbei, wenn sie kommen."
        ),
        ("новыми", "новая", "На пристани стояла новая лодка, и все рыбаки пришли посмотреть на неё ранним утром."),
        (
            "chevaux", "cheval",
            "Le cheval attend sur la plage pendant que les pêcheurs rentrent avec leurs filets mouillés."
        ),
    ])
    func formsAreThoseOfTheTextsOwnLanguage(typed: String, found: String, text: String) throws {
        try importAlmanac()
        try shelf.shelf.json("add", "book", "--title", "B", "--file", shelf.shelf.scratch.write("b.txt", text).text)
        try shelf.song("S", text)
        let near = try shelf.results([typed]).near
        #expect(near.map(\.item.title).sorted() == ["B", "S"])
        #expect(near.allSatisfy { $0.sentence?.marked == [found] })
    }

    @Test func aStatedLanguageOverrulesTheDetectedOneAtOnce() throws {
        try shelf.shelf.importBook("Notes", pages: ["They were walking to the harbour with all of their friends."])
        #expect(try shelf.near("walked") == ["Notes 1"])
        _ = try shelf.library.edit(1) { $0.details["language"] = "fin" }
        #expect(try shelf.near("walked").isEmpty)
        _ = try shelf.library.undo()
        #expect(try shelf.near("walked") == ["Notes 1"])
    }

    @Test func aSlipIsTakenForTheNearestWordAndItsForms() throws {
        try importAlmanac()
        let results = try shelf.results(["gulsl"])
        #expect(results.total == 0 && results.near.map(\.page) == [4] && results.suggestion == "gulls")
        #expect(results.corrections.map { [$0.typed, $0.taken] } == [["gulsl", "gulls"]])
        #expect(try Set(shelf.near("mooon")) == ["Almanac 1", "Almanac 2", "Almanac 3"])
        #expect(
            try shelf.shelf.run("search", "gulsl").output.contains("Nothing has “gulsl”, so it is taken for “gulls”"))
        // Two slips in five letters make another word.
        #expect(try shelf.near("gales").isEmpty)
    }

    @Test func aSlipKeepsItsFirstLetterAndAContractionIsNoTellingWord() throws {
        try shelf.shelf.importBook("Log", pages: ["below", "below decks", "what's below", "a yellow eye"])
        #expect(try shelf.near("yelow") == ["Log 4"] && shelf.near("what's eyes") == ["Log 4"])
    }

    @Test func aSentenceWithoutSpacesIsLoosenedIntoPairs() throws {
        try shelf.shelf.importBook("Lamp", pages: ["今天下雨", "防火墙的规则需要配置"])
        #expect(try shelf.near("如何配置防火墙") == ["Lamp 2"])
    }

    @Test func nearHitsFillTheLimitAndMoreGoesOnThroughThem() throws {
        try shelf.shelf.importBook("Log", pages: (1...130).map { $0 <= 3 ? "rope \($0)" : "ropes \($0)" })
        let first = try shelf.shelf.json("search", "rope", "--limit", "5")
        #expect(first["total"].int == 3 && first["hits"].list.count == 3 && first["near"].list.count == 2)
        var pages = (first["hits"].list + first["near"].list).map { $0["page"].int }
        for _ in 0..<3 {
            let next = try shelf.shelf.json("more", "--limit", "50")
            #expect(next["hits"].list.isEmpty && next["total"].int == 3)
            pages += next["near"].list.map { $0["page"].int }
        }
        #expect(pages.count == 130 && Set(pages).count == 130)
        #expect(try shelf.shelf.json("read", "@130")["pages"].list.map { $0["page"].int } == pages.suffix(1))
        #expect(try shelf.shelf.json("search", "rope", "--exact")["near"].list.isEmpty)
        #expect(try shelf.shelf.json("more")["near"].list.isEmpty)
    }

    @Test func nearHitsAreSetApartOnScreen() throws {
        try importAlmanac()
        let lines = try shelf.shelf.run("search", "tide", "lag").output.lines
        #expect(
            lines[0].hasPrefix("@1") && lines[1].isEmpty && lines[2].hasPrefix("Near hits") && lines[3].hasPrefix("@2"))
    }

    @Test func fieldsNarrowASearchAndFallBackToText() throws {
        try shelf.shelf.importBook("Old", pages: ["cockles", "see pages:451 for more"])
        try shelf.shelf.importBook("New", pages: ["cockles too"])
        _ = try shelf.library.edit(2) { $0.details["mood"] = "calm" }
        #expect(try shelf.hits("cockles", "mood:calm") == ["New 1"] && shelf.hits("cockles", "pages:2..") == ["Old 1"])
        #expect(try shelf.hits("pages:451") == ["Old 2"])
        #expect(try shelf.shelf.run("search", "cockles", "mod:calm").errors.contains("mood"))
    }
}
