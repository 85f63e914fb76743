import Formats
import Model
import Support
import TestSupport
import Testing

private let sample = Project.root.appending("Tests/FuzzSeeds/csl/list.json")

@Test func cslWorksBecomeBooks() throws {
    let parsed = try #require(try Format.read(file: sample))
    let items = parsed.drafts.map(\.item)
    #expect(parsed.drafts.map(\.citationKeys) == [["vell1999"], ["tin"]] && parsed.drafts.map(\.line) == [2, 12])
    #expect(items[0].title == "On Salz für Bäcker" && items[0].creators == ["Ana van der Vell", "Salt Society"])
    #expect(
        items[0].details == [
            "type": "article", "journal": "Coasts & Tides", "year": "1999", "published": "1999-03-09",
            "page_range": "1-29",
        ])
    #expect(items[1].details == ["year": "2001", "volume": "2", "rating": "4"] && items[1].tags == ["sea", "tin"])
}

@Test func aBrokenWorkCostsOnlyItself() throws {
    let text = try sample.contents()
    let broken = try Format.csl.read(text.replacing(#""page": "1-29","#, with: #""page": "1-29"#))
    #expect(broken.drafts.map(\.item.title) == ["Tin"] && broken.problems.map(\.line) == [2])
    let cut = try Format.csl.read(String(text.dropLast(30)))
    #expect(cut.drafts.count == 1 && cut.problems.map(\.line) == [12])
    let odd = try Format.csl.read("[\n3,\n{\"id\":\"a\"},\n{\"title\":\"Tin\",\"author\":7,\"issued\":[]}]")
    #expect(odd.drafts.map(\.item.title) == ["Tin"] && odd.problems.map(\.line) == [2, 3])
}

@Test(arguments: [
    (#"[{"id":1,"type":"book","title":"Salt","author":"Ana Vell"}]"#, Format.feed),
    (#"[{"id":"a","type":"book","title":"Salt"}]"#, .feed),
    (#"[{"type":"book","title":"Salt","authors":"Ana","issued":{"date-parts":[[1999]]}}]"#, .feed),
    (#"{"format":"shelf","version":1,"items":[{"details":{"date-parts":"x"}}]}"#, .archive),
    (#"[{"id":"a","type":"book","title":"Salt","author":[{"given":"Ana","family":"Vell"}]}]"#, .csl),
    (#"{"type":"book","title":"Salt","issued":{"date-parts":[[1999]]}}"#, .csl),
    (#"[{"id":"a","type":"article-journal","title":"Salt"}]"#, .csl),
])
func cslIsToldFromOtherJSON(text: String, format: Format) {
    #expect(Format.recognise(start: Array(text.utf8), fileName: "list.json") == format)
}
