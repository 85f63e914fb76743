import Support

/// Values that every version of YAML reads back as they were.
enum YAMLText {
    /// What some parser takes for a truth value, for nothing or for a number.
    private static let reserved: Set<String> = [
        "y", "n", "yes", "no", "on", "off", "true", "false", "null", "nan", "inf", "infinity",
    ]

    /// In quotation marks unless it is plainly words.
    static func scalar(_ text: String) -> String {
        let scalars: String.UnicodeScalarView = text.unicodeScalars
        let isPlain: Bool =
            scalars.first?.properties.isAlphabetic == true && scalars.last != " "
            && !reserved.contains(text.lowercased())
            && scalars.allSatisfy {
                $0.properties.isAlphabetic || $0.properties.numericType != nil
                    || " .,;'’()-–/&?!+_".unicodeScalars.contains($0)
            }
        return isPlain ? text : "\"" + scalars.map(escaped).joined() + "\""
    }

    /// Bare if it would be read back with the same digits.
    static func number(_ text: String) -> String {
        let isExact: Bool = Int32(text).map { String($0) } == text || Double(text).map { String($0) } == text
        return isExact && text.utf8.allSatisfy { $0.isDigit || $0.equals(".") || $0.equals("-") } ? text : scalar(text)
    }

    private static func escaped(_ scalar: Unicode.Scalar) -> String {
        switch scalar.value {
        case 0x22, 0x5C: "\\" + String(scalar)
        case 0x0A: "\\n"
        case ..<0x20, 0x7F...0x9F, 0x2028, 0x2029, 0xFEFF, 0xFFFE, 0xFFFF:
            "\\u" + String(hex: [UInt8(scalar.value >> 8), UInt8(scalar.value & 0xFF)])
        default: String(scalar)
        }
    }
}
