import CICU
import Support

extension Unicode.Scalar {
    /// The columns that it takes on a terminal.
    package var displayWidth: Int {
        if value < 0x300 { return value < 0x20 || (0x7F..<0xA0).contains(value) || value == 0xAD ? 0 : 1 }
        if isTypographicSign { return 1 }
        if (0x1160...0x11FF).contains(value) { return 0 }
        switch properties.generalCategory {
        case .nonspacingMark, .enclosingMark, .format: return 0
        default:
            let width = UInt32(shelf_u_getIntPropertyValue(UChar32(value), UCHAR_EAST_ASIAN_WIDTH))
            return width == U_EA_WIDE.rawValue || width == U_EA_FULLWIDTH.rawValue ? 2 : 1
        }
    }

    /// Dashes, quotation marks, the ellipsis and the like, which ordinary text is full of.
    fileprivate var isTypographicSign: Bool { (0x2010...0x2027).contains(value) || (0x2030...0x203A).contains(value) }
}

extension Character {
    /// Emoji that are joined into one picture take the room of one.
    package var displayWidth: Int {
        let width = unicodeScalars.reduce(0) { $0 + $1.displayWidth }
        return width > 2 && unicodeScalars.first?.properties.isEmoji == true ? 2 : width
    }
}

extension String {
    package var displayWidth: Int {
        guard hasByte(where: { $0 &- 0x20 >= 0x5F }) else { return utf8.count }
        var width: Int = 0
        // Finding where characters end is slow, and needed only if some may be joined.
        for scalar in unicodeScalars {
            guard scalar.value < 0x300 || scalar.isTypographicSign else { return reduce(0) { $0 + $1.displayWidth } }
            width += scalar.displayWidth
        }
        return width
    }

    /// The longest start that fits in `width` columns.
    package func prefix(width: Int) -> Substring {
        var used = 0
        return prefix { character in
            used += character.displayWidth
            return used <= width
        }
    }

    /// Cut to `width` columns, ending in `…` if anything was cut.
    package func truncated(to width: Int) -> String {
        if displayWidth <= width { return self }
        return width < 1 ? "" : prefix(width: width - 1).trimmingEnd + "…"
    }

    package func padded(to width: Int) -> String { self + .spaces(width - displayWidth) }

    package static func spaces(_ count: Int) -> String {
        String(unsafeUninitializedCapacity: Swift.max(0, count)) { buffer in
            buffer.initialize(repeating: 0x20)
            return Swift.max(0, count)
        }
    }

    /// One line broken into lines of at most `width` columns: at spaces, between characters of scripts that have no
    /// spaces, and inside a word only if it is wider than a line.
    package func wrapped(to width: Int) -> [String] { wrappedParts(to: width).map(String.init) }

    /// As `wrapped`, for callers that need to know where in the original each line lies.
    package func wrappedParts(to width: Int) -> [Substring] {
        var lines: [Substring] = []
        var rest = self[...]
        repeat {
            let end = rest.lineEnd(width: width)
            let line = rest[..<end]
            lines.append(line[..<(line.lastIndex { $0 != " " }.map(line.index(after:)) ?? line.startIndex)])
            rest = rest[end...].drop { $0 == " " }
        } while !rest.isEmpty
        return lines
    }
}

extension Substring {
    private static let neverFirstOnALine: Set<Character> = Set("、。，．！？：；）」』】〉》ー,.!?:;)")

    fileprivate func lineEnd(width: Int) -> Index {
        var used = 0
        var lastBreak: Index?
        var previous: Character = " "
        for index in indices {
            let character = self[index]
            let columns = character.displayWidth
            if previous != " " {
                let isWideBreak = columns == 2 || previous.unicodeScalars.first?.isWrittenWithoutSpaces == true
                if character == " " || (isWideBreak && !Self.neverFirstOnALine.contains(character)) {
                    lastBreak = index
                }
            }
            used += columns
            if used > width && index > startIndex { return lastBreak ?? index }
            previous = character
        }
        return endIndex
    }
}
