import CICU
import Support

/// Unicode's bidirectional algorithm, in two steps: levels for a whole paragraph, and then an order for each line.
package enum Direction {
    /// By most of its letters, since a paragraph may well begin with a word of another script.
    package static func isRightToLeft(_ text: some Sequence<Character>) -> Bool {
        text.reduce(0) { $0 + $1.leaning } > 0
    }

    /// One for each character. At an odd level, text runs from right to left.
    package static func levels(of text: [Character], isRightToLeft: Bool) -> [UInt8] {
        let base: UInt8 = isRightToLeft ? 1 : 0
        let flat = [UInt8](repeating: base, count: text.count)
        guard isRightToLeft || text.contains(where: { $0.leaning > 0 }), let order = shelf_ubidi_open() else {
            return flat
        }
        defer { shelf_ubidi_close(order) }
        return text.flatMap(\.utf16).withUnsafeBufferPointer { units in
            var status = U_ZERO_ERROR
            shelf_ubidi_setPara(order, units.baseAddress, Int32(clamping: units.count), base, nil, &status)
            if status.isFailure { return flat }
            var start = 0
            return text.map { character in
                defer { start += character.utf16.count }
                return shelf_ubidi_getLevelAt(order, Int32(clamping: start))
            }
        }
    }

    /// The positions of a line's characters, as they stand from left to right.
    package static func visualOrder(of levels: [UInt8]) -> [Int] {
        guard levels.contains(where: { $0 > 0 }) else { return Array(levels.indices) }
        var order = levels.indices.map { Int32(clamping: $0) }
        shelf_ubidi_reorderVisual(levels, Int32(clamping: levels.count), &order)
        return order.map(Int.init)
    }
}

extension Character {
    /// As it is drawn at a level: from right to left, `(` is `)`.
    package func drawn(atLevel level: UInt8) -> Character {
        guard level % 2 == 1, unicodeScalars.count == 1, let scalar = unicodeScalars.first else { return self }
        return Unicode.Scalar(UInt32(clamping: shelf_u_charMirror(UChar32(scalar.value)))).map(Character.init) ?? self
    }

    /// 1 for a letter that runs from right to left, -1 for any other letter, and 0 for the rest.
    fileprivate var leaning: Int {
        guard let scalar = unicodeScalars.first else { return 0 }
        if scalar.isASCII { return UInt8(truncatingIfNeeded: scalar.value).isLetter ? -1 : 0 }
        switch UInt32(clamping: shelf_u_getIntPropertyValue(UChar32(scalar.value), UCHAR_BIDI_CLASS)) {
        case U_LEFT_TO_RIGHT.rawValue: return -1
        case U_RIGHT_TO_LEFT.rawValue, U_RIGHT_TO_LEFT_ARABIC.rawValue: return 1
        default: return 0
        }
    }
}

extension String {
    /// One line as it stands from left to right, for a terminal that does not reorder text.
    package var inVisualOrder: String {
        if isASCII { return self }
        let text = Array(self)
        let levels = Direction.levels(of: text, isRightToLeft: Direction.isRightToLeft(text))
        return String(Direction.visualOrder(of: levels).map { text[$0].drawn(atLevel: levels[$0]) })
    }
}
