/// Up to 64 bytes of text, a bit to each, in which plain ASCII words are found without a branch for every byte.
struct ASCIIWindow {
    static let width: Int = 64

    private static let ones: UInt64 = 0x0101_0101_0101_0101

    /// Small letters and digits.
    private var plain: UInt64 = 0
    /// It ends early at a byte that may be part of a word in another way: `#`, `+`, or one beyond ASCII.
    private var length: Int = width

    /// - Parameter lowered: Without ASCII capitals, and followed by `width` zeros.
    @inline(__always)
    init(_ lowered: UnsafeRawBufferPointer, from start: Int) {
        for shift in stride(from: 0, to: Self.width, by: 8) {
            let bytes = UInt64(littleEndian: lowered.loadUnaligned(fromByteOffset: start + shift, as: UInt64.self))
            // Only a byte that is large enough gains its top bit by the addition.
            func reaching(_ limit: UInt64) -> UInt64 { (bytes & (Self.ones &* 0x7F)) &+ Self.ones &* (0x80 &- limit) }
            func within(_ first: UInt64, _ last: UInt64) -> UInt64 { reaching(first) & ~reaching(last &+ 1) }
            plain |= Self.topBits(of: (within(0x61, 0x7A) | within(0x30, 0x39)) & ~bytes) &<< shift
            let others: UInt64 = Self.topBits(of: bytes | within(0x23, 0x23) | within(0x2B, 0x2B))
            if others != 0 {
                length = shift + others.trailingZeroBitCount
                return
            }
        }
    }

    /// Hands over the start and the end of each word that surely ends in it. Returns how many bytes are done with.
    @inline(__always)
    func forEachWord(_ body: (Int, Int) -> Void) -> Int {
        var rest: UInt64 = plain
        while true {
            let start: Int = rest.trailingZeroBitCount
            // The carry runs through the lowest word, and stops at its end.
            let carried: UInt64 = rest &+ (rest & (0 &- rest))
            let end: Int = carried.trailingZeroBitCount
            guard end < length else { return min(start, length) }
            body(start, end)
            rest &= carried
        }
    }

    @inline(__always)
    private static func topBits(of bytes: UInt64) -> UInt64 { (((bytes >> 7) & ones) &* 0x0102_0408_1020_4080) >> 56 }
}
