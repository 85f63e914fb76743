import Support
import TestSupport

/// Books for the reader's tests. Each is item 1 of a library of its own.
enum ReaderShelf {
    /// Each chapter is one page. The wave is one scalar and two UTF-16 units.
    static func voyage(chapters: Int = 30) throws -> Served {
        let opening = """
            <h1>Setting Out</h1><p>🌊🌊 The <em>grey</em> ferry left at dawn.</p><p>Gulls followed it out.</p>
            <p><a href="20.xhtml#buoy">the buoy</a>, <a href="https://example.invalid/">a chart</a>,
            <a href="javascript:alert(1)">a trap</a> and &lt;img src=x&gt;</p><img src="picture.png" alt="A chart"/>
            <ul><li>rope</li></ul><pre>if tide:\n  sail()</pre><table><tr><td>high</td><td>six</td></tr></table>
            <blockquote><p>Mind the bar.</p></blockquote><p>שלום עולם</p>
            """
        let rest = (2...chapters).map { chapter in
            "<h1>Day \(chapter)</h1>"
                + (1...9).map { watch in
                    "<p\(watch == 5 ? " id='buoy'" : "")>🌊 Watch \(watch) of day \(chapter) was calm"
                        + String(repeating: " and the sea lay flat", count: 6)
                        + (chapter == 12 && watch == 7 ? " under lanterns" : "") + ".</p>"
                }.joined()
        }
        return try serving("voyage.epub", TestEPUB("Voyage", chapters: [opening] + rest).bytes)
    }

    /// A word is broken between its first two pages, above a footnote.
    static func report() throws -> Served {
        let first = TestPDF.Page(lines: [
            TestPDF.Line("The keeper wrote down every ship that came into the har-", y: 100),
            TestPDF.Line("1 See the ledger.", y: 600, size: 8),
        ])
        let pages = [first, TestPDF.Page("bour before the winter came."), TestPDF.Page("Nothing more is known.")]
        return try serving("report.pdf", TestPDF(title: "Report", layout: pages).bytes)
    }

    /// A second section begins in the middle of its second page, which is printed as 34.
    static func manual() throws -> Served {
        let second = TestPDF.Page(
            lines: [
                TestPDF.Line("Pull the loose end through.", y: 100), TestPDF.Line("Splices", y: 400, size: 18),
                TestPDF.Line("Open the strands first.", y: 440),
            ], label: "34")
        let pages = [TestPDF.Page("Knots", label: "33"), second, TestPDF.Page("Trim the ends.", label: "35")]
        let outline = [TestPDF.Bookmark("Knots", page: 1), TestPDF.Bookmark("Splices", page: 2)]
        return try serving("manual.pdf", TestPDF(title: "Ropes", layout: pages, outline: outline).bytes)
    }

    static func protected() throws -> Served {
        var zip = TestEPUB("Sealed", chapters: ["<p>Sealed</p>"]).zip
        zip["rights.xml"] = "<rights/>"
        zip["OPS/1.xhtml"] = "\u{3}é\u{19}Zq"
        return try serving("sealed.epub", zip.bytes)
    }

    /// Its password is `low tide`, and its page is blank.
    static func locked() throws -> Served {
        var pdf = TestPDF(pages: ["secret"])
        pdf.isLocked = true
        let check = "CE7857C1976B94EBAB8E0446513C1BA61A4DD1140A0DCEB09B963AA9E803EBE0"
        let old = Array("/U <\(String(repeating: "AB", count: 32))>".utf8)
        return try serving("locked.pdf", pdf.bytes.replacing(old, with: Array("/U <\(check)>".utf8)))
    }

    /// A drawing with a script that must not run, then a table and a piece of code of many pages each.
    static func almanac() throws -> Served {
        let rows = (1...900).map { "<tr><td>Tide \($0).</td><td>high water at the outer bar</td></tr>" }
        let lines = (1...300).map { "    sound(fathoms: \($0))\n" }
        let chapters = [
            #"<p>Charts</p><img src="chart.svg"/>"#, "<table>\(rows.joined())</table>",
            "<pre>while afloat:\n\(lines.joined())</pre>",
        ]
        var zip = TestEPUB("Almanac", chapters: chapters).zip
        zip["OPS/chart.svg"] = """
            <svg xmlns="http://www.w3.org/2000/svg" width="70" height="40"><circle r="9"/>
            <script>console.error("ran")</script></svg>
            """
        return try serving("almanac.epub", zip.bytes)
    }

    static func comic() throws -> Served {
        var comic = TestZip()
        comic.files = ["1.png", "2.png"].map { ($0, TestEPUB.picture) }
        return try serving("ferry.cbz", comic.bytes)
    }

    private static func serving(_ name: String, _ bytes: [UInt8]) throws -> Served {
        let shelf = try ShelfProgram()
        try shelf.json("import", shelf.scratch.write(name, bytes: bytes).text)
        return try Served(shelf)
    }
}

extension Served {
    /// The page at which `continue` opens.
    var continuedPage: Int? { get throws { try shelf.run("--json", "continue").json["pages"].list.first?["page"].int } }
    var firstBookNotes: JSON { get throws { try shelf.json("notes", "1")["notes"] } }
    var firstBookPlace: JSON { get throws { try ask("GET /api/books/1/place").json["place"] } }
}
