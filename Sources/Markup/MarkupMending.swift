import Support
import TextTools

/// Takes out of a text what would stop libxml2 although its meaning is plain.
enum MarkupMending {
    private static let longestReference: Int = 32

    /// Without its XML declaration and DOCTYPE, with entities as characters, and with a bare `&` escaped.
    static func mended(_ text: String) -> [UInt8] {
        var text = text
        return text.withUTF8 { bytes in
            var result: [UInt8] = []
            result.reserveCapacity(bytes.count + 64)
            var copied = prologueEnd(in: bytes)
            var entities = Entities(declaredIn: UnsafeBufferPointer(rebasing: bytes[..<copied]))
            var offset = copied
            // Looking again for an end that is missing would take quadratic time.
            var commentsEnd = true
            var sectionsEnd = true
            while offset < bytes.count {
                let byte = bytes[offset]
                offset += 1
                if byte.equals("<"), offset < bytes.count, bytes[offset].equals("!") {
                    if commentsEnd && bytes[offset...].starts(with: "!--".utf8) {
                        let end = bytes.offset(of: "-->", from: offset)
                        commentsEnd = end != nil
                        offset = end ?? offset
                    } else if bytes[offset...].starts(with: "![CDATA[".utf8) {
                        result += UnsafeBufferPointer(rebasing: bytes[copied..<offset - 1])
                        offset += "![CDATA[".utf8.count
                        if sectionsEnd, let end = bytes.offset(of: "]]>", from: offset) {
                            // As text, it means the same to both parsers.
                            for byte in bytes[offset..<end] { result.append(escaping: byte) }
                            offset = end + "]]>".utf8.count
                        } else {
                            sectionsEnd = false
                        }
                        copied = offset
                    }
                } else if byte.equals("&") {
                    if copied < offset - 1 { result += UnsafeBufferPointer(rebasing: bytes[copied..<offset - 1]) }
                    if offset < bytes.count, bytes[offset].isInReference,
                        let (text, length) = replacement(for: bytes[offset...], among: &entities)
                    {
                        for byte in text.utf8 { result.append(escaping: byte) }
                        offset += length
                    } else {
                        result.append(escaping: byte)
                    }
                    copied = offset
                }
            }
            result += UnsafeBufferPointer(rebasing: bytes[copied...])
            return result
        }
    }

    /// What stands for an `&` and so many of the bytes after it. Nil if they are no reference.
    private static func replacement(for rest: Slice<UnsafeBufferPointer<UInt8>>, among entities: inout Entities)
        -> (String, Int)?
    {
        let name = rest.prefix(longestReference).prefix(while: \.isInReference)
        let next = rest.dropFirst(name.count).first
        let reference = String(decoding: name, as: UTF8.self)
        guard next?.equals(";") == true else {
            // As in a browser, numbers and the names of Latin-1 need no semicolon. `&copy=1` is part of an address.
            guard next?.equals("=") != true, let scalar = Unicode.Scalar(reference: reference),
                scalar.value <= 0xFF || reference.hasPrefix("#")
            else { return nil }
            return (String(scalar).sanitized, name.count)
        }
        switch reference {
        case "amp": return ("&", 4)
        case "lt": return ("<", 3)
        case "gt": return (">", 3)
        case "quot": return ("\"", 5)
        default:
            let text = Unicode.Scalar(reference: reference).map { String($0) } ?? entities.text(of: reference)
            return text.map { ($0.sanitized, name.count + 1) }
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
            let closing: StaticString = isComment ? "-->" : ">"
            guard let end = bytes.offset(of: closing, from: inside.startIndex) else { break }
            rest = bytes[(end + closing.utf8CodeUnitCount)...].drop(while: \.isSpace)
        }
        return rest.startIndex
    }
}
