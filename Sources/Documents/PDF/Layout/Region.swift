import Model
import Support
import TextTools

/// The rows of one column, and what their positions say about how they belong together.
struct Region {
    let rows: [TextRow]
    let left: Double
    let isIndex: Bool
    private let right: Double
    private let bodyHeight: Double
    /// The usual distance between the lines of a paragraph, in heights.
    private let leading: Double

    init(_ fragments: [Fragment], bodyHeight: Double) {
        rows = TextRow.rows(of: fragments)
        self.bodyHeight = bodyHeight
        isIndex = fragments.isIndex
        left = rows.map(\.box).sides.left
        let ends = rows.filter { $0.pitch == nil }.map(\.box.right).sorted(by: >)
        right = ends[safe: ends.count / Margin.linesPerOverhang] ?? 0
        leading = Self.leading(of: rows, right: right)
    }

    /// Measured under full lines only, since those are seldom the last of a paragraph.
    private static func leading(of rows: [TextRow], right: Double) -> Double {
        func measure(under isLong: (TextRow) -> Bool) -> [Double] {
            zip(rows, rows.dropFirst())
                .filter { upper, _ in isLong(upper) && upper.box.right > right - upper.box.height * Leading.mostRoomLeft
                }
                .map { ($1.box.bottom - $0.box.bottom) / $0.box.height }.filter { $0 > Leading.shortestStep }.sorted()
        }
        // A full line of ideographs has fewer characters.
        let steps =
            measure { $0.glyphCount >= Leading.fewestGlyphs }.nonEmpty
            ?? measure { row in
                row.cells.count == 1 && row.glyphCount * 2 >= Leading.fewestGlyphs
                    && row.text.unicodeScalars.allSatisfy(\.isWrittenWithoutSpaces)
            }
        let lowerTercile = steps[safe: steps.count / 3] ?? Leading.usual
        return lowerTercile.clamped(to: steps.count >= Leading.manySteps ? Leading.possible : Leading.likely)
    }

    /// Whether row `index` lies no further below the one before it than lines of a paragraph do.
    func isClose(_ index: Int, allowance: Double = Leading.allowance) -> Bool {
        guard let upper = rows[safe: index - 1], let lower = rows[safe: index] else { return false }
        return lower.box.bottom - upper.box.bottom <= max(upper.box.height, lower.box.height) * leading * allowance
    }

    func isHeading(_ row: TextRow) -> Bool {
        row.letterHeight > bodyHeight * (row.pitch == nil ? Heading.scale : Heading.fixedPitchScale)
            && row.cells.count <= Heading.mostCells && row.glyphCount <= Heading.mostGlyphs && !row.hasLeader
            && row.cells.contains {
                $0.text.unicodeScalars.count(where: \.properties.isAlphabetic) >= Heading.fewestLetters
            }
    }

    /// A heading in the size of the text, as in a manual page: a word or two at the margin, over an indented line.
    func isSideHeading(_ index: Int) -> Bool {
        guard let row = rows[safe: index], let next = rows[safe: index + 1], row.cells.count == 1, row.pitch == nil,
            row.glyphCount <= SideHeading.mostGlyphs, !isIndex, !row.hasLeader, !isClose(index),
            isClose(index + 1, allowance: SideHeading.allowanceBelow)
        else { return false }
        let scalars = row.text.unicodeScalars
        return row.box.left < left + Margin.leftTolerancePoints
            && SideHeading.textIndents.contains((next.box.left - left) / row.box.height)
            && scalars.first?.properties.isUppercase == true && scalars.count >= SideHeading.fewestCharacters
            && scalars.allSatisfy { $0.properties.isAlphabetic || " ()".unicodeScalars.contains($0) }
    }

    /// Whether row `index` goes on with the text of the last cell in the row before it.
    func continuesText(_ index: Int, isSecondLine: Bool) -> Bool {
        guard isClose(index), let upper = rows[safe: index - 1], let above = upper.cells.last,
            let lower = rows[safe: index], lower.cells.count == 1, let below = lower.cells.first, !upper.hasLeader,
            [lower.box.height / upper.box.height, lower.letterHeight / upper.letterHeight]
                .contains(where: Paragraph.sizeRatios.contains),
            !ListMarker.beginsWithBullet(below.text)
        else { return false }
        let height = upper.box.height
        if isIndex {
            return above.text.unicodeScalars.last?.isDigit == false
                && below.box.left > left + height * Paragraph.indexRunoverIndent
        }
        let shift = (below.box.left - above.box.left) / height
        let isBroken = LineJoiner.isBroken(above.text, before: below.text)
        let endsSentence = above.text.unicodeScalars.last.map(".:!?。".unicodeScalars.contains) == true
        if isBroken { return true }
        if abs(shift) > Paragraph.unnoticedShift {
            let isItem = ListMarker.split(above.text) != nil
            let hangs =
                shift > 0 && shift < Paragraph.deepestHang && (isItem || !endsSentence)
                && (below.pitch == nil || isItem)
            let followsIndent = (-Paragraph.deepestFirstIndent..<0).contains(shift)
            guard isSecondLine && (hangs || followsIndent) else { return false }
            if shift < 0 && (upper.cells.count > 1 || ListMarker.split(below.text) != nil) { return false }
        }
        if endsSentence && ListMarker.split(below.text) != nil { return false }
        if right - above.box.right < below.firstWordWidth + height && isLong(above, height: height) { return true }
        // A quotation or an abstract has a margin of its own.
        guard above.glyphCount >= Quotation.fewestGlyphs, below.pitch == nil, above.pitch == nil else { return false }
        let isJustified = [index - 2, index].contains {
            abs((rows[safe: $0]?.box.right ?? 0) - above.box.right) < Margin.rightTolerancePoints
        }
        let goesOn = !endsSentence && (below.text.beginsInLowerCase || above.text.joinsWithoutSpace(to: below.text))
        return isJustified
            || (goesOn && below.box.right < above.box.right + below.firstWordWidth + height * Quotation.raggedness)
    }

    /// Long enough to have been wrapped. In a narrow column even a full line is short.
    private func isLong(_ line: Fragment, height: Double) -> Bool {
        let long = height * Paragraph.longLine
        let width = right - left
        return line.box.width > (width > long ? min(width * Paragraph.longShareOfColumn, long) : long)
    }
}
