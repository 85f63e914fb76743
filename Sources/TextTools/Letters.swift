/// A text's folded letters and digits with nothing between them, so that it is the same however it was spaced,
/// hyphenated or punctuated.
package struct Letters: Sendable {
    /// What stood before a letter.
    package enum Gap: UInt8, Comparable, Sendable {
        case none, space, punctuation, paragraph

        package static func < (left: Gap, right: Gap) -> Bool { left.rawValue < right.rawValue }
    }

    /// UTF-8.
    package private(set) var bytes: [UInt8] = []
    /// For each byte.
    package private(set) var gaps: [Gap] = []
    /// For each byte, the number of the scalar that it came from.
    package private(set) var offsets: [Int32] = []

    package init() {}

    package init(_ text: String) { append(text, at: 0) }

    package var count: Int { bytes.count }

    /// The text's end counts as that of a paragraph.
    package func gap(before index: Int) -> Gap { index >= 0 && index < gaps.count ? gaps[index] : .paragraph }

    /// Adds a paragraph whose first scalar has this number, and returns the number after its last.
    @discardableResult
    package mutating func append(_ paragraph: String, at start: Int) -> Int {
        var gap: Gap = .paragraph
        var offset: Int = start
        for scalar in paragraph.unicodeScalars {
            defer { offset += 1 }
            if scalar.isASCII {
                let byte = UInt8(truncatingIfNeeded: scalar.value)
                guard byte.isASCIILetterOrDigit else {
                    gap = max(gap, byte == 0x0A ? .paragraph : byte <= 0x20 ? .space : .punctuation)
                    continue
                }
                append(byte.lowercased, after: &gap, at: offset)
                continue
            }
            for part in Folding.fold(scalar) {
                guard part.role != .separator else {
                    gap = max(gap, part.scalar.properties.isWhitespace ? .space : .punctuation)
                    continue
                }
                if part.role == .standalone { gap = max(gap, .space) }
                UTF8.encode(part.scalar) { append($0, after: &gap, at: offset) }
                if part.role == .standalone { gap = .space }
            }
        }
        return offset
    }

    private mutating func append(_ byte: UInt8, after gap: inout Gap, at offset: Int) {
        bytes.append(byte)
        gaps.append(gap)
        offsets.append(Int32(clamping: offset))
        gap = .none
    }
}
