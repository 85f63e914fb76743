import Model
import Support
import TextTools

/// Turns the nested structure of a chapter into blocks. A format's reader only says what its markup means.
///
///     builder.open(.paragraph)
///     builder.add("It was a dark night.")
///     builder.close()
///     let part = builder.finish()
final class FlowBuilder {
    enum Element {
        /// Says nothing. It saves a reader from remembering which of its elements it opened.
        case plain
        /// Begins and ends a block.
        case division, paragraph
        case heading(level: Int)
        case quotation, code
        /// A poem or a stanza, in which each division is a line.
        case verse
        /// `first` is nil if it has bullets.
        case list(first: Int?)
        case item, definition
        case table, row, cell
        case span(PageText.Span.Style)
        /// A link that is shown as `[1]` if its text is only such a sign.
        case noteLink(String)
        case raised, lowered
        /// Its text, if it is short, is the page's number and no part of the book's.
        case printedPage(label: String?)
    }

    /// What holds inside an element.
    private struct Frame {
        var element: Element = .plain
        var kind: PageText.Block.Kind = .paragraph
        var indent: Int = 0
        var level: Int = 0
        var hasSpan: Bool = false
        /// Where it began.
        var start: FlowPart.Position = FlowPart.Position(block: 0)
    }

    private static let indentStep: Int = 4
    /// After a longer item, a blank line makes the next easier to find.
    private static let longestCloseItem: Int = 120
    private static let rule: String = "* * *"

    private var part: FlowPart = FlowPart()
    private var line: FlowLine = FlowLine()
    private var frame: Frame = Frame()
    private var outer: [Frame] = []
    /// The number of the next item in each open list.
    private var counters: [Int?] = []
    /// Where each cell of each open row begins.
    private var rows: [[Int]] = []
    /// For the next block.
    private var marker: String?
    private var followsClosely: Bool = false
    private var isAfterLineBreak: Bool = false
    /// Those that stood inside a paragraph come after it.
    private var waitingPictures: [PageText.Block] = []

    var isInCode: Bool { frame.kind == .code }
    var isInSuperscript: Bool { if case .raised = frame.element { true } else { false } }

    private var position: FlowPart.Position { FlowPart.Position(block: part.blocks.count, offset: line.nextOffset) }

    func open(_ element: Element) {
        var new = frame
        new.element = element
        new.hasSpan = false
        switch element {
        case .plain, .raised, .lowered, .printedPage: break
        case .span(let style): new.hasSpan = line.open(style)
        case .noteLink(let address): new.hasSpan = line.open(.link(.address(address)))
        default: openBlock(element, &new)
        }
        new.start = position
        outer.append(frame)
        frame = new
    }

    func close() {
        guard let parent = outer.popLast() else { return }
        switch frame.element {
        case .plain, .span: break
        case .noteLink: replaceShortText { NoteSigns.bracketed($0) }
        case .raised: replaceShortText { NoteSigns.raised($0) }
        case .lowered: replaceShortText { NoteSigns.lowered($0) }
        case .printedPage(let label): endPrintedPage(label: label)
        default: closeBlock(inside: parent)
        }
        if frame.hasSpan { line.closeSpan() }
        frame = parent
    }

    func add(_ text: String) {
        var text = text
        text.withUTF8 { add(bytes: UnsafeRawBufferPointer($0)) }
    }

    /// - Parameter bytes: UTF-8, in whole characters.
    func add(bytes: UnsafeRawBufferPointer) {
        guard bytes.mayHoldControls else { return add(safe: bytes) }
        var text = String(decoding: bytes, as: UTF8.self).sanitized
        text.withUTF8 { add(safe: UnsafeRawBufferPointer($0)) }
    }

    func addSpace() { if !isInCode { line.addSpace() } }

    func breakLine() {
        if frame.kind == .heading { return line.addSpace() }
        let hasText = endBlock(asVerse: true)
        followsClosely = hasText
        isAfterLineBreak = hasText
    }

    /// A break between scenes.
    func addRule() {
        endParagraph()
        guard let last = part.blocks.last, last.text != Self.rule, last.kind != .heading else { return }
        part.blocks.append(PageText.Block(.paragraph, Self.rule))
    }

    /// - Parameter resource: What the engine's `resource(named:)` knows it by. Nil if the book does not hold it.
    func addPicture(_ resource: String?, caption: String) {
        waitingPictures.append(PageText.Block(.picture, caption.singleLine(atMost: 1000), resource: resource))
        if line.isEmpty { addWaitingPictures() }
    }

    func addAnchor(_ name: String) { part.anchors.append((name, position)) }

    func finish() -> FlowPart {
        while !outer.isEmpty { close() }
        endParagraph()
        if let last = part.blocks.last, last.text == Self.rule, last.kind != .heading { part.blocks.removeLast() }
        return part
    }

    private func add(safe bytes: UnsafeRawBufferPointer) {
        guard isInCode else { return line.add(collapsing: bytes) }
        for (number, text) in bytes.split(separator: 0x0A, omittingEmptySubsequences: false).enumerated() {
            if number > 0 { followsClosely = endBlock() }
            line.add(verbatim: text)
        }
    }

    private func openBlock(_ element: Element, _ new: inout Frame) {
        let wasClose = followsClosely
        let hadText = endBlock()
        switch element {
        case .division: followsClosely = frame.kind == .verse || isInCode ? hadText || wasClose : wasClose && !hadText
        case .paragraph: followsClosely = wasClose && !hadText && !isAfterLineBreak
        case .heading(let level):
            new.kind = .heading
            new.level = level
            followsClosely = false
        case .quotation:
            if frame.kind == .paragraph { new.kind = .quotation }
            new.indent += Self.indentStep
            followsClosely = false
        case .code, .verse:
            if frame.kind != .heading && !isInCode { new.kind = if case .code = element { .code } else { .verse } }
            followsClosely = isInCode && (hadText || wasClose)
        case .list(let first):
            counters.append(first)
            followsClosely = counters.count > 1 && isAfterShortItem
        case .item:
            let number = counters.last ?? nil
            if let number { counters[counters.count - 1] = number &+ 1 }
            marker = number.map { "\($0)." } ?? "•"
            new.indent += marker.map { $0.count + 1 } ?? 0
            if case .list = frame.element, part.blocks.count > frame.start.block { followsClosely = isAfterShortItem }
        case .definition:
            new.indent += Self.indentStep
            followsClosely = part.blocks.last?.indent == frame.indent
        case .row: rows.append([])
        case .cell:
            if !rows.isEmpty { rows[rows.count - 1].append(part.blocks.count) }
            followsClosely = false
        default: followsClosely = false
        }
        isAfterLineBreak = false
    }

    private func closeBlock(inside parent: Frame) {
        let wasBroken = isAfterLineBreak
        let hadText = endBlock()
        let isLineOfMany = parent.kind == .verse || parent.kind == .code
        switch frame.element {
        case .division where isLineOfMany: followsClosely = hadText || followsClosely
        // A paragraph in a poem is a stanza if it has several lines, and else a line.
        case .paragraph where isLineOfMany: followsClosely = hadText && !wasBroken
        case .division where !hadText && !wasBroken: break
        case .list:
            _ = counters.popLast()
            followsClosely = false
        case .item:
            marker = nil
            followsClosely = false
        case .row:
            let isAfterRow = part.blocks[safe: frame.start.block - 1]?.kind == .table
            let table = outer.last { if case .table = $0.element { true } else { false } } ?? parent
            part.joinRow(
                cellsAt: rows.popLast() ?? [], followsClosely: isAfterRow && frame.start.block > table.start.block)
            followsClosely = false
        default: followsClosely = false
        }
        isAfterLineBreak = false
    }

    private var isAfterShortItem: Bool {
        part.blocks.last.map { $0.kind == .listItem && $0.text.utf8.count <= Self.longestCloseItem } ?? false
    }

    private func endParagraph() {
        endBlock()
        followsClosely = false
        isAfterLineBreak = false
    }

    /// Returns whether there was any text.
    @discardableResult
    private func endBlock(asVerse: Bool = false) -> Bool {
        defer { addWaitingPictures() }
        let indent = isInCode ? line.indent : frame.indent
        guard let (text, spans) = line.take() else { return false }
        let isProse = frame.kind == .paragraph || frame.kind == .quotation
        var block = PageText.Block(
            isProse && (asVerse || isAfterLineBreak) ? .verse : frame.kind, text, indent: indent,
            followsClosely: followsClosely, spans: spans)
        if let marker, !isInCode, frame.kind != .heading {
            let width = marker.count + 1
            block.kind = .listItem
            block.indent = max(0, indent - width)
            block.text = marker + "\t" + text
            block.spans = spans.map { $0.moved(by: width) }
        }
        if block.kind == .heading { part.headings.append((frame.level, part.blocks.count)) }
        part.blocks.append(block)
        marker = nil
        followsClosely = false
        return true
    }

    private func addWaitingPictures() {
        guard !waitingPictures.isEmpty else { return }
        part.blocks += waitingPictures
        waitingPictures = []
    }

    /// The text of the open element, if it is a few characters in one block.
    private var shortText: String? {
        let length = line.length - frame.start.offset
        guard frame.start.block == part.blocks.count, (1...16).contains(length), !isInCode else { return nil }
        return line.text(from: frame.start.offset)
    }

    private func replaceShortText(_ replacement: (String) -> String?) {
        if let text = shortText.flatMap(replacement) { line.replace(from: frame.start.offset, with: text) }
    }

    private func endPrintedPage(label: String?) {
        let written = shortText.flatMap(NoteSigns.pageNumber)
        if written != nil { line.replace(from: frame.start.offset, with: "") }
        if let label = written ?? label.flatMap(NoteSigns.pageNumber) { part.printedPages.append((label, frame.start)) }
    }
}

extension PageText.Span {
    func moved(by distance: Int) -> PageText.Span {
        PageText.Span(style, range.lowerBound + distance..<range.upperBound + distance)
    }
}
