import Support
import TextTools

/// What stands on one line of a region, from left to right.
struct TextRow {
    /// Never empty. A line of prose has one.
    var cells: [Fragment]
    /// As high as its longest fragment, and as wide as all of them.
    var box: Box

    var pitch: Double? { cells.allSatisfy { $0.pitch != nil } ? cells.first?.pitch : nil }
    var letterHeight: Double { cells.max { $0.glyphCount < $1.glyphCount }?.letterHeight ?? box.height }
    var glyphCount: Int { cells.reduce(0) { $0 + $1.glyphCount } }
    var text: String { cells.map(\.text).joined(separator: " ") }

    /// A line of a table of contents or an index: a leader and then a page number.
    var hasLeader: Bool {
        guard let last = cells.last?.text.unicodeScalars.last, last.isDigit || "ivx".unicodeScalars.contains(last)
        else { return false }
        return cells.contains { $0.text.unicodeScalars.contains("…") }
    }

    /// - Parameter fragments: Sorted from the top.
    static func rows(of fragments: [Fragment]) -> [TextRow] {
        var rows: [TextRow] = []
        for fragment in fragments {
            guard let last = rows.indices.last, rows[last].box.isLevel(with: fragment.box) else {
                rows.append(TextRow(cells: [fragment], box: fragment.box))
                continue
            }
            if fragment.box.width > rows[last].box.width { rows[last].box = fragment.box }
            rows[last].cells.append(fragment)
        }
        for index in rows.indices where rows[index].cells.count > 1 {
            rows[index].cells.sort { $0.box.left < $1.box.left }
            let sides = rows[index].cells.map(\.box).sides
            rows[index].box.left = sides.left
            rows[index].box.right = sides.right
        }
        return rows.indices.map { index in
            let nearby = max(0, index - 2)..<min(rows.count, index + 3)
            return rows[index].closingGaps { rows[nearby].reduce(into: []) { $0 += $1.cells.map(\.box) } }
        }
    }

    /// Joins fragments that only a stretched space divides. A gap is real if it is wide, or if text nearby lines up
    /// with its far side.
    private func closingGaps(nearby: () -> [Box]) -> TextRow {
        guard cells.count > 1, pitch == nil else { return self }
        let neighbours = nearby()
        let isEntry = hasLeader
        let hasWideGap = zip(cells, cells.dropFirst()).contains { $1.box.left - $0.box.right > box.height * 2 }
        var closed: [Fragment] = []
        for cell in cells {
            guard let last = closed.indices.last else {
                closed = [cell]
                continue
            }
            let gap = (cell.box.left - closed[last].box.right) / box.height
            let isAligned =
                neighbours.count { abs($0.left - cell.box.left) < 0.3 } > 1
                || neighbours.count { abs($0.left + $0.right - cell.box.left - cell.box.right) < 0.3 } > 1
            let differsInSize = cell.box.height < closed[last].box.height * 0.6 && cell.glyphCount > 5
            if !isEntry
                && (gap > 2 || (gap > 0.5 && differsInSize) || (gap > 1.1 && hasWideGap) || (gap > 0.5 && isAligned))
            {
                closed.append(cell)
            } else {
                closed[last].append(cell, gap: gap)
            }
        }
        return TextRow(cells: closed, box: box)
    }
}

extension Fragment {
    fileprivate mutating func append(_ other: Fragment, gap: Double) {
        let isUnspaced = gap > -0.2 && gap < 1 && text.joinsWithoutSpace(to: other.text)
        if !(other.text == .leader && text.hasSuffix(.leader)) { text += (isUnspaced ? "" : " ") + other.text }
        box.right = max(box.right, other.box.right)
        glyphCount += other.glyphCount
        if other.pitch == nil { pitch = nil }
    }
}
