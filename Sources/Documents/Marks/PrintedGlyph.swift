import Support
import TextTools

/// A character of a fixed page, both where the layout saw it and where it is drawn.
struct PrintedGlyph {
    let value: UInt32
    /// In the measure of the page's fragments, which are upright.
    let box: Box
    /// On the page as it is drawn, from its top left.
    let shown: Box
    /// How far its line is turned clockwise there.
    let quarterTurns: Int

    var isRightToLeft: Bool { Glyph.isRightToLeft(value) }
    /// Across its line.
    var thickness: Double { quarterTurns.isMultiple(of: 2) ? shown.height : shown.width }
}

/// All that a page prints.
struct PrintedText {
    /// In the order of their source, with a line feed after each line.
    var glyphs: [PrintedGlyph]
    /// In the measure of `PrintedGlyph.shown`.
    let size: (width: Double, height: Double)
}

extension PrintedText {
    /// The same, for a page that is drawn so far clockwise.
    func turned(by quarterTurns: Int) -> PrintedText {
        let turned: [PrintedGlyph] = glyphs.map {
            PrintedGlyph(
                value: $0.value, box: $0.box, shown: $0.shown.turned(by: quarterTurns, onPageOf: size),
                quarterTurns: ($0.quarterTurns + quarterTurns) % 4)
        }
        return PrintedText(glyphs: turned, size: quarterTurns.isMultiple(of: 2) ? size : (size.height, size.width))
    }
}

extension [PrintedGlyph] {
    /// Of one line that runs from the left: their positions in the order in which they are read.
    func readingOrder(isRightToLeft: Bool) -> [Int] {
        var order: [Int] = [Int](indices)
        guard contains(where: \.isRightToLeft) else { return order }
        let isTurned: Bool = isRightToLeft || count(where: \.isRightToLeft) > count(where: \.isLeftToRight)
        if isTurned { order.reverse() }
        // What runs against its line is turned again, with the signs inside it.
        for run in order.split(whereSeparator: { isTurned ? self[$0].isRightToLeft : self[$0].isLeftToRight }) {
            let against: [Int] = run.indices.filter {
                isTurned ? self[run[$0]].isLeftToRight : self[run[$0]].isRightToLeft
            }
            if let first = against.first, let last = against.last { order[first...last].reverse() }
        }
        return order
    }
}

extension PrintedGlyph {
    fileprivate var isLeftToRight: Bool {
        guard !isRightToLeft, let properties = Unicode.Scalar(value)?.properties else { return false }
        return properties.isAlphabetic || properties.numericType != nil
    }
}
