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
        let rows = TextRow.rows(of: fragments)
        self.rows = rows
        self.bodyHeight = bodyHeight
        isIndex = fragments.isIndex
        left = rows.map(\.box).sides.left
        // A few lines may stick out into the margin.
        let ends = rows.filter { $0.pitch == nil }.map(\.box.right).sorted(by: >)
        let right = ends[safe: ends.count / 10] ?? 0
        self.right = right
        let steps = zip(rows, rows.dropFirst())
            .filter { upper, _ in upper.glyphCount >= 25 && upper.box.right > right - upper.box.height * 5 }
            .map { ($1.box.bottom - $0.box.bottom) / $0.box.height }.filter { $0 > 0.9 }.sorted()
        leading = (steps[safe: steps.count / 3] ?? 1.4).clamped(to: 1.1...(steps.count >= 8 ? 2.8 : 1.7))
    }

    /// Whether row `index` lies no further below the one before it than lines of a paragraph do.
    func isClose(_ index: Int, allowance: Double = 1.17) -> Bool {
        guard let upper = rows[safe: index - 1], let lower = rows[safe: index] else { return false }
        return lower.box.bottom - upper.box.bottom <= max(upper.box.height, lower.box.height) * leading * allowance
    }

    func isHeading(_ row: TextRow) -> Bool {
        row.letterHeight > bodyHeight * (row.pitch == nil ? 1.17 : 1.4) && row.cells.count <= 2 && row.glyphCount < 100
            && !row.hasLeader
            && row.cells.contains { $0.text.unicodeScalars.count(where: \.properties.isAlphabetic) >= 2 }
    }

    /// A heading in the size of the text, as in a manual page: a word or two at the margin, over an indented line.
    func isSideHeading(_ index: Int) -> Bool {
        guard let row = rows[safe: index], let next = rows[safe: index + 1], row.cells.count == 1, row.pitch == nil,
            row.glyphCount <= 24, !isIndex, !row.hasLeader, !isClose(index), isClose(index + 1, allowance: 2)
        else { return false }
        let scalars = row.text.unicodeScalars
        return row.box.left < left + 1 && (1.5...5).contains((next.box.left - left) / row.box.height)
            && scalars.first?.properties.isUppercase == true && scalars.count > 2
            && scalars.allSatisfy { $0.properties.isAlphabetic || " ()".unicodeScalars.contains($0) }
    }

    /// Whether row `index` goes on with the text of the last cell in the row before it.
    func continuesText(_ index: Int, isSecondLine: Bool) -> Bool {
        guard isClose(index), let upper = rows[safe: index - 1], let above = upper.cells.last,
            let lower = rows[safe: index], lower.cells.count == 1, let below = lower.cells.first, !upper.hasLeader,
            [lower.box.height / upper.box.height, lower.letterHeight / upper.letterHeight].contains(where: {
                (0.8...1.25).contains($0)
            }), !ListMarker.beginsWithBullet(below.text)
        else { return false }
        let shift = (below.box.left - above.box.left) / upper.box.height
        let isBroken = LineJoiner.isBroken(above.text, before: below.text)
        let endsSentence = above.text.unicodeScalars.last.map(".:!?。".unicodeScalars.contains) == true
        if isIndex {
            return above.text.unicodeScalars.last?.isDigit == false && below.box.left > left + upper.box.height * 2.5
        }
        if abs(shift) > 0.6 {
            let isItem = ListMarker.split(above.text) != nil
            let hangs = shift > 0 && shift < 12 && (isItem || !endsSentence) && (below.pitch == nil || isItem)
            guard isBroken || (isSecondLine && (hangs || (-5..<0).contains(shift))) else { return false }
            if shift < 0 && (upper.cells.count > 1 || ListMarker.split(below.text) != nil) && !isBroken { return false }
        }
        if isBroken { return true }
        if endsSentence && ListMarker.split(below.text) != nil { return false }
        let roomLeft = right - above.box.right
        // In a narrow column even a full line is short.
        let shortestFullLine = min((right - left) * 0.55, upper.box.height * 9)
        let isFull = above.box.width > (right - left > upper.box.height * 9 ? shortestFullLine : upper.box.height * 9)
        if roomLeft < below.firstWordWidth + upper.box.height && isFull { return true }
        // A quotation or an abstract has a margin of its own.
        guard above.glyphCount >= 30, below.pitch == nil, above.pitch == nil else { return false }
        let isJustified = [index - 2, index].contains { abs((rows[safe: $0]?.box.right ?? 0) - above.box.right) < 0.3 }
        let goesOn = !endsSentence && (below.text.beginsInLowerCase || above.text.joinsWithoutSpace(to: below.text))
        return isJustified
            || (goesOn && below.box.right < above.box.right + below.firstWordWidth + upper.box.height * 3)
    }
}
