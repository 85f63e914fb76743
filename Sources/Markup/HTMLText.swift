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
        let hasPair: Bool = HTMLText.closedTags(in: self).contains { tag in
            // A sentence may quote a script or a title, which would be lost as markup.
            HTMLText.hidden.contains(tag)
                ? text.trimmed.hasPrefix("<\(tag)") : text.contains("<\(tag)>") || text.contains("<\(tag) ")
        }
        guard hasPair || ["<br>", "<br/>", "<br />", "<p>"].contains(where: { text.contains($0) }) else { return nil }
        return try? HTMLText.of(self, keepingParagraphs: true)
    }
}

enum HTMLText {
    /// What these hold is not text. They cover all that a `head` has, which the parser may stretch over what follows it.
    static let hidden: Set<String> = ["style", "script", "title", "template", "svg"]
    /// Markup wherever they stand.
    private static let proseTags: Set<String> = names(
        """
        br hr p div li dt dd tr pre blockquote h1 h2 h3 h4 h5 h6 a b i u s em strong span font ul ol dl img sub sup small
        big cite code center strike del ins q table tbody thead tfoot td th html body o spoiler
        """)
    /// These have no end tag.
    static let empty: Set<String> = names(
        "area base basefont col embed frame input link meta param source track wbr")
    static let blocks: Set<String> = names(
        """
        br hr p div li dt dd tr pre blockquote h1 h2 h3 h4 h5 h6 address article aside caption details dialog fieldset
        figcaption figure footer form header hgroup legend main menu nav option search section summary
        """)
    /// In what people write, anything else in angle brackets is text, such as `List<String>`.
    static let elements: Set<String> = names(
        """
        abbr acronym applet audio bdi bdo blink button canvas colgroup data datalist dfn dir frameset head iframe kbd label
        map mark marquee meter nobr noembed noframes noscript object optgroup output picture progress rb rp rt rtc ruby
        samp select slot textarea time tt var video math mfrac mi mn mo mrow msqrt msub msubsup msup mtext
        """
    ).union([hidden, proseTags, empty, blocks].joined())
    private static let paragraphs: Set<String> = ["p", "ul", "ol", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"]
    /// Above that of XML, since tags are often left open. libxml2 searches all open ones at each end tag.
    private static let depthLimit: CountLimit = CountLimit(256, "levels of nesting")

    static func of(_ html: String, keepingParagraphs: Bool = false) throws(Failure) -> String {
        var bytes: [UInt8] = []
        var depth: Int = 0
        var hiddenDepth: Int = 0
        var isAtLineStart: Bool { bytes.last?.isLineEnd != false }
        _ = try MarkupParser.parse(
            withStrayBracketsEscaped(html, isProse: keepingParagraphs)[...], as: .html, name: "HTML"
        ) {
            event throws(Failure) in
            switch event {
            case .start(let name, _, _):
                // The parser starts paragraphs of its own, even inside a sentence.
                if name == "br" || (name != "p" && blocks.contains(name) && !isAtLineStart) { bytes += "\n".utf8 }
                if hidden.contains(name) { hiddenDepth += 1 }
                depth += 1
                try depthLimit.check(depth, reading: "HTML")
            case .end(let name):
                depth -= 1
                if hidden.contains(name) { hiddenDepth -= 1 }
                if blocks.contains(name) && !isAtLineStart { bytes += "\n".utf8 }
                if paragraphs.contains(name) { bytes += "\n\n".utf8 }
            case .text(let text):
                guard hiddenDepth == 0 else { return }
                let skipsSpace = isAtLineStart
                bytes += text.drop { skipsSpace && $0.isSpace }
            }
        }
        var text: String = ""
        text.unicodeScalars += String(decoding: bytes, as: UTF8.self).unicodeScalars.map(\.asHTMLMeansIt)
        return text.lines.map(\.trimmed).split(separator: "").map { $0.joined(separator: "\n") }
            .joined(separator: keepingParagraphs ? "\n\n" : "\n")
    }

    /// The elements that have an end tag.
    static func closedTags(in html: String) -> Set<String> {
        let parts = html.utf8.split(separator: UInt8(ascii: "<"), omittingEmptySubsequences: false).dropFirst()
        return elements.intersection(parts.filter { $0.first?.equals("/") == true }.map { name(in: $0).lowercased() })
    }

    static func names(_ list: String) -> Set<String> {
        Set(list.split(whereSeparator: \.isWhitespace).map(String.init))
    }

    private static func name(in tag: Substring.UTF8View) -> String {
        String(decoding: tag.drop { $0.equals("/") }.prefix { $0.isLetter || $0.isDigit }, as: UTF8.self)
    }

    /// Many elements are named by common words, so a bare one that is never closed may be `List<Object>` or `the <canvas> tag`.
    private static func isMarkup(_ tag: Substring.UTF8View, closed: Set<String>, followsTag: Bool) -> Bool {
        let written: String = name(in: tag)
        let name: String = written.lowercased()
        guard elements.contains(name) else { return false }
        if proseTags.contains(name) || closed.contains(name) { return true }
        if tag.prefix(while: { !$0.equals(">") }).contains(UInt8(ascii: "=")) { return true }
        if empty.contains(name) { return written == name || written == written.uppercased() }
        return !hidden.contains(name) && (followsTag || ["rt", "rp", "option"].contains(name))
    }

    /// In `a<b</p>` the parser would take `<b` for a tag, and drop it with whatever follows.
    private static func withStrayBracketsEscaped(_ html: String, isProse: Bool) -> [UInt8] {
        let parts = html.utf8.split(separator: UInt8(ascii: "<"), omittingEmptySubsequences: false)
        var bytes: [UInt8] = Array(parts.first ?? html.utf8[...])
        let closed: Set<String> = closedTags(in: html)
        for (before, part) in zip(parts, parts.dropFirst()) {
            let isStray = part.first?.isLetter == true && !part.contains { "\"'>".utf8.contains($0) }
            let name: String = name(in: part).lowercased()
            let followsTag: Bool = before.last { !$0.isSpace }?.equals(">") ?? true
            let isText: Bool =
                (isProse ? !name.isEmpty : hidden.contains(name))
                && !isMarkup(part, closed: closed, followsTag: followsTag)
            bytes += (isStray || isText ? "&lt;" : "<").utf8
            bytes += part
        }
        return bytes
    }
}
