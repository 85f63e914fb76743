import Documents
import Model
import Support
import TestSupport
import Testing

@Suite struct CarelessMarkupTests {
    private func epub(_ chapter: String) throws -> WholeBook {
        var zip = TestEPUB(chapters: [""]).zip
        zip["OPS/1.xhtml"] = chapter
        return try WholeBook("a.epub", bytes: zip.bytes)
    }

    @Test(arguments: [
        ("<p><![if !supportLists]>1. <![endif]>Eb<o:p></o:p>b</p>", [":1. Ebb"]),
        ("<p>Eb<o:p></o:p>b at <st1:address>Wick</st1:address>.</p>", [":Ebb at Wick."]),
        ("<p>A</p><!-- <![CDATA[ --><p>B</p>", [":A", ":B"]),
        ("<p>A</p><!-- open <p>B</p>", [":A", ":<!-- open", ":B"]),
        ("<p>A<![CDATA[</p><p>B</p>", [":A", ":B"]),
        (#"<p><a href="x>A</a> b</p><p>C</p><p class="z">D</p>"#, [":A b", ":C", ":D"]),
        (#"<p title="<b>x</b>" id=a>A</p>"#, [":A"]),
        (
            "<p>if x<y then stop.</p><p>a<b and c>d <ana@example.org></p>",
            [":if x<y then stop.", ":a<b and c>d <ana@example.org>"]
        ),
        ("<p><ruby>山<rt>やま<rb>路<rt>みち</ruby>を</p>", [":山路を"]),
        (
            "<p>a&nbsp b &copy 2001 &#233 &check; &Amacr; AT&T ?a&copy=1 &no;\u{FFFF}</p>",
            [":a\u{A0} b © 2001 é ✓ Ā AT&T ?a&copy=1 &no;"]
        ),
    ])
    func noTextIsLostOrAdded(body: String, lines: [String]) throws {
        #expect(try epub("<html><body>\(body)</body></html>").lines == lines)
    }

    @Test(arguments: ["a<wbr>", "<p><font size=2>a ", "<font><p>a</p>", "<span>a ", "<li><b>a", "<source src=x>"])
    func tagsThatAreNeverClosedReachNoLimit(part: String) throws {
        let book = try epub("<html><body>" + String(repeating: part, count: 1200) + " End</body></html>")
        #expect(book.text.hasSuffix("End") && book.facts.notices.isEmpty)
    }

    @Test func aPictureMayBeLongerThanATag() throws {
        let picture = "data:image/png;base64," + String(repeating: "A", count: 4_400_000)
        let book = try epub("<html><body><img src=\"\(picture)\"/><p>End</p></body></html>")
        #expect(try book.pictures().map { $0?.count } == [3_300_000] && book.lines.last == ":End")
    }

    @Test func onlyPlainEntitiesOfItsOwnAreReplaced() throws {
        let book = try epub(
            #"<!DOCTYPE p [<!ENTITY co "Salt &amp; Co"><!ENTITY two "&co;&co;"><!ENTITY b "<b>">]><p>&co; &two; &b;</p>"#
        )
        #expect(book.lines == [":Salt & Co &two; &b;"])
    }

    @Test func aFictionBookKeepsWordsInBracketsAndSignsAfterAFault() throws {
        let text = """
            <!DOCTYPE a [<!ENTITY co "Salt">]><FictionBook><body><p>&co; <sic> <two words>\u{FFFF} "a" &amp; b</p>
            </body></FictionBook>
            """
        #expect(try WholeBook("a.fb2", text).lines == [":Salt <sic> <two words> \"a\" & b"])
    }

    @Test func markdownMayNameElements() throws {
        let line = "A <select>, a <template>, a <case> and List<String>."
        #expect(try WholeBook("a.md", line + "\n\nEnd").lines == [":" + line, ":End"])
    }

    @Test func aFootnoteThatNothingRefersToIsKept() throws {
        let book = try WholeBook("a.md", "Ebb[^é]\n\n[^b]: Spare.\n\n[^é]: Used.\n\n```\n[^c]: Code.\n```")
        #expect(book.lines == [":Ebb[1]", "|[^c]: Code.", "*1.\tUsed. ↩", "*2.\tSpare. ↩"])
    }

    @Test func aWordThatATypistBrokeIsMarked() throws {
        let text = """
            It was a long and weary road that they had to travel on that par-
            ticular day, and nobody among them had the least idea of the pre-
            and post-war customs of the country through which they were going
            so slowly.
            """
        let joined = try WholeBook("a.txt", text).text
        #expect(joined.contains("par-\(PageText.wordBreak)ticular") && joined.contains("pre- and"))
    }
}
