import Support

/// Finds the bytes of a field. poppler gives one sign for both 0x9F and 0xAD, which `ß`, `í` and `П` have in UTF-8.
enum RawStrings {
    private static let longest: Int = 4000
    private static let escapes: [UInt8: UInt8] = [0x6E: 0x0A, 0x72: 0x0D, 0x74: 0x09, 0x62: 0x08, 0x66: 0x0C]

    /// - Parameter text: What poppler made of them, which tells the field from others of its name.
    static func bytes(ofField name: String, readAs text: String, in file: [UInt8]) -> [UInt8]? {
        file.ends(of: "/" + name).lazy.compactMap { string(in: file[$0...].prefix(longest).drop { $0 <= 0x20 }) }
            .first { MetadataText.asRead($0) == text }
    }

    private static func string(in bytes: ArraySlice<UInt8>) -> [UInt8]? {
        switch bytes.first.map(Unicode.Scalar.init) {
        case "(": return literal(bytes.dropFirst())
        case "<":
            let digits = bytes.prefix { $0 != UInt8(ascii: ">") }.compactMap { Character(.init($0)).hexDigitValue }
            return digits.chunks(of: 2).map { UInt8($0.reduce(0) { $0 << 4 | $1 }) }
        default: return nil
        }
    }

    private static func literal(_ bytes: ArraySlice<UInt8>) -> [UInt8]? {
        var rest = bytes
        var result: [UInt8] = []
        var depth = 1
        while let byte = rest.popFirst() {
            guard byte == UInt8(ascii: "\\") else {
                if byte == UInt8(ascii: "(") { depth += 1 }
                if byte == UInt8(ascii: ")") { depth -= 1 }
                if depth == 0 { return result }
                result.append(byte)
                continue
            }
            let octal = rest.prefix(3).prefix { $0 &- 0x30 < 8 }
            if !octal.isEmpty {
                result.append(octal.reduce(0) { $0 << 3 | ($1 - 0x30) })
                rest = rest.dropFirst(octal.count)
            } else if let next = rest.popFirst(), next != 0x0A {
                result.append(escapes[next] ?? next)
            }
        }
        return nil
    }
}
