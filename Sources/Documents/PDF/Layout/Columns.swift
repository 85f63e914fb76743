/// Puts a page's fragments in reading order: what is above a pair of columns, the left, the right, what is below.
///
/// Poppler's own order jumps between columns and takes tables apart, so only positions are used.
enum Columns {
    private static let deepestSplit: Int = 8
    private static let fewestLines: Int = 4

    /// Regions to be read one after the other, each sorted from the top.
    static func regions(of fragments: [Fragment]) -> [[Fragment]] {
        let upright = fragments.filter { !$0.standsApart }.sorted { $0.box.middle < $1.box.middle }
        return split(upright, depth: 0) + fragments.filter(\.standsApart).map { [$0] }
    }

    private static func split(_ fragments: [Fragment], depth: Int) -> [[Fragment]] {
        if fragments.isEmpty { return [] }
        guard depth < deepestSplit, let (edge, range) = bestGutter(in: fragments) else { return [fragments] }
        let parts: [[Fragment]] = [
            Array(fragments[..<range.lowerBound]), fragments[range].filter { $0.box.left < edge },
            fragments[range].filter { $0.box.left >= edge }, Array(fragments[range.upperBound...]),
        ]
        return parts.flatMap { split($0, depth: depth + 1) }
    }

    /// The left edge of a right-hand column, and the fragments that lie on either side of it.
    private static func bestGutter(in fragments: [Fragment]) -> (edge: Double, range: Range<Int>)? {
        let boxes = fragments.map(\.box)
        let (left, right) = boxes.sides
        var starts: [Int: Int] = [:]
        for box in boxes where box.left > left + (right - left) * 0.2 && box.left < right - (right - left) * 0.15 {
            starts[Int(box.left.rounded(.down)), default: 0] += 1
        }
        var best: (edge: Double, range: Range<Int>)?
        for edge in starts.filter({ $0.value >= 2 }).keys.sorted().map({ Double($0) - 1 }) {
            for run in boxes.indices.split(whereSeparator: { boxes[$0].left < edge && boxes[$0].right > edge - 3 }) {
                let range = withoutMargins(run, of: boxes)
                guard range.count > max(best?.range.count ?? 0, fewestLines) else { continue }
                if areColumns(fragments[range], edge: edge, width: right - left) { best = (edge, range) }
            }
        }
        return best
    }

    /// Leaves out a running head or foot, and lines that belong to one which crosses the gutter.
    private static func withoutMargins(_ run: Range<Int>, of boxes: [Box]) -> Range<Int> {
        var kept = run
        func sharesLine(_ first: Int, _ second: Int) -> Bool {
            boxes.indices.contains(first) && boxes.indices.contains(second) && boxes[first].isLevel(with: boxes[second])
        }
        while !kept.isEmpty && sharesLine(run.lowerBound - 1, kept.lowerBound) { kept = kept.dropFirst() }
        while !kept.isEmpty && sharesLine(run.upperBound, kept.upperBound - 1) { kept = kept.dropLast() }
        if kept.startIndex == 0, let second = kept.first(where: { !sharesLine(0, $0) }),
            boxes[second].top - boxes[0].bottom > boxes[0].height * 1.2
        {
            kept = second..<kept.upperBound
        }
        if kept.endIndex == boxes.count, let foot = kept.last, let above = kept.last(where: { !sharesLine(foot, $0) }),
            boxes[foot].top - boxes[above].bottom > boxes[foot].height * (boxes[foot].isPageNumberSized ? 0.7 : 1.5)
        {
            kept = kept.lowerBound..<above + 1
        }
        return kept
    }

    /// Tells columns of text from columns of a table, which are narrower, uneven, or have further gaps in them.
    private static func areColumns(_ fragments: ArraySlice<Fragment>, edge: Double, width: Double) -> Bool {
        let first = fragments.filter { $0.box.left < edge }
        let second = fragments.filter { $0.box.left >= edge }
        guard first.count >= fewestLines, second.count >= 2 else { return false }
        let firstSpan = first.map(\.box).sides
        let secondSpan = second.map(\.box).sides
        let firstWidth = firstSpan.right - firstSpan.left
        let secondWidth = secondSpan.right - secondSpan.left
        func filledLines(_ side: [Fragment], width: Double) -> Int {
            side.count { line in
                // A ragged line fills less of its column, but has more words than a cell.
                let isRagged = line.box.width > width * 0.7 && line.text.utf8.count { $0 == 0x20 } >= 3
                return line.pitch == nil && line.glyphCount >= 18
                    && (isRagged || (line.box.width > width * 0.8 && line.glyphCount >= 20))
            }
        }
        let holdsOneOrTwo =
            (0.75...1.33).contains(secondWidth / firstWidth) || (1.9...2.3).contains(secondWidth / firstWidth)
        if holdsOneOrTwo && edge - firstSpan.right < width * 0.12 {
            let filled = filledLines(first, width: firstWidth)
            if filled >= fewestLines && filled * 2 >= first.count && filledLines(second, width: firstWidth) >= 2 {
                return true
            }
        }
        // An index or a reference card has short lines, but is tall and divides the page evenly.
        let share = (edge - firstSpan.left) / width
        let isEven = (0.48...0.62).contains(share) || ((0.32...0.38).contains(share) && secondWidth > width * 0.55)
        guard isEven, first.count >= 25, second.count >= 12 else { return false }
        return beginsUnevenly(second, beside: first) || (first.isIndex && second.isIndex)
    }

    /// In a table, lines on the right keep one distance from those on the left, which is zero but for their fonts.
    private static func beginsUnevenly(_ second: [Fragment], beside first: [Fragment]) -> Bool {
        let (fewer, more) = first.count < second.count ? (first, second) : (second, first)
        let baselines = Set(more.map { Int(($0.box.bottom * 8).rounded()) })
        let mostInStep = (-24...24).map { offset in
            fewer.count { baselines.contains(Int(($0.box.bottom * 8).rounded()) + offset) }
        }
        return mostInStep.allSatisfy { $0 * 3 < fewer.count }
    }
}

extension [Fragment] {
    /// Most lines end in a page number after a comma or a leader.
    var isIndex: Bool {
        let entries = count { fragment in
            fragment.text.unicodeScalars.last?.isDigit == true
                && fragment.text.unicodeScalars.contains { $0 == "," || $0 == "…" }
        }
        return entries >= 8 && entries * 2 > count
    }
}

extension Box {
    fileprivate var isPageNumberSized: Bool { width < height * 2 }
}
