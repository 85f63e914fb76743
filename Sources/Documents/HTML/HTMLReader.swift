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
    /// These hold none of `textStarts`, so one of those shows that their end tag was left out.
    private static let oftenLeftOpen: Set<String> = ["title", "rt", "rp", "select"]
    private static let textStarts: Set<String> = [
        "rb", "body", "p", "div", "section", "blockquote", "pre", "ul", "ol", "li", "dl", "table", "h1", "h2", "h3",
        "h4", "h5", "h6",
    ]
    private static let divisions: Set<String> = [
        "div", "section", "article", "aside", "header", "footer", "nav", "main", "address", "center", "body", "figure",
        "details", "summary", "fieldset", "form", "dl", "hgroup", "text", "pagebreak", "legend",
    ]
    private static let verseNames: Set<String> = [
        "verse", "poem", "poetry", "stanza", "linegroup", "line-block", "song", "hymn", "lg",
    ]
    private static let pageNumberNames: Set<String> = ["pagenum", "pageno", "x-ebookmaker-pageno"]
    private static let noteNames: Set<String> = ["footnote", "citation"]
    private static let noteLinkNames: Set<String> = ["noteref", "fnanchor", "footnote-reference"]
    private static let emptyCaptions: Set<String> = ["image", "img", "picture", "graphic", "alt"]

    private let builder: FlowBuilder = FlowBuilder()
    private let surroundings: Surroundings
    private var stylesheet: Stylesheet = Stylesheet()
    private var tags: [HTMLTag] = []
    /// For each of `tags`, how many of the builder's elements it opened, and its `top` if it is positioned.
    private var opened: [(count: Int, top: String?)] = []
    /// Above 0 inside an element whose text is not shown.
    private var skippedDepth: Int = 0
    private var mayBeLeftOpen: Bool = false
    private var css: [UInt8]?
    private var formula: MathText?
    /// Of the positioned piece that the text so far ends with.
    private var lastTop: String?

    init(_ surroundings: Surroundings) { self.surroundings = surroundings }

    /// - Returns: With the limit that ended it early, if one did.
    static func read(
        _ bytes: [UInt8], as kind: LooseMarkup.Kind, name: String, in surroundings: Surroundings = Surroundings()
    ) throws(Failure) -> (part: FlowPart, limit: Failure?) {
        let (reader, limit) = try LooseMarkup.read(bytes, as: kind, name: name) { HTMLReader(surroundings) }
        return (reader.finish(), limit)
    }

    /// Whether text that came now would be left out.
    var isSkipping: Bool { skippedDepth > 0 }

    func addAnchor(_ name: String) { builder.addAnchor(name) }

    /// Whether the book's styles make a block of an element that is about to start.
    func isSetAsBlock(_ name: String, _ attributes: Attributes) -> Bool {
        stylesheet.look(of: HTMLTag(name, attributes), inside: tags).has(.block)
    }

    func finish() -> FlowPart {
        endFormula()
        return builder.finish()
    }

    func start(_ name: String, _ attributes: Attributes) {
        if skippedDepth > 0 || formula != nil, !resumesText(at: name, attributes) { return }
        let tag = HTMLTag(name, attributes)
        if Self.skipped.contains(name) || (tag.isHidden && name == "nav") {
            if name == "style" { css = [] }
            if name == "select" { builder.partWords() }
            skippedDepth = 1
            mayBeLeftOpen = Self.oftenLeftOpen.contains(name)
            return
        }
        let pageNumber = tag.classes.isEmpty && tag.meanings.isEmpty ? nil : pageNumber(tag)
        // A page's number is taken out of the text, so it must not break the line.
        let look = pageNumber == nil ? stylesheet.look(of: tag, inside: tags) : Look()
        opened.append((0, nil))
        if let element = element(for: tag, look: look) { open(element) }
        if let pageNumber { open(pageNumber) }
        for anchor in tag.anchors { builder.addAnchor(anchor) }
        if look.has(.italic) { open(.span(.emphasis)) }
        if look.has(.bold) { open(.span(.strong)) }
        if look.has(.raised) && name == "span" { open(.raised) }
        if name == "math" { formula = MathText(attributes) }
        tags.append(tag)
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
        if let depth = formula?.depth {
            guard depth == 1 else { return formula?.end() ?? () }
            endFormula()
        }
        guard let (count, top) = opened.popLast() else { return }
        tags.removeLast()
        for _ in 0..<count { builder.close() }
        if top != nil { lastTop = top }
    }

    func text(_ bytes: UnsafeRawBufferPointer) {
        if skippedDepth > 0 {
            css? += bytes
        } else if formula != nil {
            formula?.add(bytes)
        } else {
            lastTop = nil
            builder.add(bytes: bytes)
        }
    }

    /// Takes a tag inside a formula or a skipped element, unless the tag shows that this was left open.
    private func resumesText(at name: String, _ attributes: Attributes) -> Bool {
        let isText = Self.textStarts.contains(name)
        let unclosed: Int
        if skippedDepth > 0 {
            guard isText && mayBeLeftOpen else {
                skippedDepth += 1
                return false
            }
            unclosed = skippedDepth
            skippedDepth = 0
        } else if name == "annotation-xml" {
            skippedDepth = 1
            mayBeLeftOpen = false
            return false
        } else if isText {
            unclosed = (formula?.depth ?? 1) - 1
            endFormula()
        } else {
            for anchor in HTMLTag(name, attributes).anchors { builder.addAnchor(anchor) }
            formula?.start(name, attributes)
            return false
        }
        // The parser will still report their ends.
        tags += repeatElement(HTMLTag("", attributes), count: unclosed)
        for _ in 0..<unclosed { opened.append((0, nil)) }
        return true
    }

    private func endFormula() {
        if let text = formula?.finish() { builder.add(text) }
        formula = nil
    }

    private func open(_ element: FlowBuilder.Element) {
        builder.open(element)
        opened[opened.count - 1].count += 1
    }

    private func pageNumber(_ tag: HTMLTag) -> FlowBuilder.Element? {
        guard !tag.isHeading else { return nil }
        if tag.meanings.contains("pagebreak") { return .printedPage(label: tag.caption) }
        if tag.isNamed(oneOf: Self.pageNumberNames) { return .printedPage(label: tag.caption, partsWords: true) }
        // On anything else, this class asks for a new page before real text.
        let isMark = tag.classes.contains("pagebreak") && (tag.name == "span" || tag.name == "a")
        return isMark && !builder.isInHeading ? .printedPage(label: tag.caption) : nil
    }

    private func element(for tag: HTMLTag, look: Look) -> FlowBuilder.Element? {
        switch tag.name {
        case "span": break
        case "p":
            if look.has(.preformatted) { return .code }
            return tag.classes.contains("stanza") || tag.meanings.contains("stanza")
                ? .verse : look.has(.left) ? .lead(.initial) : .paragraph
        case "li":
            let numbering = look.numbering ?? tag.numbering
            return tag.number == nil && numbering == nil ? .item : .ownItem(number: tag.number, numbering: numbering)
        case "td", "th":
            open(.cell)
            if tag.columns > 1 || tag.rows > 1 { builder.spanCell(columns: tag.columns, rows: tag.rows) }
            return tag.name == "th" ? .span(.strong) : nil
        case "tr": return .row
        case "pre", "listing", "xmp": return .code
        case "ul", "menu": return .list(first: nil, numbering: look.numbering)
        case "ol":
            let numbering = look.numbering ?? tag.numbering ?? .decimal
            return .list(first: tag.number, numbering: numbering, isReversed: tag.isReversed)
        case "dd": return .definition
        case "table": return .table
        case "h1", "h2", "h3", "h4", "h5", "h6": return .heading(level: Int(tag.name.dropFirst()) ?? 1)
        case "dt" where isInNote: return .lead(.label)
        case "dt", "caption", "figcaption":
            open(.paragraph)
            return .span(tag.name == "dt" ? .strong : .emphasis)
        case "blockquote":
            open(.quotation)
            return tag.isNamed(oneOf: Self.verseNames) ? .verse : nil
        case "br":
            builder.breakLine()
            return nil
        case "hr":
            builder.addRule()
            return nil
        case "img", "image":
            addPicture(tag)
            return nil
        case "link" where tag.meanings.contains("stylesheet") && !tag.meanings.contains("alternate"):
            if let linked = tag.address.flatMap(surroundings.stylesheet) { stylesheet.add(linked) }
            return nil
        case let name where Self.divisions.contains(name):
            if look.has(.preformatted) { return .code }
            return tag.isNamed(oneOf: Self.verseNames) ? .verse : look.has(.left) ? .lead(.initial) : .division
        default: break
        }
        if let placement = placement(of: tag, look: look) { open(placement) }
        return inlineElement(for: tag, look: look)
    }

    private var isInNote: Bool { tags.last?.isNamed(oneOf: Self.noteNames) == true }

    /// Of an element that is a part of its line unless it is told otherwise.
    private func placement(of tag: HTMLTag, look: Look) -> FlowBuilder.Element? {
        if tag.classes.contains("label") && isInNote && tags.last?.name != "p" { return .lead(.label) }
        if look.has(.positioned) {
            // A fixed layout places each piece of a word by itself.
            let top = look.top ?? ""
            if top != lastTop { builder.addSpace() }
            opened[opened.count - 1].top = top
            return nil
        }
        if look.has(.floating) { return .floating(isRight: look.has(.right)) }
        guard look.has(.block) else { return nil }
        if tag.name == "span" { return .line }
        return look.has(.preformatted) ? .code : tag.isNamed(oneOf: Self.verseNames) ? .verse : .line
    }

    private func inlineElement(for tag: HTMLTag, look: Look) -> FlowBuilder.Element? {
        switch tag.name {
        case "span": return nil
        case "a":
            guard let address = tag.address?.nonEmpty else { return nil }
            let isNote = builder.isInSuperscript || tag.isNamed(oneOf: Self.noteLinkNames)
            return isNote ? .noteLink(address) : .span(.link(.address(address)))
        case "em", "i", "cite", "dfn", "var": return .span(.emphasis)
        case "strong", "b": return .span(.strong)
        case "code", "tt", "kbd", "samp": return builder.isInCode ? nil : .span(.code)
        case "sup": return .raised
        case "sub": return .lowered
        case "q": return look.has(.unquoted) ? .span(.emphasis) : .quoted
        case "button", "textarea", "input": return .apart
        case "tspan": return tag.standsApart ? .apart : nil
        case "math": return tag.standsApart ? .line : nil
        default: return nil
        }
    }

    private func addPicture(_ tag: HTMLTag) {
        let caption = tag.caption?.singleLine ?? ""
        // An ornate initial is a picture of its letter, and so is a letter that the book's type lacked.
        let isRareLetter = caption.count == 1 && caption.allSatisfy { $0.isLowercase && !$0.isASCII }
        if isRareLetter || FlowLead.isInitial(caption) { return builder.add(caption) }
        let isFileName = !caption.contains(" ") && (caption.contains("/") || Path(caption).fileExtension.count >= 3)
        let says = !isFileName && !Self.emptyCaptions.contains(caption.lowercased())
        builder.addPicture(tag.address.flatMap(surroundings.picture), caption: says ? caption : "")
    }
}
