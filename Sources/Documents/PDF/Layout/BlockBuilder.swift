import Model
import Support
import TextTools

/// Reads a region from the top, and takes the rows of one heading, paragraph, listing or table at a time.
struct BlockBuilder {
    private static let deepestIndent: Int = 8

    private let region: Region
    private let joiner: LineJoiner
    private let isMirrored: Bool
    private let keepsPlaces: Bool
    private var blocks: [PageText.Block] = []
    /// As in `PageBlocks`.
    private(set) var places: [[Box]] = []
    private var next: Int = 0
    /// Where the text begins after a term, and where the first line of a paragraph does.
    private var descriptionEdges: [Double] = []
    private var firstLineEdges: [Double] = []
    private var wasSingleLine: Bool = false

    init(_ region: Region, joiner: LineJoiner, isMirrored: Bool, keepsPlaces: Bool) {
        self.region = region
        self.isMirrored = isMirrored
        self.keepsPlaces = keepsPlaces
        self.joiner = joiner
        for (index, row) in rows.enumerated() where region.continuesText(index + 1, isSecondLine: true) {
            guard let last = row.cells.last, last.pitch == nil else { continue }
            if row.cells.count == 2 && last.glyphCount >= 30 { descriptionEdges.append(last.box.left) }
            if row.cells.count == 1 && rows[index + 1].box.left < row.box.left - 3 {
                firstLineEdges.append(row.box.left)
            }
        }
    }

    private var rows: [TextRow] { region.rows }

    mutating func build() -> [PageText.Block] {
        while let row = rows[safe: next] {
            let start = next
            if region.isHeading(row) || region.isSideHeading(next) {
                takeHeading(row)
            } else if let pitch = row.pitch, !beginsProse(next), !region.isIndex {
                takeCode(pitch: pitch)
            } else if row.cells.count == 1 || isItem(row) {
                takeParagraph(row)
            } else {
                takeTable(row)
            }
            if keepsPlaces && places.count < blocks.count {
                places.append(rows[start..<next].flatMap(\.cells).map(\.box))
            }
        }
        return blocks
    }

    /// A bullet, number or term, with text beside it.
    private func isItem(_ row: TextRow) -> Bool {
        guard row.cells.count == 2, let term = row.cells.first, let text = row.cells.last else { return false }
        return ListMarker.isMarker(term.text.unicodeScalars)
            || (text.pitch == nil && descriptionEdges.contains { abs($0 - text.box.left) < 1 })
    }

    private func beginsProse(_ index: Int) -> Bool {
        guard let upper = rows[safe: index], let lower = rows[safe: index + 1] else { return false }
        return lower.pitch == nil && abs(upper.box.left - lower.box.left) < 1 && upper.cells.count == 1
            && region.continuesText(index + 1, isSecondLine: true)
    }

    private func indent(of box: Box) -> Int {
        min(Int(((box.left - region.left) / max(box.height, 6) / 2 + 0.6).rounded(.down)) * 2, Self.deepestIndent)
    }

    private mutating func takeHeading(_ first: TextRow) {
        var text = first.text
        next += 1
        while let row = rows[safe: next], region.isHeading(row), region.isClose(next),
            abs(row.box.height - first.box.height) < 0.3, row.text.unicodeScalars.first?.isDigit == false
        {
            joiner.append(row.text, to: &text)
            next += 1
        }
        blocks.append(PageText.Block(.heading, text))
        wasSingleLine = false
    }

    private mutating func takeParagraph(_ first: TextRow) {
        let start = next
        var marker = first.cells.count > 1 ? first.cells.first?.text : nil
        var text = first.cells.last?.text ?? ""
        if marker == nil, !first.hasLeader, let item = ListMarker.split(text) {
            marker = item.marker
            text = item.rest
        }
        next += 1
        while region.continuesText(next, isSecondLine: next == start + 1) {
            joiner.append(rows[next].text, to: &text)
            next += 1
        }
        text = text.closingEllipses
        let isSingleLine = next == start + 1
        var box = first.box
        if marker == nil && !isSingleLine { box.left = min(box.left, rows[start + 1].box.left) }
        let isFirstLine = marker == nil && isSingleLine && firstLineEdges.contains { abs($0 - box.left) < 1 }
        // Short lines, as in a poem or an index, stay together, and so does a term with the text under it.
        let isUnderTerm = wasSingleLine && start > 0 && box.left > rows[start - 1].box.left + box.height
        let isInList = marker != nil && blocks.last?.kind == .listItem
        let staysClose =
            (wasSingleLine && (isSingleLine || marker != nil)) || isUnderTerm || isInList || first.hasLeader
        let isTight = region.isIndex || (isInList && wasSingleLine && isSingleLine && first.cells.count == 1)
        blocks.append(
            PageText.Block(
                marker == nil ? .paragraph : .listItem, marker.map { $0 + "\t" + text } ?? text,
                indent: isFirstLine ? 0 : indent(of: box),
                followsClosely: isTight ? region.isClose(start, allowance: 1.5) : staysClose && region.isClose(start)))
        wasSingleLine = isSingleLine
    }

    private mutating func takeCode(pitch: Double) {
        let start = next
        repeat { next += 1 } while rows[safe: next]?.pitch != nil && region.isClose(next, allowance: 2.5)
        // Code runs from the left on any page.
        let listing = rows[start..<next].map { row in
            isMirrored ? TextRow(cells: row.cells.reversed().map(\.mirrored), box: row.box.mirrored) : row
        }
        addVerbatim(Verbatim.code(listing, pitch: pitch), from: start, allowance: 1.3)
    }

    private mutating func takeTable(_ first: TextRow) {
        let start = next
        repeat { next += 1 } while continuesTable(from: start)
        if next > start + 1 {
            if let grid = TableGrid(Array(rows[start..<next])) { return addRows(of: grid, from: start) }
            return addVerbatim(Verbatim.table(Array(rows[start..<next]), joiner: joiner), from: start, allowance: 1.7)
        }
        // Alone, it is a formula or a line of a form, and has nothing to line up with.
        blocks.append(
            PageText.Block(
                .paragraph, first.cells.map(\.text).joined(separator: "   "), indent: indent(of: first.box),
                followsClosely: wasSingleLine && region.isClose(start)))
        wasSingleLine = true
    }

    private func continuesTable(from start: Int) -> Bool {
        guard let row = rows[safe: next], !region.isHeading(row), region.isClose(next, allowance: 2) else {
            return false
        }
        if row.cells.count > 1 { return !isItem(row) || next > start + 1 }
        // A line with one cell belongs to the table if it keeps within one column of it.
        guard region.isClose(next, allowance: 1.3), !row.hasLeader,
            let above = rows[start..<next].last(where: { $0.cells.count > 1 })
        else { return false }
        let secondColumn = above.cells[1].box.left
        return row.box.right < secondColumn || row.box.left > above.cells[0].box.right
    }

    private mutating func addRows(of grid: TableGrid, from start: Int) {
        var box = rows[start].box
        box.left = rows[start..<next].map(\.box).sides.left
        for (position, row) in grid.rows.enumerated() {
            var block = grid.block(of: row, joiner: joiner)
            block.indent = min(indent(of: box), 4)
            block.followsClosely = position > 0
            blocks.append(block)
            if keepsPlaces { places.append(row.joined().map(\.box)) }
        }
        wasSingleLine = true
    }

    private mutating func addVerbatim(_ lines: [String], from start: Int, allowance: Double) {
        var box = rows[start].box
        box.left = rows[start..<next].map(\.box).sides.left
        for (index, line) in zip(start..., lines) where !line.isEmpty {
            let text = line.unicodeScalars.drop { $0 == " " }
            blocks.append(
                PageText.Block(
                    .code, String(text), indent: min(indent(of: box), 4) + line.utf8.prefix { $0 == 0x20 }.count,
                    followsClosely: index > start && region.isClose(index, allowance: allowance)))
            if keepsPlaces { places.append(rows[index].cells.map(\.box)) }
        }
        wasSingleLine = true
    }
}
