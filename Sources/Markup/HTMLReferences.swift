import CXML
import TextTools

extension String {
    /// With `&amp;`, `&#39;` and the like replaced, once only. What is no known entity stays as it is.
    ///
    /// It is for titles and tags, which are escaped but are not HTML: a parser would take their `<` for a tag.
    package var decodingHTMLEntities: String {
        guard utf8.contains(UInt8(ascii: "&")) else { return self }
        var result: String = ""
        var rest: Substring.UnicodeScalarView = unicodeScalars[...]
        while let scalar = rest.popFirst() {
            if scalar == "&", let end = rest.prefix(Unicode.Scalar.longestReference + 1).firstIndex(of: ";"),
                let decoded = Unicode.Scalar(reference: String(rest[..<end]))
            {
                result.unicodeScalars.append(decoded)
                rest = rest[end...].dropFirst()
            } else {
                result.unicodeScalars.append(scalar)
            }
        }
        return result
    }
}

extension Unicode.Scalar {
    fileprivate static let longestReference: Int = 12

    /// HTML reads the numbers 128 to 159 as Windows-1252, which libxml2 does not do.
    var asHTMLMeansIt: Unicode.Scalar {
        guard (0x80...0x9F).contains(value) else { return self }
        let text: String? = try? TextDecoding.decode([UInt8(value)], encoding: "windows-1252", name: "HTML")
        return text?.unicodeScalars.first ?? self
    }

    /// - Parameter reference: What stands between `&` and `;`.
    init?(reference: String) {
        guard let value = reference.hasPrefix("#") ? Self.number(reference.dropFirst()) : Self.entity(reference) else {
            return nil
        }
        self = value == 0 ? "\u{FFFD}" : Unicode.Scalar(value)?.asHTMLMeansIt ?? "\u{FFFD}"
    }

    private static func number(_ text: Substring) -> UInt32? {
        let isHexadecimal: Bool = text.first == "x" || text.first == "X"
        let digits: Substring = text.dropFirst(isHexadecimal ? 1 : 0)
        return digits.allSatisfy(\.isHexDigit) ? UInt32(digits, radix: isHexadecimal ? 16 : 10) : nil
    }

    private static func entity(_ name: String) -> UInt32? {
        guard name.utf8.allSatisfy(\.isASCIILetterOrDigit), let library = try? LibXML.load() else { return nil }
        return (Array(name.utf8) + [0]).withUnsafeBufferPointer {
            library.htmlEntityLookup($0.baseAddress)?.pointee.value
        }
    }
}
