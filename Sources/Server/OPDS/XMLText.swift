/// Well-formed XML, whatever is interpolated: a string is always text, and only the literal is markup.
///
///     xml += "<title>\(book.title)</title>"
struct XMLText: ExpressibleByStringInterpolation, StringInterpolationProtocol {
    private(set) var bytes: [UInt8] = []

    init(stringLiteral markup: StaticString) { appendLiteral(markup) }
    init(stringInterpolation: XMLText) { self = stringInterpolation }

    init(literalCapacity: Int, interpolationCount: Int) {
        bytes.reserveCapacity(literalCapacity + 48 * interpolationCount)
    }

    static func += (left: inout XMLText, right: XMLText) { left.bytes += right.bytes }

    mutating func appendLiteral(_ markup: StaticString) { markup.withUTF8Buffer { bytes += $0 } }

    /// It may stand in an element or an attribute. What XML cannot hold becomes U+FFFD.
    mutating func appendInterpolation(_ text: String) {
        var text: String = text
        let isPlain: Bool = text.withUTF8 { utf8 in
            // U+FFFE and U+FFFF begin with EF.
            for byte in utf8 where byte < 0x20 || byte == 0x22 || byte == 0x26 || byte | 2 == 0x3E || byte == 0xEF {
                return false
            }
            bytes += utf8
            return true
        }
        guard !isPlain else { return }
        for scalar in text.unicodeScalars {
            switch scalar {
            case "<": appendLiteral("&lt;")
            case ">": appendLiteral("&gt;")
            case "&": appendLiteral("&amp;")
            case "\"": appendLiteral("&quot;")
            case "\n", "\t", " "..."\u{FFFD}", "\u{10000}"...: bytes += scalar.utf8
            default: bytes += "\u{FFFD}".utf8
            }
        }
    }
}
