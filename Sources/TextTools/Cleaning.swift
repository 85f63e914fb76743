import Support

extension StringProtocol {
    package var trimmed: String { drop(while: \.isWhitespace).trimmingEnd }

    package var trimmingEnd: String {
        String(self[..<(lastIndex { !$0.isWhitespace }.map(index(after:)) ?? startIndex)])
    }
}

extension String {
    /// Most texts have nothing to trim, which their outer bytes show sooner than their characters do.
    package var trimmed: String {
        func isVisible(_ byte: UInt8?) -> Bool { (0x21...0x7E).contains(byte ?? 0) }
        return isVisible(utf8.first) && isVisible(utf8.last) ? self : self[...].trimmed
    }

    /// Safe to print: without escape sequences, control characters and direction overrides. Tabs stay, and every
    /// kind of line end becomes a line feed.
    package var sanitized: String {
        var text = self
        guard text.withUTF8({ UnsafeRawBufferPointer($0).mayHoldControls }) else { return self }
        var result = ""
        var rest = unicodeScalars[...]
        while let scalar = rest.popFirst() {
            switch scalar.value {
            case 0x09, 0x0A: result.unicodeScalars.append(scalar)
            case 0x0D: if rest.first != "\n" { result += "\n" }
            case 0x0B, 0x0C, 0x85, 0x2028, 0x2029: result += "\n"
            case 0x1B: rest.dropEscapeSequence()
            case 0x9B: rest.dropControlSequence()
            case 0x9D: rest.dropControlString()
            case 0..<0x20, 0x7F...0x9F, 0x202A...0x202E, 0x2066...0x2069, 0xFEFF: break
            default: result.unicodeScalars.append(scalar.escapedByte == nil ? scalar : "\u{FFFD}")
            }
        }
        return result
    }

    /// As a title or a name is stored: sanitized, on one line, trimmed, and with single spaces.
    package var singleLine: String {
        var previous: UInt8 = 0x20
        let isUntidy = hasByte { byte in
            defer { previous = byte }
            return byte == 0x20 ? previous == 0x20 : byte &- 0x21 >= 0x5E
        }
        if !isUntidy && previous != 0x20 { return self }
        return sanitized.unicodeScalars.split(whereSeparator: \.properties.isWhitespace).map(String.init)
            .joined(separator: " ").composed
    }

    /// As lyrics are stored: sanitized, with no space at the end of a line and no blank lines around the whole.
    package var tidyLines: String {
        var text = sanitized.composed
        // Text copied from a web page is often spaced with these, and could then not be wrapped.
        if text.hasByte(where: { $0 == 0xC2 }) {
            text.unicodeScalars = .init(text.unicodeScalars.map { $0 == "\u{A0}" ? " " : $0 })
        }
        var previous: UInt8 = 0x0A
        let hasLooseEnds = text.hasByte { byte in
            defer { previous = byte }
            return byte == 0x0A && (previous == 0x20 || previous == 0x09)
        }
        guard hasLooseEnds || text.first?.isWhitespace == true || text.last?.isWhitespace == true else { return text }
        return text.lines.map(\.trimmingEnd).drop(while: \.isEmpty).joined(separator: "\n").trimmingEnd
    }

    /// Split at LF, CRLF and CR, keeping empty lines. A final line end starts no further line.
    package var lines: [Substring] {
        var lines: [Substring] = []
        var rest = utf8[...]
        while let end = rest.firstIndex(where: { $0 == 0x0A || $0 == 0x0D }) {
            lines.append(Substring(rest[..<end]))
            rest = rest[end...].dropFirst(rest[end...].starts(with: "\r\n".utf8) ? 2 : 1)
        }
        return rest.isEmpty ? lines : lines + [Substring(rest)]
    }
}

extension UnsafeRawBufferPointer {
    /// False if `sanitized` would leave this UTF-8 as it is.
    package var mayHoldControls: Bool {
        var start: Int = 0
        while start + 8 <= count {
            let bytes: UInt64 = loadUnaligned(fromByteOffset: start, as: UInt64.self)
            if Self.mayBeginControl(bytes) && mayHoldControls(in: start..<start + 8) { return true }
            start += 8
        }
        return mayHoldControls(in: start..<count)
    }

    /// Whether any of eight bytes is one that is looked for below.
    private static func mayBeginControl(_ bytes: UInt64) -> Bool {
        let ones: UInt64 = 0x0101_0101_0101_0101
        // Only a byte that is too small gains its top bit by the subtraction.
        func anyBelow(_ limit: UInt64, in bytes: UInt64) -> UInt64 { (bytes &- ones &* limit) & ~bytes }
        func anyEqual(_ byte: UInt64) -> UInt64 { anyBelow(1, in: bytes ^ (ones &* byte)) }
        let tops: UInt64 = ones &* 0x80
        if (anyBelow(0x20, in: bytes) | anyEqual(0x7F)) & tops != 0 { return true }
        guard bytes & tops != 0 else { return false }
        let leads: UInt64 = anyEqual(0xC2) | anyEqual(0xE2) | anyEqual(0xEF) | anyEqual(0xF4)
        return leads & tops != 0
    }

    private func mayHoldControls(in range: Range<Int>) -> Bool {
        for offset in range {
            let byte = self[offset]
            if byte &- 0x20 < 0x5F { continue }
            let second = offset + 1 < count ? self[offset + 1] : 0
            let third = offset + 2 < count ? self[offset + 2] : 0
            switch byte {
            case 0x09, 0x0A: continue
            case 0..<0x20, 0x7F, 0xF4: return true
            case 0xC2 where second < 0xA0: return true
            case 0xE2 where second == 0x80 && (0xA8...0xAE).contains(third): return true
            case 0xE2 where second == 0x81 && (0xA6...0xA9).contains(third): return true
            case 0xEF where second == 0xBB: return true
            default: continue
            }
        }
        return false
    }
}

/// The shapes of ECMA-48. Each is called just after its introducer.
extension Substring.UnicodeScalarView {
    /// An unfinished control string must not swallow the text after it.
    private static let longestControlString: Int = 2048

    fileprivate mutating func dropEscapeSequence() {
        switch first {
        case "[":
            self = dropFirst()
            dropControlSequence()
        case "]", "P", "X", "^", "_":
            self = dropFirst()
            dropControlString()
        default:
            self = drop { (0x21...0x2F).contains($0.value) }
            if let first, (0x30...0x7E).contains(first.value) { self = dropFirst() }
        }
    }

    fileprivate mutating func dropControlSequence() {
        self = drop { (0x21...0x3F).contains($0.value) }
        if let first, (0x40...0x7E).contains(first.value) { self = dropFirst() }
    }

    fileprivate mutating func dropControlString() {
        let stops: [Unicode.Scalar] = ["\u{07}", "\u{1B}", "\u{9C}", "\u{9D}", "\n"]
        if let end = prefix(Self.longestControlString).firstIndex(where: stops.contains), self[end] != "\n" {
            self = self[end...]
        }
    }
}
