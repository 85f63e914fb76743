import CPoppler

/// In points, from the top left. Always finite, and small enough to become an `Int`.
struct Box {
    var left: Double
    var top: Double
    var right: Double
    var bottom: Double

    var width: Double { right - left }
    var height: Double { bottom - top }
}

/// One character and where it stands.
struct Glyph {
    let value: UInt32
    var box: Box

    var isSpace: Bool { value == 0x20 || value == 0xA0 || value == 0x09 }

    /// Pairs poppler's text with its rectangles, and turns the page so that most of the text runs to the right.
    static func upright(text: UnsafeRawBufferPointer, rectangles: UnsafeBufferPointer<PopplerRectangle>) -> [Glyph] {
        var glyphs: [Glyph] = []
        glyphs.reserveCapacity(rectangles.count)
        var offset = 0
        while offset < text.count {
            var value = UInt32(text[offset])
            offset += 1
            if value >= 0x80 {
                value &= 0x7F >> UInt32((~text[offset - 1]).leadingZeroBitCount)
                while offset < text.count && text[offset] & 0xC0 == 0x80 {
                    value = value << 6 | UInt32(text[offset] & 0x3F)
                    offset += 1
                }
            }
            let rectangle = glyphs.count < rectangles.count ? rectangles[glyphs.count] : rectangles.last
            glyphs.append(Glyph(value: value, box: Box(rectangle ?? PopplerRectangle())))
        }
        for _ in 0..<quarterTurns(of: glyphs) {
            for index in glyphs.indices {
                let box = glyphs[index].box
                glyphs[index].box = Box(left: box.top, top: -box.right, right: box.bottom, bottom: -box.left)
            }
        }
        return glyphs
    }

    /// How far the text is turned clockwise, judged by the steps from letter to letter.
    private static func quarterTurns(of glyphs: [Glyph]) -> Int {
        var votes = SIMD4<Int>()
        for index in glyphs.indices.dropFirst() where glyphs[index].value > 0x20 && glyphs[index - 1].value > 0x20 {
            let across = glyphs[index].box.left - glyphs[index - 1].box.left
            let down = glyphs[index].box.top - glyphs[index - 1].box.top
            let isRightToLeft = (0x590...0x8FF).contains(glyphs[index].value) || glyphs[index].value >= 0xFB1D
            if abs(across) >= abs(down) {
                votes[across >= 0 || isRightToLeft ? 0 : 2] += 1
            } else {
                votes[down > 0 ? 1 : 3] += 1
            }
        }
        return votes.indices.first { votes[$0] == votes.max() } ?? 0
    }
}

extension Box {
    fileprivate init(_ rectangle: PopplerRectangle) {
        func tame(_ value: Double) -> Double { abs(value) < 1e6 ? value : 0 }
        let (x1, y1, x2, y2) = (tame(rectangle.x1), tame(rectangle.y1), tame(rectangle.x2), tame(rectangle.y2))
        self.init(left: min(x1, x2), top: min(y1, y2), right: max(x1, x2), bottom: max(y1, y2))
    }
}
