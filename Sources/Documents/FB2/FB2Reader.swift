import Markup
import Model
import Support
import TextTools

/// Says what the elements of a FictionBook's bodies mean. Each body and each chapter is a part.
final class FB2Reader: MarkupReader {
    private enum Role {
        case other, section, title, link
    }

    /// A section this deep or less is a chapter, or a part that holds chapters.
    private static let chapterDepth: Int = 2
    private static let noteBodies: [String] = ["notes", "footnotes", "endnotes", "comments"]
    private static let subtitleLevel: Int = 1000

    private let holdsPicture: (String) -> Bool
    private var builder: FlowBuilder = FlowBuilder()
    private var parts: [FlowPart] = []
    private var contents: [FlowBook.Entry] = []
    private var partOfAnchor: [String: Int] = [:]
    /// For each open element, with how many of the builder's it opened.
    private var elements: [(name: String, role: Role, opened: Int)] = []
    /// For each open section, whether it is in the contents.
    private var sections: [Bool] = []
    /// A section begins with its first content, since only that shows whether it has a title.
    private var waitingAnchors: [String] = []
    private var isSectionWaiting: Bool = false
    private var isInNotes: Bool = false
    /// Whether the part has more than titles.
    private var hasProse: Bool = false
    /// Of the section or body whose title is open.
    private var title: [UInt8]?
    private var titleCount: Int = 0
    private var linkDepth: Int = 0

    init(holdsPicture: @escaping (String) -> Bool) { self.holdsPicture = holdsPicture }

    func finish(counting tally: inout FlowTally) throws(Failure) -> FlowBook {
        endPart()
        for part in parts { try tally.count(part) }
        return FlowBook(parts: parts, contents: contents) { [partOfAnchor] address, _ in
            guard address.hasPrefix("#"), case let name = String(address.dropFirst()) else { return nil }
            return (partOfAnchor[name] ?? partOfAnchor[name.percentDecoded]).map {
                FlowBook.Target(part: $0, anchor: name)
            }
        }
    }

    func start(_ name: String, _ attributes: Attributes) {
        let values = attributes.count == 0 ? [:] : attributes.dictionary
        let parent = elements.last
        elements.append((name, .other, 0))
        waitingAnchors += values["id"].map { [$0] } ?? []
        if name == "body" {
            isInNotes = Self.noteBodies.contains(values["name"]?.lowercased() ?? "")
            endPart()
        } else if name == "section" && (parent?.role == .section || parent?.name == "body") {
            elements[elements.count - 1].role = .section
            sections.append(false)
            isSectionWaiting = true
        } else if name == "title" && (parent?.role == .section || parent?.name == "body") {
            startTitle()
        } else {
            beginContent()
            if title != nil { startInTitle(name, values) } else { startInText(name, values) }
        }
    }

    func end() {
        guard let element = elements.popLast() else { return }
        for _ in 0..<element.opened { builder.close() }
        switch element.role {
        case .section: _ = sections.popLast()
        case .title: endTitle()
        case .link: linkDepth -= 1
        case .other: break
        }
    }

    func text(_ bytes: UnsafeRawBufferPointer) {
        if title != nil {
            if linkDepth == 0 || isNoteTitle { title? += bytes }
            if isNoteTitle { return }
        } else if !bytes.allSatisfy(\.isSpace) {
            beginContent()
            hasProse = true
        }
        builder.add(bytes: bytes)
    }

    /// It is held back, to become the note's number.
    private var isNoteTitle: Bool { title != nil && isInNotes && !sections.isEmpty }

    private func open(_ element: FlowBuilder.Element) {
        guard !elements.isEmpty else { return }
        builder.open(element)
        elements[elements.count - 1].opened += 1
    }

    private func beginContent() {
        if isSectionWaiting && hasProse && !isInNotes {
            // Inside another, a section without a title is a scene.
            if sections.count > 1 { builder.addRule() } else { endPart() }
        }
        isSectionWaiting = false
        for name in waitingAnchors {
            builder.addAnchor(name)
            partOfAnchor[name] = partOfAnchor[name] ?? parts.count
        }
        waitingAnchors = []
    }

    private func startTitle() {
        if hasProse && !isInNotes && isSectionWaiting && sections.count <= Self.chapterDepth { endPart() }
        isSectionWaiting = false
        titleCount += 1
        waitingAnchors.append(titleAnchor)
        beginContent()
        elements[elements.count - 1].role = .title
        title = []
        if !isNoteTitle { open(.heading(level: sections.count + 1)) }
    }

    /// No id has a space.
    private var titleAnchor: String { "title \(titleCount)" }

    private func endTitle() {
        let text = String(decoding: title ?? [], as: UTF8.self).singleLine
        let wasNoteTitle = isNoteTitle
        title = nil
        if wasNoteTitle { return addNoteTitle(text) }
        // The first body's title is the book's.
        guard !isInNotes, !text.isEmpty, !sections.isEmpty || !contents.isEmpty else { return }
        let target = FlowBook.Target(part: parts.count, anchor: titleAnchor)
        contents.append(FlowBook.Entry(title: text, target: target, depth: sections.dropLast().count { $0 }))
        if !sections.isEmpty { sections[sections.count - 1] = true }
    }

    /// A note with a number is a numbered item until its section ends, so that a link to it leads to its words.
    private func addNoteTitle(_ text: String) {
        if let number = Int32(text.filter { !"[].".contains($0) }), elements.last?.opened == 0 {
            open(.list(first: Int(number)))
            return open(.item)
        }
        builder.open(.heading(level: Self.subtitleLevel))
        builder.add(text)
        builder.close()
    }

    private func startInTitle(_ name: String, _ values: [String: String]) {
        if name == "p" || name == "br" { title?.append(0x20) }
        if !isNoteTitle { startInText(name, values) }
    }

    private func startInText(_ name: String, _ values: [String: String]) {
        switch name {
        case "p", "section": open(.paragraph)
        case "emphasis", "i": open(.span(.emphasis))
        case "strong", "b": open(.span(.strong))
        case "code": open(.span(.code))
        case "sup": open(.raised)
        case "sub": open(.lowered)
        case "subtitle": open(.heading(level: Self.subtitleLevel))
        case "epigraph", "cite", "annotation", "poem": open(.quotation)
        case "stanza": open(.verse)
        case "v", "empty-line": open(.division)
        case "br": builder.breakLine()
        case "table": open(.table)
        case "tr": open(.row)
        case "td": open(.cell)
        case "th", "title":
            open(name == "th" ? .cell : .paragraph)
            open(.span(.strong))
        case "text-author", "date":
            open(.paragraph)
            open(.span(.emphasis))
        case "a":
            guard let address = values["href"]?.trimmed.nonEmpty else { return }
            let isNote = values["type"] == "note" || builder.isInSuperscript
            open(isNote ? .noteLink(address) : .span(.link(.address(address))))
            elements[elements.count - 1].role = .link
            linkDepth += 1
        case "image":
            let id = String((values["href"] ?? "").trimmingPrefix("#"))
            builder.addPicture(holdsPicture(id) ? id : nil, caption: values["alt"] ?? "")
        default: break
        }
    }

    private func endPart() {
        var part = builder.finish()
        // A subtitle such as `* * *` only parts two scenes.
        let signs = Set(
            part.headings.map(\.block).filter { !part.blocks[$0].text.contains { $0.isLetter || $0.isNumber } })
        for block in signs { part.blocks[block].kind = .paragraph }
        part.headings.removeAll { signs.contains($0.block) }
        if !part.blocks.isEmpty || !part.anchors.isEmpty { parts.append(part) }
        builder = FlowBuilder()
        hasProse = false
    }
}
