import Documents
import Model
import Support
import TestSupport
import Testing

/// Markup that could lose, glue or split words, or give wrong numbers.
@Suite struct EPUBMarkupTests {
    private let bench: Bench

    init() throws { bench = try Bench() }

    private func stored(_ body: String) throws -> String {
        try PageText(blocks: bench.blocks(ofChapter: body)).searchable
    }

    @Test(arguments: [
        (#"<h1 class="chapter pagebreak">12</h1><p class="pagebreak">1984</p>"#, "=12\n\n:1984"),
        (#"<p><span class="pagebreak">Vic</span> ran<span class="pagebreak">xiv</span></p>"#, ":Vic ran"),
        (#"<p>end<span class="pagenum">[6]</span>start<span class="pagenum">[7]</span>.</p>"#, ":end start."),
        ("<p>x<br>y</p><select><option>a</option><p>after</p>", "/x\n/y\n\n:after"),
        ("<p><ruby>漢<rt>kan<rb>字<rt>ji</ruby>です<br></p>", "/漢字です"),
        ("<p><math><mn>1</mn><p>after</p><p>more", ":1\n\n:after\n\n:more"),
        (##"<p><a href="#n">E=mc<sup>2</sup></a> so<a href="#n"><sup>*</sup></a></p>"##, ":E=mc² so[*]"),
        ("<p><q>Say <q>no</q></q> and <q>“yes”</q></p>", ":“Say ‘no’” and “yes”"),
        ("<style>q::before{content:''}</style><p><q>So</q></p>", ":So"),
    ])
    func noTextIsLostOrChanged(body: String, expected: String) throws { #expect(try stored(body) == expected) }

    @Test(arguments: [
        ("<style>h1 span.n{display:block}</style><h1><span class='n'>One</span><span>Ebb</span></h1>", "=One Ebb"),
        (
            "<style>.v > span{display:block} .v span.s{display:inline}</style>"
                + "<p class='v'><span>a</span><br/><span>b</span><span class='s'>c</span>d</p><p><span>e</span>f</p>",
            "/a\n/b\n/cd\n\n:ef"
        ),
        ("<style>.k{display:block}</style><p><b class='k'>a</b><a class='k'>b</a>c</p>", "/a\n/b\n/c"),
        ("<p>one<img src='picture.png' alt='Gull'/>two M<img alt='ā'/>ui</p>", ":one two Māui\n\n#Gull"),
        ("<p><button>Up</button><button>Down</button></p><legend>A</legend>B", ":Up Down\n\n:A\n\n:B"),
        ("<svg><text><tspan y='1'>a</tspan><tspan y='2'>b</tspan><tspan>c</tspan></text></svg>", ":a b c"),
        ("<div><div style='float:left'>W</div>hen we</div>", ":When we"),
        ("<div style='float:left'>I</div> was<div style='float:left'>B</div><p>Bay</p>", ":I was\n\n:B\n\n:Bay"),
        (
            "<style>span{position:absolute}</style><p><span>Won</span><span>der</span><span style='top:9px'>if</span></p>",
            ":Wonder if"
        ),
        ("<p>日本の\n  <b>海</b> です\nand\n한국\n바다</p>", ":日本の海 です and 한국 바다"),
    ])
    func wordsAreNeitherGluedNorSplit(body: String, expected: String) throws { #expect(try stored(body) == expected) }

    @Test(arguments: [
        ("<mfrac><mn>1</mn><mn>2</mn></mfrac><mo>+</mo><msup><mn>10</mn><mn>3</mn></msup>", "1/2 + 10^3"),
        ("<mn>2</mn><mfrac><mn>1</mn><mrow><mn>2</mn><mi>a</mi></mrow></mfrac>", "2 1/(2a)"),
        ("<mo>-</mo><msqrt><msub><mi>x</mi><mi>i</mi></msub><mo>-</mo><mn>1</mn></msqrt>", "-√(x_i - 1)"),
        ("<mi>sin</mi><mo>&#x2061;</mo><mroot><mi>x</mi><mn>3</mn></mroot>", "sin x^(1/3)"),
        ("<mfenced><mtable><mtr><mtd>1</mtd><mtd>2</mtd></mtr><mtr><mtd>3</mtd></mtr></mtable></mfenced>", "(1 2; 3)"),
        ("<semantics><mfrac><mn>1</mn></mfrac><annotation>one</annotation></semantics>", "1"),
    ])
    func aFormulaKeepsItsMeaning(formula: String, expected: String) throws {
        #expect(try stored("<p><math>\(formula)</math></p>") == ":" + expected)
    }

    @Test(arguments: [
        ("<ol type='a'><li>x</li><li value='27'>y</li></ol>", "*a.\tx\n*aa.\ty"),
        ("<ol style='list-style:upper-roman' start='4'><li>x</li></ol>", "*IV.\tx"),
        ("<ol reversed=''><li>x</li><li>y</li></ol>", "*2.\tx\n*1.\ty"),
        ("<ol style='list-style:none'><li>1. x</li><li>2. y</li></ol>", ":1. x\n:2. y"),
        ("<ul><li>a</li><li><p>b</p><p>c</p></li><li>d</li></ul>", "*•\ta\n\n*•\tb\n\n:  c\n\n*•\td"),
        ("<ol><li><blockquote><p>x</p></blockquote></li></ol>", "*1.\tx"),
        ("<dl class='footnote'><dt>1</dt><dd><p>x</p></dd><dt>2</dt></dl>", "*[1]\tx\n\n:[2]"),
        (
            "<table><tr><td>a</td><td rowspan='2'>b</td><td>c</td></tr><tr><td>d</td><td>e</td></tr>"
                + "<tr><td colspan='2'>f</td><td colspan='65535'>g</td></tr></table>", "+a\tb\tc\n+d\t\te\n+f\t\tg"
        ),
    ])
    func listsAndTablesKeepTheirShape(body: String, expected: String) throws { #expect(try stored(body) == expected) }

    @Test func everyItemOfTheSpineIsReadOrNamed() throws {
        var zip = TestEPUB(chapters: ["<p>One</p>", "", "<p>Three</p>", ""]).zip
        zip["OPS/3.php"] = zip["OPS/3.xhtml"]
        zip["OPS/4.xhtml"] = nil
        zip.files.append(("OPS/4.xhtml", (0..<2000).map { UInt8(truncatingIfNeeded: $0 * 37 + 129) }))
        zip["OPS/book.opf"]?.replace(#"idref="c1""#, with: #"idref="C1""#)
        zip["OPS/book.opf"]?.replace(#"idref="c2""#, with: #"idref="gone""#)
        var odd = zip
        odd["OPS/book.opf"]?.replace(#"3.xhtml" media-type="application/xhtml+xml"#, with: #"3.php" media-type="a/b"#)
        #expect(try bench.allText(of: odd) == "One\n\nThree")
        let notice = try #require(bench.reader.facts(of: bench.write(odd)).notices.first)
        #expect(notice.contains("“gone”") && notice.contains("“OPS/4.xhtml”"))
        zip["OPS/book.opf"]?.replace("gone", with: "c2")
        zip["META-INF/rights.xml"] = "<rights/>"
        #expect(try bench.reader.facts(of: bench.write(zip)).hasDRM)
    }

    @Test func identifiersHeadingsAndQueriesAreUnderstood() throws {
        var book = TestEPUB(chapters: ["<p>One</p>", "<p>Two</p>"])
        book.metadata = """
            <dc:identifier opf:scheme="GOODREADS">1234567881</dc:identifier>
            <dc:identifier>ISBN-13: 978-0-306-40615-7</dc:identifier>
            <dc:subject>Vell, 1694-1778. Tides</dc:subject><dc:subject>Tarn, Bo--Fiction; sea, salt</dc:subject>
            """
        book.navigation = #"<nav epub:type="toc"><ol><li><a href="2.xhtml?x=1">Two</a></li></ol></nav>"#
        let source = try bench.write(book.zip)
        let facts = try bench.reader.facts(of: source)
        #expect(facts.details["isbn"] == "9780306406157")
        #expect(facts.tags == ["Vell 1694-1778. Tides", "Tarn Bo--Fiction", "sea", "salt"])
        #expect(try bench.reader.navigation(of: source).outline.map(\.page) == [2])
    }
}
