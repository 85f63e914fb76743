extension String {
    /// With `&amp;`, `&#39;` and the like replaced, once only. What is no known entity stays as it is.
    package var decodingHTMLEntities: String {
        guard utf8.contains(UInt8(ascii: "&")) else { return self }
        var result = ""
        var rest = unicodeScalars[...]
        while let scalar = rest.popFirst() {
            if scalar == "&", let end = rest.prefix(HTMLEntity.longestName + 1).firstIndex(of: ";"),
                let decoded = HTMLEntity.scalar(named: String(rest[..<end]))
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

private enum HTMLEntity {
    static let longestName: Int = 12

    /// U+00A0 to U+00FF, in order.
    private static let latin1Names: String = """
        nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn sup2 sup3 acute
        micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde Auml Aring
        AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml
        times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil
        egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash
        ugrave uacute ucirc uuml yacute thorn yuml
        """

    private static let otherValues: [String: UInt32] = [
        "amp": 0x26, "lt": 0x3C, "gt": 0x3E, "quot": 0x22, "apos": 0x27, "OElig": 0x152, "oelig": 0x153,
        "Scaron": 0x160, "scaron": 0x161, "Yuml": 0x178, "ensp": 0x2002, "emsp": 0x2003, "thinsp": 0x2009,
        "ndash": 0x2013, "mdash": 0x2014, "lsquo": 0x2018, "rsquo": 0x2019, "sbquo": 0x201A, "ldquo": 0x201C,
        "rdquo": 0x201D, "bdquo": 0x201E, "dagger": 0x2020, "Dagger": 0x2021, "bull": 0x2022, "hellip": 0x2026,
        "permil": 0x2030, "prime": 0x2032, "Prime": 0x2033, "lsaquo": 0x2039, "rsaquo": 0x203A, "euro": 0x20AC,
        "trade": 0x2122, "larr": 0x2190, "rarr": 0x2192, "minus": 0x2212, "hearts": 0x2665,
    ]

    private static let values: [String: UInt32] = zip(
        latin1Names.split(whereSeparator: \.isWhitespace), UInt32(0xA0)...
    )
    .reduce(into: otherValues) { values, entity in values[String(entity.0)] = entity.1 }

    /// HTML reads the numbers 128 to 159 as Windows-1252.
    private static let windowsScalars: [Unicode.Scalar] = Array(
        "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".unicodeScalars)

    static func scalar(named name: String) -> Unicode.Scalar? {
        guard name.hasPrefix("#") else { return values[name].flatMap(Unicode.Scalar.init) }
        let isHexadecimal = name.hasPrefix("#x") || name.hasPrefix("#X")
        let digits = name.dropFirst(isHexadecimal ? 2 : 1)
        guard digits.allSatisfy(\.isHexDigit), let value = UInt32(digits, radix: isHexadecimal ? 16 : 10) else {
            return nil
        }
        if (0x80...0x9F).contains(value) { return windowsScalars[Int(value) - 0x80] }
        return value == 0 ? "\u{FFFD}" : Unicode.Scalar(value) ?? "\u{FFFD}"
    }
}

extension String {
    /// The text of a piece of HTML, with a line break where a block ends. Plain text is left as it is.
    package var withoutHTML: String {
        guard trimmed.first == "<" || contains("</") || contains("<br") else { return self }
        let parts = split(separator: "<", omittingEmptySubsequences: false)
        let text = parts.dropFirst().reduce(into: String(parts[0])) { text, part in
            guard let end = part.firstIndex(of: ">") else {
                text += "<" + part
                return
            }
            let name = part.prefix { !" >".contains($0) }.lowercased()
            if ["br", "br/", "/p", "/div", "/li", "/h1", "/h2", "/h3"].contains(name) { text += "\n" }
            text += part[end...].dropFirst()
        }
        return text.decodingHTMLEntities.lines.map(\.trimmed).filter { !$0.isEmpty }.joined(separator: "\n")
    }
}
