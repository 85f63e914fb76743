import Support
import TextTools

/// Takes out of a text what would stop libxml2 although its meaning is plain.
enum MarkupMending {
    private static let longestReference: Int = 32
    private static let ownEntities: [String] = ["amp", "lt", "gt", "quot", "apos"]

    /// Without its XML declaration and DOCTYPE, with HTML's entities as characters, and with a bare `&` escaped.
    static func mended(_ text: String) -> [UInt8] {
        var text = text
        return text.withUTF8 { bytes in
            var result: [UInt8] = []
            result.reserveCapacity(bytes.count + 64)
            var copied = prologueEnd(in: bytes)
            var offset = copied
            while offset < bytes.count {
                let byte = bytes[offset]
                offset += 1
                if byte.equals("<"), offset < bytes.count, bytes[offset].equals("!"),
                    bytes[offset...].starts(with: "![CDATA[".utf8)
                {
                    // As text, it means the same to both parsers.
                    let end = bytes[offset...].firstRange(of: "]]>".utf8) ?? bytes.count..<bytes.count
                    result += UnsafeBufferPointer(rebasing: bytes[copied..<offset - 1])
                    escape(bytes[(offset + 8)..<max(offset + 8, end.lowerBound)], into: &result)
                    offset = end.upperBound
                    copied = offset
                } else if byte.equals("&"), let (text, length) = replacement(for: bytes[offset...]) {
                    result += UnsafeBufferPointer(rebasing: bytes[copied..<offset - 1])
                    escape(text.utf8, into: &result)
                    offset += length
                    copied = offset
                }
            }
            result += UnsafeBufferPointer(rebasing: bytes[copied...])
            return result
        }
    }

    /// What stands for an `&` and so many of the bytes after it. Nil if XML knows the reference.
    private static func replacement(for rest: Slice<UnsafeBufferPointer<UInt8>>) -> (String, Int)? {
        let name = rest.prefix(longestReference).prefix { $0.isASCIILetterOrDigit || $0.equals("#") }
        guard !name.isEmpty, rest.dropFirst(name.count).first?.equals(";") == true else { return ("&", 0) }
        let reference = String(decoding: name, as: UTF8.self)
        if ownEntities.contains(reference) { return nil }
        return Unicode.Scalar(reference: reference).map { (String($0).sanitized, name.count + 1) } ?? ("&", 0)
    }

    private static func escape(_ text: some Sequence<UInt8>, into result: inout [UInt8]) {
        for byte in text {
            if "&<>\"'".utf8.contains(byte) { result += "&#\(byte);".utf8 } else { result.append(byte) }
        }
    }

    /// Where the first element begins, after any space, comments, instructions and DOCTYPE.
    private static func prologueEnd(in bytes: UnsafeBufferPointer<UInt8>) -> Int {
        var rest = bytes[...].drop(while: \.isSpace)
        while rest.starts(with: "<?".utf8) || (rest.starts(with: "<!".utf8) && !rest.starts(with: "<![".utf8)) {
            let isComment = rest.starts(with: "<!--".utf8)
            var inside = rest
            if !isComment, rest.first(where: { $0.equals("[") || $0.equals(">") })?.equals("[") == true {
                inside = rest.drop { !$0.equals("]") }
            }
            guard let end = inside.firstRange(of: (isComment ? "-->" : ">").utf8) else { break }
            rest = rest[end.upperBound...].drop(while: \.isSpace)
        }
        return rest.startIndex
    }
}
