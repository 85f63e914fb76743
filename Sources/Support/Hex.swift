extension String {
    package init(hex bytes: [UInt8]) {
        self.init(unsafeUninitializedCapacity: bytes.count * 2) { buffer in
            for index in 0..<bytes.count * 2 {
                let digit = index % 2 == 0 ? bytes[index / 2] >> 4 : bytes[index / 2] & 15
                buffer[index] = digit + (digit < 10 ? UInt8(ascii: "0") : UInt8(ascii: "a") - 10)
            }
            return bytes.count * 2
        }
    }

    /// From the system's secure generator.
    package static func randomHex(bytes count: Int) -> String {
        String(hex: (0..<count).map { _ in UInt8.random(in: .min ... .max) })
    }

    /// Whether it is that many bytes, as `init(hex:)` writes them.
    func isHex(bytes count: Int) -> Bool {
        utf8.count == 2 * count && utf8.allSatisfy("0123456789abcdef".utf8.contains)
    }
}
