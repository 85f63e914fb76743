import Documents
import Foundation
import Model
import Support
import TestSupport
import Testing

@Suite struct MarkdownAndHTMLTests {
    @Test func markdownHasTablesNotesAndLinksToItsHeadings() throws {
        let text = """
            # Tides

            It *fell*[^a], as [below](#high-water) and [elsewhere](other.md) say. ~~No~~ <title>

            ## High water!

            | Port | m |
            |---|---|
            | Wick | 3 |

            - [x] sail

            ```
              a < b
            ```

            [^a]: Slowly.
            """
        let book = try WholeBook("a.md", text)
        #expect(book.facts.title == "Tides" && book.contents == ["Tides", " High water!"])
        #expect(
            book.lines.dropLast() == [
                "=Tides", ":It fell[1], as below and elsewhere say. ~~No~~ <title>", "=High water!", "+Port\tm",
                "+Wick\t3", "*•\t[x] sail", "|  a < b",
            ])
        #expect(book.links.prefix(2) == ["[1] > 1.\tSlowly. ↩", "below > High water!"] && book.links.count == 3)
    }

    @Test(arguments: [
        "---\ntitle: \"Tides: A Guide\"\nauthor:\n  - Ana Vell\n  - name: Tom Reed\n    email: x\nlang: en\n---",
        "---\r\ntitle: >\r\n  Tides: A\r\n  Guide\r\nauthors: [Ana Vell, 'Tom Reed']\r\nlanguage: en\r\n...",
        "+++\ntitle = 'Tides: A Guide'\nauthors = [\"Ana Vell\", \"Tom Reed\"]\nlang = \"en\"\n+++",
    ])
    func frontMatterGivesItsFactsAndIsNoText(front: String) throws {
        let book = try WholeBook("a.markdown", front + "\nWords.")
        #expect(book.facts.title == "Tides: A Guide" && book.facts.authors == "Ana Vell; Tom Reed")
        #expect(book.facts.details == ["language": "en"] && book.lines == [":Words."])
    }

    @Test func textBetweenTwoRulesIsNoFrontMatter() throws {
        #expect(try WholeBook("a.md", "---\n\nLow water\n\n---\n\nEnd").lines == [":Low water", ":* * *", ":End"])
    }

    @Test func aPageGivesItsFactsInItsOwnEncoding() throws {
        let page = """
            <!DOCTYPE html><html lang=ru><head><meta charset="koi8-r"><TITLE>Прилив &amp; отлив</TITLE>
            <meta name=Author content="Ana Vell"></head><body><div><script>put("</div><p>no</p>")</script></div>
            <h2>Утро</h2><p>Вода<p><a href="#end">вниз</a><p id=end>Конец
            """
        let book = try WholeBook("a.htm", bytes: page.encoded(as: "KOI8-R"))
        #expect(book.facts.title == "Прилив & отлив" && book.facts.authors == "Ana Vell")
        #expect(book.facts.details == ["language": "ru"] && book.contents == ["Утро"])
        #expect(book.lines == ["=Утро", ":Вода", ":вниз", ":Конец"] && book.links == ["вниз > Конец"])
    }

    @Test func onlyPicturesThatAreSpeltOutAreRead() throws {
        let scratch = try Scratch()
        let other = try scratch.write("p.png", bytes: TestEPUB.picture)
        // Longer than any other tag may be.
        let large = TestEPUB.picture + repeatElement(0, count: 3_300_000)
        let page = """
            <img src="\(other)"><img src="file://\(other)"><img src="data:image/svg+xml;base64,AAAA">
            <img src="data:image/png;base64,\(Data(large).base64EncodedString())"><p>End
            """
        let book = try WholeBook("a.html", page)
        #expect(try book.pictures().map { $0?.count } == [nil, nil, nil, large.count] && book.lines.last == ":End")
    }

    @Test func nestingPastTheLimitEndsTheTextAndIsSaid() throws {
        let book = try WholeBook("a.md", "Start\n\n" + String(repeating: ">", count: 2000) + " deep")
        #expect(book.lines == [":Start"] && book.facts.notices.first?.contains("levels of nesting") == true)
    }
}
