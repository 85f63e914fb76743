import Model
import Support
import TextTools

/// A file as UTF-8. One that is UTF-8 already is not copied, since it may be very large.
struct DecodedFile {
    /// Converting takes up to nine times the file's size in memory.
    private static let conversionLimit: SizeLimit = SizeLimit(megabytes: 64, subject: "text that is not valid UTF-8")

    /// The encoding is told from whole lines, so an enormous one would take seconds only to be refused afterwards.
    private static let convertedLineLimit: SizeLimit = SizeLimit(
        megabytes: 8, subject: "one line that is not valid UTF-8")

    let text: Bytes
    private(set) var notices: [String] = []
    private(set) var problems: [Problem] = []

    init(_ bytes: [UInt8], encoding: String?, from source: Source) throws(Failure) {
        if let encoding { try TextDecoding.check(encoding: encoding) }
        let isMarked: Bool = bytes.starts(with: [0xEF, 0xBB, 0xBF])
        if isMarked ? Self.isValidUTF8(bytes[...]) : Self.isPlainUTF8(bytes[...], encoding: encoding) {
            text = bytes.dropFirst(isMarked ? 3 : 0)
        } else {
            try Self.conversionLimit.check(bytes.count, reading: source.name)
            try Self.convertedLineLimit.check(Self.longestLine(of: bytes), reading: source.name)
            let decoded: DecodedText = try TextDecoding.read(bytes, encoding: encoding, name: source.name)
            text = Array(decoded.text.utf8)[...]
            notices = decoded.doubts.map(source.notice)
            problems =
                decoded.damage.map { [Problem(source: source.name, line: decoded.damaged.first, message: $0)] } ?? []
        }
        let controls: LineNumbers = Self.linesWithControls(in: text)
        if controls.count > 0 { notices.append(source.notice("left out the control characters in \(controls).")) }
    }

    /// Those that could act on a terminal, which no item keeps.
    private static func linesWithControls(in text: Bytes) -> LineNumbers {
        text.withUnsafeBufferPointer { bytes in
            var lines = LineNumbers()
            var number: Int = 1
            var recent: UInt32 = 0
            for byte in bytes {
                recent = (recent & 0xFFFF) << 8 | UInt32(byte)
                if byte >= 0x20 && byte < 0x7F { continue }
                if byte == 0x0D || (byte == 0x0A && recent & 0xFFFF != 0x0D0A) { number += 1 }
                let pair: UInt32 = recent & 0xFFFF
                let isC1: Bool = pair &- 0xC280 < 0x20 && pair != 0xC285
                let isOverride: Bool = recent &- 0xE280AA < 5 || recent &- 0xE281A6 < 4
                if (byte < 0x80 && !byte.isSpace) || isC1 || isOverride { lines.add(number) }
            }
            return lines
        }
    }

    private static func longestLine(of bytes: [UInt8]) -> Int {
        var longest: Int = 0
        var length: Int = 0
        for byte in bytes {
            length = byte == 0x0A || byte == 0x0D ? 0 : length + 1
            longest = Swift.max(longest, length)
        }
        return longest
    }

    private static func isPlainUTF8(_ bytes: Bytes, encoding: String?) -> Bool {
        var rest = bytes
        // UTF-16, ISO-2022-JP and binary data can be valid UTF-8 too, and are known by their start.
        guard ["utf-8", "utf8"].contains(encoding?.lowercased() ?? "utf-8"), let start = rest.takePiece(),
            let text = try? TextDecoding.decode(Array(start), encoding: encoding, name: ""),
            text.utf8.elementsEqual(start)
        else { return false }
        return isValidUTF8(rest)
    }

    private static func isValidUTF8(_ bytes: Bytes) -> Bool {
        var rest = bytes
        while let piece = rest.takePiece() {
            if String(validating: piece, as: UTF8.self) == nil { return false }
        }
        return true
    }
}
