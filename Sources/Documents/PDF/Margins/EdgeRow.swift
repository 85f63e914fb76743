import Support

/// One of the outermost lines at the head or the foot of a page.
struct EdgeRow {
    private static let mostRows: Int = 3
    /// Shares of the page's height. A small page is often printed at the top of a large sheet.
    private static let headBand: Double = 0.17
    private static let footBand: Double = 0.22
    /// In heights. The number of a heading or a footnote stands closer to its text.
    private static let cellGap: Double = 3

    /// Which of the page's fragments it has.
    let members: [Int]
    /// Measured from the page's corner, and as high as its longest fragment.
    let box: Box
    let cells: [String]
    let numbers: [PageNumber]
    /// To the next line inwards, in heights. Lines of a paragraph are about 1.3 apart.
    let step: Double
    /// Its parts stand over those of the next line inwards.
    let isInTable: Bool

    /// Each from the outside in. The only line of a page is in neither.
    static func rows(of fragments: [Fragment], in area: Box, bodyHeight: Double) -> (head: [EdgeRow], foot: [EdgeRow]) {
        let order = fragments.indices.filter { !fragments[$0].standsApart }
            .sorted { fragments[$0].box.middle < fragments[$1].box.middle }
        func rows(_ order: some Sequence<Int>, where isInBand: (Box) -> Bool) -> [EdgeRow] {
            let lines = outerLines(order, of: fragments)
            return zip(lines, lines.dropFirst()).prefix { isInBand($0.0.box) }.map { line, inner in
                EdgeRow(line, inner: inner, of: fragments, area: area, bodyHeight: bodyHeight)
            }
        }
        return (
            rows(order) { $0.top < area.top + area.height * headBand },
            rows(order.reversed()) { $0.bottom > area.bottom - area.height * footBand }
        )
    }

    private typealias Line = (members: [Int], box: Box)

    private static func outerLines(_ order: some Sequence<Int>, of fragments: [Fragment]) -> [Line] {
        var lines: [Line] = []
        for index in order {
            let box = fragments[index].box
            if let last = lines.indices.last, lines[last].box.isLevel(with: box) {
                lines[last].members.append(index)
                if box.width > lines[last].box.width { lines[last].box = box }
            } else if lines.count > mostRows {
                break
            } else {
                lines.append(([index], box))
            }
        }
        return lines
    }

    private init(_ line: Line, inner: Line, of fragments: [Fragment], area: Box, bodyHeight: Double) {
        members = line.members
        box = line.box.measured(from: area)
        step = abs(inner.box.bottom - line.box.bottom) / max(1, min(line.box.height, bodyHeight))
        let parts = line.members.map { fragments[$0] }.sorted { $0.box.left < $1.box.left }
        var cells: [String] = []
        for (position, part) in parts.enumerated() {
            if position > 0 && part.box.left - parts[position - 1].box.right < line.box.height * Self.cellGap {
                cells[cells.count - 1] += " " + part.text
            } else {
                cells.append(part.text)
            }
        }
        self.cells = cells
        let isEntry = TextRow(cells: parts, box: line.box).hasLeader
        numbers = isEntry ? [] : cells.prefix(8).flatMap { PageNumber.all(in: $0, isAlone: cells.count == 1) }
        let aligned = parts.prefix(8).count { part in
            inner.members.contains { index in
                let other = fragments[index].box
                return abs(other.left - part.box.left) < 1
                    || abs(other.left + other.right - part.box.left - part.box.right) < 1
            }
        }
        isInTable = inner.members.count >= 2 && aligned >= 2 && aligned * 3 > min(parts.count, 8) * 2
    }

    /// Whether it stands where `other` does on its own page, in type of the same size.
    func isInPlace(of other: EdgeRow) -> Bool {
        abs(box.bottom - other.box.bottom) < box.height * 0.6 && (0.75...1.33).contains(box.height / other.box.height)
    }
}
