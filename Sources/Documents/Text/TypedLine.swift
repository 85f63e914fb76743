import Support
import TextTools

/// One line of a plain text.
struct TypedLine {
    private static let countLimit: CountLimit = CountLimit(3_000_000, "lines")
    private static let tabWidth: Int = 8

    /// Sanitized UTF-8, with spaces for tabs and none at either end.
    let bytes: ArraySlice<UInt8>
    let indent: Int
    /// The column at which it ends.
    let width: Int

    static func lines(of text: String, in source: DocumentSource) throws(Failure) -> [TypedLine] {
        let bytes = Array(text.sanitized.utf8)
        try countLimit.check(bytes.count { $0 == 0x0A }, reading: source.path.description)
        return bytes.split(separator: 0x0A, omittingEmptySubsequences: false).map(TypedLine.init)
    }

    private init(_ written: ArraySlice<UInt8>) {
        var rest = written.contains(0x09) ? Self.withoutTabs(written) : written
        var indent = 0
        while let first = rest.first, first == 0x20 || first >= 0xC2 {
            // Besides the space: the no-break space, and the wide one that indents Chinese and Japanese.
            let size =
                first == 0x20
                ? 1 : rest.starts(with: [0xC2, 0xA0]) ? 2 : rest.starts(with: [0xE3, 0x80, 0x80]) ? 3 : 0
            if size == 0 { break }
            rest = rest.dropFirst(size)
            indent += size == 3 ? 2 : 1
        }
        while rest.last == 0x20 { rest = rest.dropLast() }
        bytes = rest
        self.indent = indent
        width = indent + Self.columns(of: rest)
    }

    var isBlank: Bool { bytes.isEmpty }
    var firstWordWidth: Int { beginsWide ? 2 : Self.columns(of: bytes.prefix { $0 != 0x20 }) }
    /// Chinese and Japanese are broken anywhere, and have no space there.
    var beginsWide: Bool { bytes.first.map(Self.isUnspaced) ?? false }
    var endsWide: Bool { bytes.last { $0 & 0xC0 != 0x80 }.map(Self.isUnspaced) ?? false }

    /// Whether its first letter is a capital. Quotation marks and the like may come before that.
    var beginsWithCapital: Bool {
        if let first = bytes.first, first.isLetter { return first != first.lowercased }
        return bytes.prefix(12).string.first(where: \.isLetter)?.isUppercase ?? false
    }

    var endsSentence: Bool { bytes.suffix(4).string.last.map(".!?:\"”»…。！？」؟।".contains) ?? false }

    /// `- `, `* `, `• `, `1. ` or `1) `.
    var beginsItem: Bool {
        let sign = bytes.prefix(5).prefix { $0 != 0x20 }
        guard sign.count < min(5, bytes.count), let last = sign.last else { return false }
        return ["-", "*", "+", "•"].contains(sign.string)
            || (sign.count > 1 && sign.dropLast().allSatisfy(\.isDigit) && (last.equals(".") || last.equals(")")))
    }

    /// Such as `* * *` or `-----`.
    var isRule: Bool {
        bytes.allSatisfy { " *-=_~#".utf8.contains($0) } && bytes.count { $0 != 0x20 } >= 3
    }

    var hasColumns: Bool {
        var spaces = 0
        return bytes.contains { byte in
            spaces = byte == 0x20 ? spaces + 1 : 0
            return spaces == 3
        }
    }

    var looksLikeCode: Bool {
        var previous: UInt8 = 0x20
        return bytes.contains { byte in
            defer { previous = byte }
            return "{}=<>|\\$#/@".utf8.contains(byte) || (byte.equals("(") && previous.isASCIILetterOrDigit)
        }
    }

    /// By the first byte of a character.
    private static func isUnspaced(_ byte: UInt8) -> Bool { (0xE3...0xE9).contains(byte) || byte == 0xEF }

    /// Near enough to compare lines with each other.
    private static func columns(of bytes: ArraySlice<UInt8>) -> Int {
        bytes.reduce(0) { $0 + ($1 & 0xC0 == 0x80 ? 0 : $1 >= 0xE3 ? 2 : 1) }
    }

    private static func withoutTabs(_ bytes: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
        var result: ArraySlice<UInt8> = []
        var column = 0
        for byte in bytes {
            let count = byte == 0x09 ? tabWidth - column % tabWidth : 1
            result += repeatElement(byte == 0x09 ? 0x20 : byte, count: count)
            if byte & 0xC0 != 0x80 { column += count }
        }
        return result
    }
}
