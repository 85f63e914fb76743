import Markup
import Model
import Support
import TextTools

/// Says what the elements of one HTML or XHTML file mean, to a `FlowBuilder`.
final class HTMLReader: MarkupReader {
    /// How the file reaches the rest of its book. It can reach nothing else.
    struct Surroundings {
        /// The name for `DocumentEngine.resource(named:)` of the picture at an address, if the book holds it.
        var picture: (String) -> String? = { _ in nil }
        var stylesheet: (String) -> Stylesheet? = { _ in nil }
    }

    private static let skipped: Set<String> = [
        "title", "script", "style", "template", "rt", "rp", "case", "annotation", "annotation-xml", "desc", "metadata",
        "select",
    ]
    private static let divisions: Set<String> = [
        "div", "section", "article", "aside", "header", "footer", "nav", "main", "address", "center", "body", "figure",
        "details", "summary", "fieldset", "form", "dl", "hgroup", "text", "pagebreak",
    ]
    private static let verseNames: Set<String> = [
        "verse", "poem", "poetry", "stanza", "linegroup", "line-block", "song", "hymn", "lg",
    ]
    private static let pageNumberNames: Set<String> = ["pagebreak", "pagenum", "pageno", "x-ebookmaker-pageno"]
    private static let emptyCaptions: Set<String> = ["image", "img", "picture", "graphic", "alt"]

    private let builder: FlowBuilder = FlowBuilder()
    private let surroundings: Surroundings
    private var stylesheet: Stylesheet = Stylesheet()
    /// For each open element, how many of the builder's it opened.
    private var opened: [Int] = []
    /// Above 0 inside an element whose text is not shown.
    private var skippedDepth: Int = 0
    private var css: [UInt8]?
    /// Says whether a link that is about to close holds a raised sign.
    private var links: [(address: String, depth: Int)] = []

    private init(_ surroundings: Surroundings) { self.surroundings = surroundings }

    /// - Returns: With the limit that ended it early, if one did.
    static func read(
        _ bytes: [UInt8], as kind: LooseMarkup.Kind, name: String, in surroundings: Surroundings = Surroundings()
    ) throws(Failure) -> (part: FlowPart, limit: Failure?) {
        let (reader, limit) = try LooseMarkup.read(bytes, as: kind, name: name) { HTMLReader(surroundings) }
        return (reader.builder.finish(), limit)
    }

    func start(_ name: String, _ attributes: Attributes) {
        guard skippedDepth == 0 else {
            skippedDepth += 1
            return
        }
        let tag = HTMLTag(name, attributes)
        if Self.skipped.contains(name) || (tag.isHidden && name == "nav") {
            if name == "style" { css = [] }
            skippedDepth = 1
            return
        }
        var look = tag.style.map(Stylesheet.look(of:)) ?? []
        for name in tag.classes { look.formUnion(stylesheet.look(ofClass: name, on: tag.name)) }
        if look.contains(.floating) { builder.addSpace() }
        opened.append(0)
        if let element = element(for: tag, look: look) { open(element) }
        if !tag.classes.isEmpty || !tag.meanings.isEmpty, isNamed(tag, oneOf: Self.pageNumberNames) {
            open(.printedPage(label: tag.caption))
        }
        for anchor in tag.anchors { builder.addAnchor(anchor) }
        if look.contains(.italic) { open(.span(.emphasis)) }
        if look.contains(.bold) { open(.span(.strong)) }
        if look.contains(.raised) && name == "span" { openSuperscript() }
    }

    func end() {
        if skippedDepth > 0 {
            skippedDepth -= 1
            if skippedDepth == 0, let text = css {
                stylesheet.add(text)
                css = nil
            }
            return
        }
        if links.last?.depth == opened.count { links.removeLast() }
        for _ in 0..<(opened.popLast() ?? 0) { builder.close() }
    }

    func text(_ bytes: UnsafeRawBufferPointer) {
        if skippedDepth == 0 { builder.add(bytes: bytes) } else { css? += bytes }
    }

    private func open(_ element: FlowBuilder.Element) {
        builder.open(element)
        opened[opened.count - 1] += 1
    }

    private func isNamed(_ tag: HTMLTag, oneOf names: Set<String>) -> Bool {
        tag.classes.contains(where: names.contains) || tag.meanings.contains(where: names.contains)
    }

    private func element(for tag: HTMLTag, look: Stylesheet.Look) -> FlowBuilder.Element? {
        switch tag.name {
        case "span": return look.contains(.block) && !look.contains(.floating) ? .division : nil
        case "p": return look.contains(.preformatted) ? .code : isNamed(tag, oneOf: ["stanza"]) ? .verse : .paragraph
        case "a": return link(tag)
        case "em", "i", "cite", "dfn", "var": return .span(.emphasis)
        case "strong", "b": return .span(.strong)
        case "code", "tt", "kbd", "samp": return builder.isInCode ? nil : .span(.code)
        case "li": return .item
        case "td": return .cell
        case "tr": return .row
        case "pre", "listing", "xmp": return .code
        case "ul", "menu": return .list(first: nil)
        case "ol": return .list(first: tag.start ?? 1)
        case "dd": return .definition
        case "table": return .table
        case "sub": return .lowered
        case "h1", "h2", "h3", "h4", "h5", "h6": return .heading(level: Int(tag.name.dropFirst()) ?? 1)
        case "th", "dt", "caption", "figcaption":
            open(tag.name == "th" ? .cell : .paragraph)
            return .span(tag.name == "th" || tag.name == "dt" ? .strong : .emphasis)
        case "blockquote":
            open(.quotation)
            return isNamed(tag, oneOf: Self.verseNames) ? .verse : nil
        case "sup": openSuperscript()
        case "br": builder.breakLine()
        case "hr": builder.addRule()
        case "img", "image": addPicture(tag)
        case "link" where tag.meanings.contains("stylesheet") && !tag.meanings.contains("alternate"):
            if let linked = tag.address.flatMap(surroundings.stylesheet) { stylesheet.add(linked) }
        case let name where Self.divisions.contains(name) || look.contains(.block):
            return look.contains(.preformatted) ? .code : isNamed(tag, oneOf: Self.verseNames) ? .verse : .division
        default: break
        }
        return nil
    }

    private func link(_ tag: HTMLTag) -> FlowBuilder.Element? {
        guard let address = tag.address?.nonEmpty else { return nil }
        links.append((address, opened.count))
        let isNote = builder.isInSuperscript || isNamed(tag, oneOf: ["noteref", "fnanchor", "footnote-reference"])
        return isNote ? .noteLink(address) : .span(.link(.address(address)))
    }

    /// Inside a link it is the sign of a note.
    private func openSuperscript() { open(links.last.map { .noteLink($0.address) } ?? .raised) }

    private func addPicture(_ tag: HTMLTag) {
        let caption = tag.caption?.singleLine ?? ""
        // An ornate initial is a picture of its letter.
        if caption.count == 1 && caption.allSatisfy(\.isUppercase) { return builder.add(caption) }
        let isFileName = !caption.contains(" ") && (caption.contains("/") || Path(caption).fileExtension.count >= 3)
        let says = !isFileName && !Self.emptyCaptions.contains(caption.lowercased())
        builder.addPicture(tag.address.flatMap(surroundings.picture), caption: says ? caption : "")
    }
}
