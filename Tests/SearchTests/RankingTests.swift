import LibraryTestSupport
import Model
import Search
import Support
import TestSupport
import Testing

private let filler: String = String(repeating: "Other matters take up this line. ", count: 12)

@Suite struct RankingTests {
    private let shelf: IndexedLibrary

    init() throws { shelf = try IndexedLibrary() }

    @Test func aHeadingComesBeforeAnyMentionAndTheBestFitFirst() throws {
        try shelf.book(
            "Guide",
            [
                "<p>Slack water, slack water, and more slack water.</p>",
                "<h1>Slack Water in Winter</h1><p>\(filler)</p>",
                "<h1>3.2 Slack Water</h1><p>\(filler)</p>",
            ])
        #expect(try shelf.hits("slack", "water") == ["Guide 3", "Guide 2", "Guide 1"])
        #expect(try shelf.near("slack waters").first == "Guide 3")
    }

    @Test func anEntryOfTheContentsLeadsToAPageThatLacksItsWords() throws {
        let pdf = TestPDF(
            title: "Gear", pages: ["We use tar.", "Coil them."],
            outline: [
                .init("Nets", page: 1), .init("Knots", page: 2), .init("Tarring Ropes", page: 2), .init("End", page: 2),
            ])
        try shelf.shelf.json("import", shelf.shelf.scratch.write("gear.pdf", bytes: pdf.bytes).text)
        let results = try shelf.results(["tarring", "ropes"])
        #expect(results.total == 0 && results.near.first?.page == 2 && results.near.first?.section == "Tarring Ropes")
        #expect(try shelf.near(#""tarring ropes" coil"#).isEmpty)
        #expect(try shelf.near("tarring ropes -coil") == ["Gear 1"])
    }

    @Test func wordsCloseTogetherBeatWordsFarApart() throws {
        try shelf.book("Guide", ["<p>Anchor. \(filler) Chain.</p>", "<p>\(filler) Anchor chain.</p>"])
        #expect(try shelf.hits("anchor", "chain") == ["Guide 2", "Guide 1"])
        #expect(try shelf.near("anchors chains") == ["Guide 2", "Guide 1"])
    }

    @Test func contentsAndIndexPagesComeLast() throws {
        let names = ["Whelks", "Whelks at sea", "Whelks on land", "Cod", "Ling"]
        try shelf.book(
            "Guide",
            [
                "<ul>" + names.map { #"<li><a href="3.xhtml">\#($0)</a></li>"# }.joined() + "</ul>",
                names.map { "<p>\($0), 12, 41</p>" }.joined(), "<p>\(filler) There are whelks here.</p>",
                "<table>" + names.map { "<tr><td>\($0)</td><td>12</td></tr>" }.joined() + "</table>",
            ])
        #expect(try Set(shelf.hits("whelks").suffix(2)) == ["Guide 1", "Guide 2"])
        #expect(try Set(shelf.near("whelk").suffix(2)) == ["Guide 1", "Guide 2"])
    }

    @Test func aListOfYearsIsNoIndex() throws {
        let years = ["Ana Vell", "Olo Brandt", "Mira Olander", "Mr Quill"].map { "<p>\($0), 1912</p>" }
        try shelf.book("Guide", ["<p>\(filler) So said Quill.</p>", years.joined()])
        #expect(try shelf.hits("quill") == ["Guide 2", "Guide 1"])
    }

    @Test func theSnippetIsTheSentenceWithTheMostWordsInAnyForm() throws {
        let best = "In March the herons nested beside the old weir again."
        try shelf.book("Guide", ["<p>A heron flew by. \(filler) \(best) The weir is loud. We found a nest.</p>"])
        let hit = try #require(try shelf.results(["heron", "nest", "weir"]).hits.first)
        #expect(hit.sentence?.text == best && hit.sentence?.marked == ["herons", "nested", "weir"])
        #expect(hit.snippet?.text.contains(best) == true)
    }

    @Test func askingForMoreNeverChangesTheFirstHits() throws {
        var random = SeededGenerator(seed: 5)
        for title in ["One", "Two", "Three"] {
            let pages = (0..<70).map { _ in
                title + random.text(from: [" rope", " ropes", " tar", " and", " line"], upTo: 12)
            }
            try shelf.shelf.importBook(title, pages: pages)
        }
        try shelf.song("Song", "rope and tar")
        for terms in [["rope"], ["rope", "tar"], ["lines", "tars"]] {
            func order(_ limit: Int) throws -> [String] {
                let results = try shelf.results(terms, limit: limit)
                return (results.hits + results.near).map { "\($0.item.id) \($0.page ?? 0)" }
            }
            let all = try order(300)
            #expect(all.count > 130 && Set(all).count == all.count)
            for limit in [1, 20, 70, 130] { #expect(try order(limit) == Array(all.prefix(limit)), "\(terms) \(limit)") }
        }
    }

    @Test func sortingByPageWalksThroughEachBook() throws {
        try shelf.shelf.importBook(
            "Log", pages: ["a rope and much else beside", "ropes", "rope rope", "roped", "rope"])
        try shelf.shelf.importBook("Diary", pages: ["rope rope rope"])
        let reply = try shelf.shelf.json("search", "rope", "--sort", "page", "--limit", "2")
        #expect(reply["hits"].list.map { $0["page"].int } == [1, 3])
        let rest = try shelf.shelf.json("more", "--limit", "9")
        #expect(
            rest["hits"].list.map { $0["page"].int } == [5, 1] && rest["near"].list.map { $0["page"].int } == [2, 4])
    }
}
