import CPoppler

/// One character and where it stands.
struct Glyph {
    static let space: Glyph = Glyph(value: 0x20, box: Box(left: 0, top: 0, right: 0, bottom: 0))
    static let lineEnd: Glyph = Glyph(value: 0x0A, box: space.box)
    /// From 0 to 9.
    static let raisedDigits: [UInt32] = "⁰¹²³⁴⁵⁶⁷⁸⁹".unicodeScalars.map(\.value)
    /// The letters of those from U+FB00 on.
    static let latinLigatures: [String] = ["ff", "fi", "fl", "ffi", "ffl", "st", "st"]

    var value: UInt32
    var box: Box

    var isSpace: Bool { value == 0x20 || value == 0xA0 || value == 0x09 }
    var isDigit: Bool { value &- 0x30 < 10 }
    var isMark: Bool { value &- 0x300 < 0x70 }
    var isKana: Bool { value &- 0x3041 < 0xBF }
    /// Chinese, Japanese or Korean.
    var isWide: Bool {
        value >= 0x2E80 && (value < 0xD7B0 || value &- 0xFE10 < 0x40 || value &- 0xFF01 < 0x60 || value >= 0x20000)
    }
    var isCased: Bool {
        value < 0x80 ? (value | 0x20) &- 0x61 < 26 : Unicode.Scalar(value)?.properties.isCased == true
    }
    var isRightToLeft: Bool { Self.isRightToLeft(value) }

    /// Hebrew, Arabic and their neighbours, without the Arabic digits.
    static func isRightToLeft(_ value: UInt32) -> Bool {
        switch value {
        case ..<0x590, 0x660...0x669, 0x6F0...0x6F9: false
        case 0x590...0x8FF, 0xFB1D...0xFDFF, 0xFE70...0xFEFC: true
        default: false
        }
    }
}

extension [Glyph] {
    /// Pairs poppler's text with its rectangles, in the order in which they stand on each line.
    init(text: UnsafeRawBufferPointer, rectangles: UnsafeBufferPointer<PopplerRectangle>) {
        self = []
        reserveCapacity(rectangles.count)
        var runStarts: [Int] = []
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
            // Poppler turns runs of right-to-left text round and marks them, but leaves their rectangles as they were.
            if value == 0x202A || value == 0x202B {
                runStarts.append(count)
            } else if value == 0x202C {
                self[(runStarts.popLast() ?? count)...].reverse()
            } else {
                append(Glyph(value: value, box: Box(left: 0, top: 0, right: 0, bottom: 0)))
            }
        }
        for index in indices {
            self[index].box = Box(index < rectangles.count ? rectangles[index] : rectangles.last ?? PopplerRectangle())
        }
    }

    /// How far most of the text is turned clockwise, judged by the steps from letter to letter.
    var quarterTurns: Int {
        var votes = SIMD4<Int>()
        for index in indices.dropFirst() where self[index].value > 0x20 && self[index - 1].value > 0x20 {
            let across = self[index].box.left - self[index - 1].box.left
            let down = self[index].box.top - self[index - 1].box.top
            if abs(across) >= abs(down) {
                votes[across >= 0 || self[index].isRightToLeft ? 0 : 2] += 1
            } else {
                votes[down > 0 ? 1 : 3] += 1
            }
        }
        return votes.indices.first { votes[$0] == votes.max() } ?? 0
    }

    mutating func turnUpright() {
        let turns = quarterTurns
        for index in indices { self[index].box = self[index].box.turnedBack(by: turns) }
    }
}

extension Box {
    init(_ rectangle: PopplerRectangle) {
        func tame(_ value: Double) -> Double { abs(value) < 1e6 ? value : 0 }
        let x1 = tame(rectangle.x1)
        let y1 = tame(rectangle.y1)
        let x2 = tame(rectangle.x2)
        let y2 = tame(rectangle.y2)
        self.init(left: min(x1, x2), top: min(y1, y2), right: max(x1, x2), bottom: max(y1, y2))
    }
}
