import Glibc

extension UnsafeBufferPointer<UInt8> {
    /// Where the next line feed is, or else the end.
    package func endOfLine(from start: Int) -> Int {
        guard let base = baseAddress, start < count, let found = memchr(base + start, 0x0A, count - start) else {
            return count
        }
        return UnsafeRawPointer(found) - UnsafeRawPointer(base)
    }

    /// As `contains`, and many times as fast.
    package func holds(_ byte: UInt8) -> Bool { baseAddress.flatMap { memchr($0, Int32(byte), count) } != nil }
}

extension String {
    /// Hands over the lines that are not empty, as bytes.
    package func forEachLine(_ body: (UnsafeBufferPointer<UInt8>) throws -> Void) rethrows {
        var text = self
        try text.withUTF8 { bytes in
            var start = 0
            while start < bytes.count {
                let end = bytes.endOfLine(from: start)
                if end > start { try body(UnsafeBufferPointer(rebasing: bytes[start..<end])) }
                start = end + 1
            }
        }
    }
}
