import Documents
import Foundation
import Model
import Support
import TestSupport
import Testing

@Suite struct FB2Tests {
    private func fb2(_ bodies: String, info: String = "", encoding: String = "UTF-8") -> String {
        """
        <?xml version="1.0" encoding="\(encoding)"?>
        <FictionBook xmlns:l="http://www.w3.org/1999/xlink"><description><title-info>\(info)</title-info>
        <document-info><author><nickname>scanner</nickname></author></document-info></description>\(bodies)
        <binary id="p.png" content-type="image/png">\(Data(TestEPUB.picture).base64EncodedString())</binary></FictionBook>
        """
    }

    @Test func itsDescriptionGivesItsFactsAndItsCover() throws {
        let info = """
            <genre>sea_story</genre><author><first-name>Ana</first-name><last-name>Vell</last-name></author>
            <author><nickname>Reed</nickname></author><book-title>Tide &amp; Time</book-title>
            <annotation><p>One &lt;b&gt;.</p><p>Two.</p></annotation><date value="2019-03-04">spring</date>
            <coverpage><image l:href="#p.png"/></coverpage><lang>en</lang>
            <translator><last-name>Marsh</last-name></translator><sequence name="Shores" number="02"/>
            """
        let book = try WholeBook(
            "a.fb2", fb2("<body><image l:href='#p.png'/><image l:href='b.png'/></body>", info: info))
        #expect(book.facts.title == "Tide & Time" && book.facts.authors == "Ana Vell; Reed")
        #expect(
            book.facts.details == [
                "description": "One <b>.\n\nTwo.", "published": "2019-03-04", "language": "en", "translator": "Marsh",
                "series": "Shores", "series_index": "2",
            ])
        #expect(book.facts.tags == ["sea_story"] && book.facts.hasCover)
        #expect(try book.cover() == TestEPUB.picture && book.pictures() == [TestEPUB.picture, nil])
    }

    @Test func sectionsAreTheContentsAndNotesCanBeFollowed() throws {
        let bodies = """
            <body><title><p>Tides</p></title><section><title><p>Part 1</p><p>Ebb<a l:href="#b" type="note">*</a></p></title>
            <section><title><p>Dawn</p></title><p>It <emphasis>fell</emphasis><a l:href="#a" type="note">7</a>.</p></section>
            <section><section><title><p>Noon</p></title><p>It stood.</p></section></section></section>
            <section><title><p>Part 2</p></title><p>It rose.</p></section></body>
            <body name="notes"><section id="a"><title><p>7</p></title><p>Slowly.</p></section>
            <section id="b"><p>Or low.</p></section></body>
            """
        let book = try WholeBook("a.fb2", fb2(bodies))
        #expect(book.contents == ["Part 1 Ebb", " Dawn", " Noon", "Part 2"])
        #expect(book.contentsTargets == ["Part 1", "Dawn", "Noon", "Part 2"] && book.outline.last?.page == 2)
        #expect(book.links == ["[*] > Or low.", "[7] > 7.\tSlowly."] && book.texts(in: .emphasis) == ["fell"])
    }

    @Test func epigraphsPoemsAndTablesKeepTheirShape() throws {
        let body = """
            <body><epigraph><p>Wait.</p><text-author>A pilot</text-author></epigraph>
            <poem><stanza><v>Low</v><v>water</v></stanza><stanza><v>High</v></stanza></poem><subtitle>* * *</subtitle>
            <cite><p>Said.</p></cite><table><tr><th>Port</th><th>m</th></tr><tr><td>Wick</td><td>3</td></tr></table></body>
            """
        let book = try WholeBook("a.fb2", fb2(body))
        #expect(
            book.lines == [
                ">    Wait.", ">    A pilot", "/    Low", "/    water", "/    High", ":* * *", ">    Said.", "+Port\tm",
                "+Wick\t3",
            ])
        #expect(book.blocks[2...4].map(\.followsClosely) == [false, true, false])
    }

    @Test(arguments: ["windows-1251", "KOI8-R", "UTF-16"], ["a.fb2", "a.fb2.zip", "a.fbz"])
    func anyEncodingIsReadPlainOrZipped(encoding: String, name: String) throws {
        let bytes = try fb2("<body><p>Прилив</p></body>", encoding: encoding).encoded(as: encoding)
        var zip = TestZip(["__MACOSX/._b.fb2": "litter", "about.txt": "no book"])
        zip.files.append(("b.fb2", bytes))
        let book = try WholeBook(name, bytes: name == "a.fb2" ? bytes : zip.bytes)
        #expect(book.lines == [":Прилив"] && book.facts.title == "A" && book.facts.notices.isEmpty)
    }

    @Test func faultyMarkupLosesNoText() throws {
        let body = """
            <body><section><p>a < b & c&nbsp;d</p></p></section></section></emphasis><p id=x id=y>e<p><strong>f</p>
            </body><p>g <![CDATA[<h>]]></p>
            """
        let book = try WholeBook("a.fb2", fb2(body))
        #expect(book.lines == [":a < b & c\u{A0}d", ":e", ":f", ":g <h>"] && book.texts(in: .strong) == ["f"])
    }

    @Test func aChapterMayEndWithStarsOrHaveNoTitle() throws {
        let body = "<body><section><p>Ebb</p><subtitle>* * *</subtitle></section><section><p>Flood</p></section></body>"
        let book = try WholeBook("a.fb2", fb2(body))
        #expect(book.lines == [":Ebb", ":* * *", ":Flood"] && book.pages.count == 2 && book.outline.isEmpty)
    }

    @Test func whatIsLeftOutIsSaid() throws {
        let cut = try WholeBook("a.fb2", "<FictionBook><body><section><p>It fell.</p><p>It ro")
        #expect(cut.lines == [":It fell.", ":It ro"] && cut.facts.notices.first?.hasSuffix("cut short.") == true)
        let two = TestZip(["a.fb2": fb2("<body/>"), "b.fb2": fb2("<body/>")])
        #expect(
            try WholeBook("a.fbz", bytes: two.bytes).facts.notices == [
                "It holds 2 books, of which only “a.fb2” is read."
            ])
        #expect(try failure { try WholeBook("a.fb2", "plain words") }.reason == "it is not an FB2")
        let other = TestZip(["a.txt": "", "b.txt": ""])
        #expect(try failure { try WholeBook("a.fbz", bytes: other.bytes) }.reason.contains("no FB2"))
    }

    @Test func entitiesOfItsOwnAreNotExpandedAndDeepNestingIsRead() throws {
        let scratch = try Scratch()
        let secret = try scratch.write("secret", "hidden")
        let text =
            "<!DOCTYPE a [<!ENTITY e SYSTEM 'file://\(secret)'>]><FictionBook><body><p>&e;\u{1B}[2J</p>"
            + String(repeating: "<section>", count: 5000) + "<p>Deep</p></body></FictionBook>"
        let book = try WholeBook("a.fb2", text)
        #expect(book.lines.first == ":&e;" && book.lines.last == ":Deep")
    }
}
