import Glibc

extension UnsafeBufferPointer<UInt8> {
    /// Where the next line feed is, or else the end.
    package func endOfLine(from start: Int) -> Int {
        guard let base = baseAddress, start < count, let found = memchr(base + start, 0x0A, count - start) else {
            return count
        }
        return UnsafeRawPointer(found) - UnsafeRawPointer(base)
    }
}
