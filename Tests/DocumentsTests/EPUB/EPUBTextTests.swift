import Documents
import Model
import Support
import TestSupport
import Testing

@Suite struct EPUBTextTests {
    private let bench: Bench

    init() throws { bench = try Bench() }

    private func stored(_ body: String) throws -> String {
        try PageText(blocks: bench.blocks(ofChapter: body)).searchable
    }

    @Test(arguments: [
        ("<h2>The<br/>Tide</h2>\n<p>  Low\n\twater. </p><p>&#160;</p>", "=The Tide\n\n:Low water."),
        ("<blockquote><p>So he said.</p></blockquote>", ">    So he said."),
        ("<p>One line,<br/>and two.</p><p>Prose.</p>", "/One line,\n/and two.\n\n:Prose."),
        (
            #"<div class="poem"><div class="stanza"><div>A</div><div>B</div></div><div class="stanza"><p>C</p><p>D</p></div></div>"#,
            "/A\n/B\n\n/C\n/D"
        ),
        ("<pre>\nif a:\n\tb = 1\n\nc  d</pre>", "|if a:\n|        b = 1\n\n|c  d"),
        (
            #"<ol start="9"><li>Nine<ul><li>In</li></ul></li><li><p>Ten</p><p>More</p></li></ol>"#,
            "*9.\tNine\n*   •\tIn\n*10.\tTen\n\n:    More"
        ),
        ("<dl><dt>Neap</dt><dd><p>A small tide.</p></dd></dl>", ":Neap\n:    A small tide."),
        ("<table><tr><th>A</th><th>B</th></tr><tr><td/><td><p>x</p><p>y</p></td></tr></table>", "+A\tB\n+\tx y"),
        ("<table><tr><td><h1>Laid out</h1><p>Text</p></td><td>Side</td></tr></table>", "=Laid out\n\n:Text\n\n:Side"),
        ("<p>A</p><hr/><hr/><p>B</p><hr/>", ":A\n\n:* * *\n\n:B"),
        ("<p><ruby>山路<rp>(</rp><rt>やまみち</rt><rp>)</rp></ruby>を登る</p>", ":山路を登る"),
        ("<p>10<sup>6</sup> of H<sub>2</sub>O on the 2<sup>nd</sup></p>", ":10⁶ of H₂O on the 2nd"),
        (##"<p>Salt<sup><a href="#n">3</a></sup> and tar<a href="#n"><sup>4</sup></a>.</p>"##, ":Salt[3] and tar[4]."),
        (
            #"<p><img src="picture.png" alt="O"/>nce <img src="picture.png" alt="A gull"/>more</p>"#,
            ":Once more\n\n#A gull"
        ),
        ("<epub:switch><epub:case>No</epub:case><epub:default>Yes</epub:default></epub:switch>", ":Yes"),
        ("<p>a <![CDATA[<b> && c]]></p><script>x &lt; 1</script><style>p {}</style>", ":a <b> && c"),
        (
            #"<p>mid<span epub:type="pagebreak">12</span>dle <span class="pagenum">[Pg 13]</span> end</p>"#,
            ":middle end"
        ),
    ])
    func structureIsKept(body: String, expected: String) throws { #expect(try stored(body) == expected) }

    @Test func spansCoverTheirWordsAlsoInItemsAndCells() throws {
        let blocks = try bench.blocks(
            ofChapter:
                "<ul><li>é <em> one </em>and <b>two</b></li></ul><table><tr><td>x</td><td>y<br/><code>z</code></td></tr></table>"
        )
        #expect(blocks.flatMap { $0.spans.map($0.text(of:)) } == ["one", "two", " ", "z"])
        #expect(blocks.flatMap(\.spans).map(\.style) == [.emphasis, .strong, .lineBreak, .code])
    }

    @Test func aStylesheetGivesEmphasisAndHidesNothing() throws {
        var zip = TestEPUB(chapters: [""]).zip
        zip["OPS/a.css"] =
            "/* .x{} */ .c1, span.c2 { font-style:ITALIC } .n{float:right;display:none} @media print{.c3{font-style:italic}}"
        zip["OPS/1.xhtml"] = """
            <html><head><link rel="stylesheet" type="text/css" href="a.css"/></head>
            <body><p><span class="c2">A</span> <span class="c3">line,</span><span class="n">10</span></p></body></html>
            """
        let block = try #require(bench.allPages(of: bench.write(zip)).first?.text.blocks.first)
        #expect(block.text == "A line, \u{A0}\u{A0}\u{A0}10" && block.spans == [PageText.Span(.emphasis, 0..<1)])
    }

    @Test(arguments: [
        "<html><body><p>Fish&nbsp;& chips &copy;</p></body></html>",
        "<HTML><HEAD><TITLE/><SCRIPT/></HEAD><BODY><P>Fish&nbsp;& chips<A NAME=x /> &#169;</BODY>",
        "<html><body><p>Fish&nbsp;&amp;</p></body><body> chips ©</body></html>", "Fish&nbsp;& \0chips ©",
        "\n<?xml version='1.1' encoding='gb2312'?><!DOCTYPE html [<!ENTITY nbsp '&#160;'>]><p>Fish&nbsp;&amp; chips ©</p>",
    ])
    func carelessMarkupIsRead(chapter: String) throws {
        var zip = TestEPUB(chapters: [""]).zip
        zip["OPS/1.xhtml"] = chapter
        #expect(try bench.allText(of: zip).singleLine == "Fish & chips ©")
    }

    private static let encoded: [(start: String, bytes: [UInt8], expected: String)] = [
        ("<?xml version='1.0' encoding='windows-1251'?><p>", [0xCC, 0xEE, 0xF0, 0xE5], "Море"),
        ("<meta charset=gb2312><p>", [0xBA, 0xA3, 0x9F, 0xF4], "海燈"),
        ("<?xml version='1.0' encoding='utf-8'?><p>The caf", [0xE9], "The café"),
        ("", [0xFF, 0xFE, 0x3C, 0, 0x70, 0, 0x3E, 0, 0xC9, 0], "É"),
    ]

    @Test(arguments: encoded)
    func everyEncodingIsRead(start: String, bytes: [UInt8], expected: String) throws {
        var zip = TestEPUB(chapters: [""]).zip
        zip["OPS/1.xhtml"] = nil
        zip.files.append(("OPS/1.xhtml", Array(start.utf8) + bytes))
        #expect(try bench.allText(of: zip) == expected)
    }

    @Test func aBookReadsNoOtherFileAndSendsNoEscape() throws {
        let secret = try bench.scratch.write("secret.png", bytes: Array("hidden".utf8))
        var zip = TestEPUB(chapters: [""]).zip
        zip["OPS/1.xhtml"] = """
            <!DOCTYPE html [<!ENTITY x SYSTEM "file://\(secret)">]><html><body><p>&x; &#27;[31m a\u{1B}[2Jb</p>
            <img src="../../../../../..\(secret)"/><img src="file://\(secret)"/></body></html>
            """
        let source = try bench.write(zip)
        let blocks = try bench.reader.page(1, of: source).text.blocks
        #expect(blocks.map(\.text) == ["&x; [31m ab", "", ""] && blocks.allSatisfy { $0.resource == nil })
        #expect(try bench.reader.resource(named: secret.text, of: source) == nil)
    }
}
