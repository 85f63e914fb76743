import Support
import TextTools

extension Bytes {
    /// Converting takes up to nine times the file's size in memory.
    private static let conversionLimit: SizeLimit = SizeLimit(megabytes: 64, subject: "text that is not valid UTF-8")

    /// The encoding is told from whole lines, so an enormous one would take seconds only to be refused afterwards.
    private static let convertedLineLimit: SizeLimit = SizeLimit(
        megabytes: 8, subject: "one line that is not valid UTF-8")

    /// A file as UTF-8. One that is UTF-8 already is not copied, since it may be very large.
    init(decoding bytes: [UInt8], encoding: String?, name: String) throws(Failure) {
        if let encoding { try TextDecoding.check(encoding: encoding) }
        if bytes.starts(with: [0xEF, 0xBB, 0xBF]) {
            self = bytes.dropFirst(3)
        } else if Self.isPlainUTF8(bytes[...], encoding: encoding) {
            self = bytes[...]
        } else {
            try Self.conversionLimit.check(bytes.count, reading: name)
            try Self.convertedLineLimit.check(Self.longestLine(of: bytes), reading: name)
            self = Array(try TextDecoding.decode(bytes, encoding: encoding, name: name).utf8)[...]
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
        while let piece = rest.takePiece() {
            if String(validating: piece, as: UTF8.self) == nil { return false }
        }
        return true
    }
}
