import Support

extension String {
    /// As one part of an address: only letters, digits and `-_~.` stay bare.
    package var percentEncoded: String {
        // Bare, `.` and `..` would be steps in the path.
        let marks = (self == "." || self == ".." ? "-_~" : "-_~.").utf8
        return utf8.percentEncoded { $0.isASCIILetterOrDigit || marks.contains($0) }
    }

    package var percentDecoded: String { String(decoding: Array(utf8)[...].percentDecodedBytes, as: UTF8.self) }
}

extension Sequence<UInt8> {
    /// - Parameter isBare: Whether an ASCII byte stays as it is.
    package func percentEncoded(sparing isBare: (UInt8) -> Bool) -> String {
        reduce(into: "") { text, byte in
            text += byte < 0x80 && isBare(byte) ? String(Unicode.Scalar(byte)) : "%" + String(hex: [byte]).uppercased()
        }
    }
}

extension ArraySlice<UInt8> {
    /// A `%` that begins no escape stays as it is.
    package var percentDecodedBytes: [UInt8] {
        var decoded: [UInt8] = []
        var rest = self
        while let byte = rest.popFirst() {
            if byte == UInt8(ascii: "%"), rest.count >= 2, rest.prefix(2).allSatisfy(\.isASCIILetterOrDigit),
                let value = UInt8(String(decoding: rest.prefix(2), as: UTF8.self), radix: 16)
            {
                decoded.append(value)
                rest = rest.dropFirst(2)
            } else {
                decoded.append(byte)
            }
        }
        return decoded
    }
}
