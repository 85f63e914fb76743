import Support
import TextTools

extension String {
    /// The text of a piece of HTML, with a line break around each block. Plain text is left as it is, and so is HTML
    /// that cannot be read.
    package var withoutHTML: String {
        guard trimmed.first == "<" || contains("</") || contains("<br") else { return self }
        return (try? HTMLText.of(self)) ?? self
    }

    /// As `withoutHTML`, with a blank line between paragraphs. Nil unless it is evidently HTML, and can be read.
    package var paragraphsOfHTML: String? {
        guard utf8.contains(UInt8(ascii: "<")) else { return nil }
        let text: String = lowercased()
        let hasPair: Bool = HTMLText.proseTags.contains { tag in
            text.contains("</\(tag)>") && (text.contains("<\(tag)>") || text.contains("<\(tag) "))
        }
        guard hasPair || ["<br>", "<br/>", "<br />", "<p>"].contains(where: { text.contains($0) }) else { return nil }
        return try? HTMLText.of(self, keepingParagraphs: true)
    }
}

private enum HTMLText {
    /// In what people write, anything else in angle brackets is text, such as `List<String>`.
    static let proseTags: Set<String> = blocks.union([
        "a", "b", "i", "u", "s", "em", "strong", "span", "font", "ul", "ol", "dl", "img", "sub", "sup", "small", "big",
        "cite", "code", "center", "strike", "del", "ins", "q", "table", "tbody", "thead", "td", "th", "html", "body",
        "o",
        "spoiler",
    ])
    private static let blocks: Set<String> = [
        "br", "hr", "p", "div", "li", "dt", "dd", "tr", "pre", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6",
    ]
    private static let paragraphs: Set<String> = ["p", "ul", "ol", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"]
    /// Above that of XML, since tags are often left open. libxml2 searches all open ones at each end tag.
    private static let depthLimit: CountLimit = CountLimit(256, "levels of nesting")

    static func of(_ html: String, keepingParagraphs: Bool = false) throws(Failure) -> String {
        var bytes: [UInt8] = []
        var depth: Int = 0
        var isAtLineStart: Bool { bytes.last?.isLineEnd != false }
        _ = try MarkupParser.parse(
            withStrayBracketsEscaped(html, isProse: keepingParagraphs)[...], as: .html, name: "HTML"
        ) {
            event throws(Failure) in
            switch event {
            case .start(let name, _, _):
                // The parser starts paragraphs of its own, even inside a sentence.
                if name == "br" || (name != "p" && blocks.contains(name) && !isAtLineStart) { bytes += "\n".utf8 }
                depth += 1
                try depthLimit.check(depth, reading: "HTML")
            case .end(let name):
                depth -= 1
                if blocks.contains(name) && !isAtLineStart { bytes += "\n".utf8 }
                if paragraphs.contains(name) { bytes += "\n\n".utf8 }
            case .text(let text):
                let skipsSpace = isAtLineStart
                bytes += text.drop { skipsSpace && $0.isSpace }
            }
        }
        var text: String = ""
        text.unicodeScalars += String(decoding: bytes, as: UTF8.self).unicodeScalars.map(\.asHTMLMeansIt)
        return text.lines.map(\.trimmed).split(separator: "").map { $0.joined(separator: "\n") }
            .joined(separator: keepingParagraphs ? "\n\n" : "\n")
    }

    /// In `a<b</p>` the parser would take `<b` for a tag, and drop it with whatever follows.
    private static func withStrayBracketsEscaped(_ html: String, isProse: Bool) -> [UInt8] {
        let parts = html.utf8.split(separator: UInt8(ascii: "<"), omittingEmptySubsequences: false)
        var bytes: [UInt8] = Array(parts.first ?? html.utf8[...])
        for part in parts.dropFirst() {
            let isStray = part.first?.isLetter == true && !part.contains { "\"'>".utf8.contains($0) }
            let name = String(
                decoding: part.drop { $0.equals("/") }.prefix { $0.isLetter || $0.isDigit }, as: UTF8.self)
            let isText = isProse && !name.isEmpty && !proseTags.contains(name.lowercased())
            bytes += (isStray || isText ? "&lt;" : "<").utf8
            bytes += part
        }
        return bytes
    }
}
