import Markup
import Support
import Testing
import TextTools

@Suite struct FaultyXMLTests {
    private func document(_ text: String) throws -> MarkupElement {
        try MarkupElement(Array(text.utf8), as: .xml, name: "a.opf")
    }

    @Test(arguments: [
        "<!-- a -- b -->", "<meta a='1' a='2'/>", "</meta></dc:creator></dc:creator>", "<meta name=cover content=x>",
        "<dc:description>One<br>two</dc:description>", "<dc:rights>\u{FFFF}</dc:rights>", "<dc:rights>Free",
        "<dc:rights>a < b <sic></dc:right>", #"<meta content="The "Big" one"/>"#, #"<meta content="x/>"#,
    ])
    func aFaultCostsNoLaterField(fault: String) throws {
        let root = try document(
            """
            <package><metadata>\(fault)<dc:title id="a&amp;b">&lt;A&gt; &amp; &quot;B&apos;</dc:title></metadata>
            <manifest/></package>
            """)
        let title = root.first("metadata")?.children.last
        #expect(title?.text == "<A> & \"B'" && title?["id"] == "a&b")
        #expect(root.first("package")?.children.map(\.name) == ["metadata", "manifest"])
    }

    @Test func aLineBreakNestsNoLaterEntry() throws {
        let root = try document("<map><point><text>A<br>b</text></point><point><text>C</text></point></map>")
        #expect(root.first("map")?.children.map(\.text) == ["A b", "C"])
    }

    @Test func paragraphsAreSetApart() throws {
        #expect(try document("<a>On<i>e</i>.<p>Two.</p><p>Three.</p>Four.</a>").text == "One. Two. Three. Four.")
    }

    @Test func entitiesOfItsOwnAddOnlySoMuch() throws {
        let value = String(repeating: "x", count: 900)
        let text = try document("<!DOCTYPE a [<!ENTITY e '\(value)'>]><a>\(String(repeating: "&e;", count: 5000))</a>")
            .text
        #expect(text.hasPrefix(value) && text.hasSuffix("&e;"))
    }
}
