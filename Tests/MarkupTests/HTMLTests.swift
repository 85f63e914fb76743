import Markup
import TestSupport
import Testing
import TextTools

@Suite struct HTMLTests {
    private static let pieces: [String] = [
        "Tin", "é", "ß", "ﬁ", "İ", "夜", "パ", "😀", " ", "C++", "’", "-", "<", ">", "&", ";", "#", "amp", "</p>", "9",
    ]

    private func texts(seed: UInt64) -> [String] {
        var random = SeededGenerator(seed: seed)
        return (0..<1000).map { _ in random.text(from: Self.pieces, upTo: 8) }
    }

    @Test func escapedTextComesBackFromHTML() {
        var random = SeededGenerator(seed: 1)
        let names: [Unicode.Scalar: String] = ["<": "&lt;", ">": "&gt;", "&": "&amp;"]
        for text in texts(seed: 2) {
            let escaped = text.unicodeScalars.compactMap {
                [names[$0] ?? String($0), "&#\($0.value);", "&#x\(String($0.value, radix: 16));"]
                    .randomElement(using: &random)
            }.joined()
            #expect(escaped.decodingHTMLEntities == text)
            #expect("<p><b class=\"a\">\(escaped)</b></p>".withoutHTML == text.trimmed)
        }
    }

    @Test(arguments: [
        ("&amp;amp; &#39;&#x1F3B5;&quot;", "&amp; '🎵\""), ("&eacute;&yuml;&nbsp;&Agrave;&#146;&#159;", "éÿ\u{A0}À’Ÿ"),
        ("R&B; &; &#; &#+65; &&lt; &amp", "R&B; &; &#; &#+65; &< &amp"),
        ("&#0;&#xD800;&#9999999999;", "��&#9999999999;"),
    ])
    func entitiesAreDecodedOnce(text: String, decoded: String) { #expect(text.decodingHTMLEntities == decoded) }

    @Test func everyEntityOfHTML4IsKnownAndTagsAreLeftAlone() {
        #expect(
            "<b>&alpha;&thetasym;&apos;</b> &nothing; &amp\0;".decodingHTMLEntities == "<b>αϑ'</b> &nothing; &amp\0;")
    }

    @Test(arguments: [
        (
            "<div><h1>Salt</h1><p>One<br>two<BR/>three</p>\n\n<ul><li>a</li><li>b</li></ul></div>",
            "Salt\nOne\ntwo\nthree\na\nb"
        ),
        ("<p><b>Salt</b> <i>and</i> tin&#146;s &eacute;t&eacute;</p>", "Salt and tin’s été"),
        ("<p>One<p>two", "One\ntwo"), ("<p title=\"a > b\">1 < 2, R&B<!-- <b>no</b> --></p>", "1 < 2, R&B"),
        ("<meta charset=\"koi8-r\"><p>夜 é</p>", "夜 é"), ("Salt <i>and</i> tin", "Salt and tin"),
        ("<html><body>a</body></html> b", "a b"), ("<3 this book", "<3 this book"), ("<p>a\0b</p>", "ab"),
        ("<p>x < y and a<b</p>", "x < y and a<b"), ("<h4>T</h4>text<div title='a<b'>more", "T\ntext\nmore"),
    ])
    func htmlBecomesItsText(html: String, text: String) { #expect(html.withoutHTML == text) }

    @Test(arguments: ["", "a < b &amp; c\n\n  d"])
    func plainTextIsLeftAsItIs(text: String) { #expect(text.withoutHTML == text) }

    @Test func aLongTextComesThroughWhole() {
        let text = String(repeating: "é夜😀 a", count: 60_000)
        #expect("<p>\(text)</p>".withoutHTML == text)
    }

    @Test func htmlPastALimitIsLeftAsItIs() {
        let deep = String(repeating: "<b>", count: 100_000) + String(repeating: "</i>", count: 100_000)
        let wide = "<p " + (0..<200_000).map { "a\($0 % 9000)" }.joined(separator: " ") + ">a</p>"
        for html in [deep, wide] { #expect(html.withoutHTML == html) }
    }
}
