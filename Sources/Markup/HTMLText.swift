import Support
import TextTools

extension String {
    /// The text of a piece of HTML, with a line break where a block ends. Plain text is left as it is, and so is HTML
    /// that cannot be read.
    package var withoutHTML: String {
        guard trimmed.first == "<" || contains("</") || contains("<br") else { return self }
        return (try? HTMLText.of(self)) ?? self
    }
}

private enum HTMLText {
    private static let lineEnders: Set<String> = ["br", "p", "div", "li", "h1", "h2", "h3"]
    /// Above that of XML, since tags are often left open. libxml2 searches all open ones at each end tag.
    private static let depthLimit: CountLimit = CountLimit(256, "levels of nesting")

    static func of(_ html: String) throws(Failure) -> String {
        var bytes: [UInt8] = []
        var depth: Int = 0
        _ = try MarkupParser.parse(ArraySlice(html.utf8), as: .html, name: "HTML") { event throws(Failure) in
            switch event {
            case .start:
                depth += 1
                try depthLimit.check(depth, reading: "HTML")
            case .end(let name):
                depth -= 1
                if lineEnders.contains(name) { bytes.append(UInt8(ascii: "\n")) }
            case .text(let text): bytes += text
            }
        }
        var text: String = ""
        text.unicodeScalars += String(decoding: bytes, as: UTF8.self).unicodeScalars.map(\.asHTMLMeansIt)
        return text.lines.map(\.trimmed).filter { !$0.isEmpty }.joined(separator: "\n")
    }
}
