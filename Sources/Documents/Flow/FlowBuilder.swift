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
    /// What holds inside an element.
    private struct Frame {
        var element: Element = .plain
        var kind: PageText.Block.Kind = .paragraph
        var indent: Int = 0
        var level: Int = 0
        var hasSpan: Bool = false
        var isInParagraph: Bool = false
        /// Where it began.
        var start: FlowPart.Position = FlowPart.Position(block: 0)
    }

    private static let indentStep: Int = 4
    /// Spaces that are not collapsed, between a line of verse and its number.
    private static let numberGap: String = "\u{A0}\u{A0}\u{A0}"

    private let mostBlocks: Int
    private var part: FlowPart = FlowPart()
    private var line: FlowLine = FlowLine()
    private var frame: Frame = Frame()
    private var outer: [Frame] = []
    private var lists: [FlowList] = []
    private var grids: [FlowGrid] = []
    /// Where each cell of each open row begins.
    private var rows: [[Int]] = []
    /// For the next block.
    private var marker: (text: String, indent: Int)?
    private var lead: FlowLead?
    private var followsClosely: Bool = false
    private var isAfterLineBreak: Bool = false
    /// A `line` has just ended, so a break after it adds nothing.
    private var isAfterLine: Bool = false
    /// Where the latest raised text begins and ends.
    private var lastRaised: (block: Int, start: Int, end: Int) = (-1, 0, 0)
    /// Those that stood inside a paragraph come after it.
    private var waitingPictures: [PageText.Block] = []

    init(mostBlocks: Int = FlowTally.mostParagraphs) { self.mostBlocks = mostBlocks }

    var isInCode: Bool { frame.kind == .code }
    var isInHeading: Bool { frame.kind == .heading }
    var isInSuperscript: Bool { if case .raised = frame.element { true } else { false } }

    /// Its book is going to be refused, so no more text is kept.
    private var isPastLimit: Bool { part.blocks.count + waitingPictures.count > mostBlocks + 1 }
    private var position: FlowPart.Position { FlowPart.Position(block: part.blocks.count, offset: line.nextOffset) }

    func open(_ element: Element) {
        var new = frame
        new.element = element
        new.hasSpan = false
        switch element {
        case .plain, .raised, .lowered, .printedPage: break
        case .quoted: if !isInCode { line.openQuotation() }
        case .apart: partWords()
        // An initial may follow a quotation mark.
        case .floating(let isRight): if isRight || line.length > 1 { addSpace() }
        case .line where frame.isInParagraph: endLine()
        case .line: return open(.division)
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
        case .span(.link):
            let isAllRaised = lastRaised == (frame.start.block, frame.start.offset, line.length)
            if isAllRaised { replaceShortText { NoteSigns.bracketed($0) } }
        case .plain, .span: break
        case .quoted: if !isInCode { line.closeQuotation() }
        case .apart: partWords()
        case .floating(let isRight): endFloat(isRight: isRight)
        case .line: endLine()
        case .lead(let kind): endLead(kind, inside: parent)
        case .noteLink: replaceShortText { NoteSigns.bracketed($0) }
        case .raised:
            replaceShortText { NoteSigns.raised($0) }
            lastRaised = (frame.start.block, frame.start.offset, line.length)
        case .lowered: replaceShortText { NoteSigns.lowered($0) }
        case .printedPage(let label, let partsWords): endPrintedPage(label: label, partsWords: partsWords)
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

    /// Where something stood that is not text.
    func partWords() { if !isInCode { line.partWords() } }

    /// Of the cell that was just opened.
    func spanCell(columns: Int, rows: Int) {
        if !grids.isEmpty { grids[grids.count - 1].span(columns: columns, rows: rows) }
    }

    func breakLine() {
        if frame.kind == .heading { return line.addSpace() }
        defer { isAfterLine = false }
        if isAfterLine && line.isEmpty { return }
        let hasText = endBlock(asVerse: true)
        followsClosely = hasText
        isAfterLineBreak = hasText
    }

    /// A break between scenes.
    func addRule() {
        endParagraph()
        guard let last = part.blocks.last, last.text != FlowPart.sceneBreak, last.kind != .heading else { return }
        part.blocks.append(PageText.Block(.paragraph, FlowPart.sceneBreak))
    }

    /// - Parameter resource: What the engine's `resource(named:)` knows it by. Nil if the book does not hold it.
    func addPicture(_ resource: String?, caption: String) {
        guard !isPastLimit else { return }
        waitingPictures.append(PageText.Block(.picture, caption.singleLine(atMost: 1000), resource: resource))
        if line.isEmpty { addWaitingPictures() } else { partWords() }
    }

    func addAnchor(_ name: String) { part.anchors.append((name, position)) }

    func finish() -> FlowPart {
        while !outer.isEmpty { close() }
        endParagraph()
        if let last = part.blocks.last, last.text == FlowPart.sceneBreak, last.kind != .heading {
            part.blocks.removeLast()
        }
        return part
    }

    private func add(safe bytes: UnsafeRawBufferPointer) {
        guard !isPastLimit else { return }
        guard isInCode else { return line.add(collapsing: bytes) }
        for (number, text) in bytes.split(separator: 0x0A, omittingEmptySubsequences: false).enumerated() {
            if number > 0 { followsClosely = endBlock() }
            line.add(verbatim: text)
        }
    }

    private func openBlock(_ element: Element, _ new: inout Frame) {
        let wasClose = followsClosely
        let hadText = endBlock()
        new.isInParagraph = false
        switch element {
        case .division, .paragraph, .definition, .quotation, .verse: break
        default: addLead()
        }
        switch element {
        case .division: followsClosely = frame.kind == .verse || isInCode ? hadText || wasClose : wasClose && !hadText
        case .paragraph, .lead:
            new.isInParagraph = !isInCode
            followsClosely = wasClose && !hadText && !isAfterLineBreak
        case .heading(let level):
            new.isInParagraph = true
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
        case .list(let first, let numbering, let isReversed):
            followsClosely = lists.last?.endsInShortItem(part.blocks) ?? false
            lists.append(FlowList(first: first, numbering: numbering, isReversed: isReversed))
        case .item: beginItem(&new, number: nil, numbering: nil)
        case .ownItem(let number, let numbering): beginItem(&new, number: number, numbering: numbering)
        case .definition:
            new.indent += Self.indentStep
            followsClosely = lead == nil && part.blocks.last?.indent == frame.indent
        case .table:
            grids.append(FlowGrid())
            followsClosely = false
        case .row:
            rows.append([])
            if !grids.isEmpty { grids[grids.count - 1].beginRow() }
        case .cell:
            let skipped = grids.isEmpty ? 0 : grids[grids.count - 1].beginCell()
            if !rows.isEmpty { rows[rows.count - 1] += repeatElement(part.blocks.count, count: skipped + 1) }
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
            addLead()
            lists.popLast()?.finish(in: &part.blocks)
            followsClosely = false
        case .table:
            _ = grids.popLast()
            followsClosely = false
        case .item, .ownItem:
            marker = nil
            followsClosely = false
        case .row:
            addLead()
            let isAfterRow = part.blocks[safe: frame.start.block - 1]?.kind == .table
            let table = outer.last { if case .table = $0.element { true } else { false } } ?? parent
            part.joinRow(
                cellsAt: rows.popLast() ?? [], followsClosely: isAfterRow && frame.start.block > table.start.block)
            followsClosely = false
        default: followsClosely = false
        }
        isAfterLineBreak = false
    }

    private func beginItem(_ new: inout Frame, number: Int?, numbering: Numbering?) {
        let text = lists.isEmpty ? "•" : lists[lists.count - 1].beginItem(number: number, numbering: numbering)
        marker = text.map { ($0, frame.indent) }
        new.indent += text.map { $0.count + 1 } ?? (lists.count > 1 ? 2 : 0)
    }

    private func endLine() {
        guard !line.isEmpty else { return }
        breakLine()
        isAfterLine = true
    }

    private func endLead(_ kind: FlowLead.Kind, inside parent: Frame) {
        if kind == .label { replaceShortText { NoteSigns.bracketed($0) } }
        closeBlock(inside: parent)
        guard lead == nil, part.blocks.count == frame.start.block + 1 else { return }
        lead = part.blocks.last.flatMap { FlowLead($0, as: kind) }
        if lead != nil { part.blocks.removeLast() }
    }

    /// As a block of its own, since nothing came that it could begin.
    private func addLead() {
        guard let block = lead?.block else { return }
        part.blocks.append(block)
        lead = nil
    }

    private func endFloat(isRight: Bool) {
        let text = shortText
        let isNumber = text?.allSatisfy(\.isNumber) == true
        if isRight && isNumber && frame.start.offset > 0 { replaceShortText { Self.numberGap + $0 } }
        let isInitial = !isRight && !isNumber && text.map { $0.count <= 3 } == true
        if !isInitial { partWords() }
    }

    private func endParagraph() {
        endBlock()
        addLead()
        followsClosely = false
        isAfterLineBreak = false
    }

    /// Returns whether there was any text.
    @discardableResult
    private func endBlock(asVerse: Bool = false) -> Bool {
        defer { addWaitingPictures() }
        let indent = isInCode ? line.indent : frame.indent
        let beganWithSpace = line.beganWithSpace
        guard let (text, spans) = line.take() else { return false }
        let isProse = frame.kind == .paragraph || frame.kind == .quotation
        var block = PageText.Block(
            isProse && (asVerse || isAfterLineBreak) ? .verse : frame.kind, text, indent: indent,
            followsClosely: followsClosely, spans: spans)
        if let marker, !isInCode, frame.kind != .heading {
            block.kind = .listItem
            block.indent = marker.indent
            block.text = marker.text + "\t" + text
            block.spans = spans.map { $0.moved(by: marker.text.count + 1) }
        }
        if let joined = lead?.joined(to: block, afterSpace: beganWithSpace) {
            block = joined
            lead = nil
        }
        addLead()
        if !lists.isEmpty { lists[lists.count - 1].note(block: part.blocks.count) }
        if block.kind == .heading { part.headings.append((frame.level, part.blocks.count)) }
        part.blocks.append(block)
        marker = nil
        followsClosely = false
        isAfterLine = false
        return true
    }

    private func addWaitingPictures() {
        guard !waitingPictures.isEmpty else { return }
        addLead()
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

    private func endPrintedPage(label: String?, partsWords: Bool) {
        let written = shortText.flatMap(NoteSigns.pageNumber)
        if written != nil { line.replace(from: frame.start.offset, with: "") }
        if partsWords && (written != nil || line.length > frame.start.offset) { partWords() }
        if let label = written ?? label.flatMap(NoteSigns.pageNumber) { part.printedPages.append((label, frame.start)) }
    }
}
