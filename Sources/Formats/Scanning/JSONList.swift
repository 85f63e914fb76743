import Support
import TextTools

/// What the readers of a JSON array of entries share.
enum JSONList {
    /// The text for the parser, once it is known to be within the limits.
    static func prepared(_ text: Bytes, from source: Source) throws(Failure) -> Bytes {
        try JSONExtent.check(text, entryDepth: 1, in: source)
        return try normalised(text, from: source)
    }

    /// The line on which each entry begins.
    static func lines(of entries: [JSON], in text: Bytes) -> [Int] {
        // The parser knows the lines of objects only.
        let scanned: [Int] = entries.allSatisfy { $0.line != nil } ? [] : JSONTopLevel(text).elementLines
        return entries.indices.map { entries[$0].line ?? scanned[safe: $0] ?? 1 }
    }

    /// With LF for a lone CR, so that lines are counted, and with control characters escaped, so that one in a
    /// title does not cost the whole list.
    private static func normalised(_ bytes: Bytes, from source: Source) throws(Failure) -> Bytes {
        guard bytes.contains(where: { $0 < 0x20 && !$0.equals("\n") && !$0.equals("\t") }) else { return bytes }
        var result: [UInt8] = []
        let escapes = (0..<0x20).map { Array((#"\u00"# + String(hex: [$0])).utf8) }
        let size = bytes.count + 5 * bytes.count { $0 < 0x20 && !$0.isSpace }
        try SizeLimit.list.check(size, reading: source.name)
        result.reserveCapacity(size)
        for (index, byte) in zip(bytes.indices, bytes) {
            if byte.equals("\r") {
                if bytes[safe: index + 1]?.equals("\n") != true { result.append(UInt8(ascii: "\n")) }
            } else if byte < 0x20 && !byte.isSpace {
                result += escapes[Int(byte)]
            } else {
                result.append(byte)
            }
        }
        return result[...]
    }
}

extension JSON {
    /// Also of a number that was written as text.
    var looseInt: Int? { int ?? string.flatMap { Int($0) } }
}
