import Model
import Support
import TextTools

extension ScanLayout {
    /// Only whole words have boxes, so their characters share each one evenly.
    /// - Parameter page: The whole of it, in the measure of the words.
    func printed(on page: Box) -> PrintedText {
        let scale: Double = scale
        var glyphs: [PrintedGlyph] = []
        for (straight, slanting) in zip(lines, slantingLines) {
            let size: Double = straight.fontSize
            let baseline: Double = straight.baseline
            for (word, ink) in zip(straight, slanting.map(\.box)) {
                // As high for `an` as for `light`, and with a little room round the ink.
                let above: Double = size * (0.1 + (word.ascends ? 0 : PlacedWord.ascent - PlacedWord.smallAscent))
                let below: Double = size * (0.05 + (word.descends ? 0 : PlacedWord.descent))
                let scalars: [Unicode.Scalar] = Array(word.text.unicodeScalars)
                let isTurned: Bool = scalars.contains { Glyph.isRightToLeft($0.value) }
                let step: Double = ink.width / Double(scalars.count)
                for (number, scalar) in scalars.enumerated() {
                    let start: Double = step * Double(isTurned ? scalars.count - 1 - number : number)
                    let box = Box(
                        left: (word.box.left + start) * scale, top: (baseline - size * PlacedWord.smallAscent) * scale,
                        right: (word.box.left + start + step) * scale, bottom: baseline * scale)
                    let shown: Box = Box(
                        left: ink.left + start, top: min(ink.top - above, ink.bottom + below - size),
                        right: ink.left + start + step, bottom: ink.bottom + below
                    ).turned(by: quarterTurns)
                    glyphs.append(
                        PrintedGlyph(
                            value: scalar.value, box: box, shown: shown.measured(from: page), quarterTurns: quarterTurns
                        ))
                }
            }
            glyphs.append(PrintedGlyph(value: 0x0A, box: Glyph.lineEnd.box, shown: Glyph.lineEnd.box, quarterTurns: 0))
        }
        return PrintedText(glyphs: glyphs, size: (page.width, page.height))
    }
}
