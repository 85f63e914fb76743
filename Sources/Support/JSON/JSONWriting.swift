extension JSON {
    /// On one line, with every control character escaped, so that it is safe on a terminal too.
    package var text: String {
        var bytes: [UInt8] = []
        write(to: &bytes)
        return String(decoding: bytes, as: UTF8.self)
    }

    package func write(to bytes: inout [UInt8]) {
        switch self {
        case .null: bytes += "null".utf8
        case .bool(let value): bytes += (value ? "true" : "false").utf8
        case .integer(let value): bytes += String(value).utf8
        case .number(let value): bytes += (value.isFinite ? String(value) : "null").utf8
        case .string(let value): Self.write(value, to: &bytes)
        case .array(let values):
            bytes.append(UInt8(ascii: "["))
            for (index, value) in values.enumerated() {
                if index > 0 { bytes.append(UInt8(ascii: ",")) }
                value.write(to: &bytes)
            }
            bytes.append(UInt8(ascii: "]"))
        case .object(let members, _):
            bytes.append(UInt8(ascii: "{"))
            for (index, member) in members.enumerated() {
                if index > 0 { bytes.append(UInt8(ascii: ",")) }
                Self.write(member.key, to: &bytes)
                bytes.append(UInt8(ascii: ":"))
                member.value.write(to: &bytes)
            }
            bytes.append(UInt8(ascii: "}"))
        }
    }

    private static func write(_ text: String, to bytes: inout [UInt8]) {
        var text = text
        bytes.append(UInt8(ascii: "\""))
        text.withUTF8 { source in
            var plainStart = 0
            for (offset, byte) in source.enumerated() {
                let isC1Control = byte < 0xA0 && offset > 0 && source[offset - 1] == 0xC2
                guard byte < 0x20 || byte == 0x22 || byte == 0x5C || byte == 0x7F || isC1Control else { continue }
                bytes += source[plainStart..<(isC1Control ? offset - 1 : offset)]
                plainStart = offset + 1
                switch byte {
                case 0x22, 0x5C: bytes += [0x5C, byte]
                case 0x0A: bytes += #"\n"#.utf8
                default: bytes += (#"\u00"# + String(hex: [byte])).utf8
                }
            }
            bytes += source[plainStart...]
        }
        bytes.append(UInt8(ascii: "\""))
    }
}
