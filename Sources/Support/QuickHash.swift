/// FNV-1a, for sorting many short texts into buckets. It is not for naming content.
package enum QuickHash {
    @inlinable package static var empty: UInt64 { 0xCBF2_9CE4_8422_2325 }

    @inlinable package static func adding(_ hash: UInt64, _ byte: UInt8) -> UInt64 {
        (hash ^ UInt64(byte)) &* 0x100_0000_01B3
    }
}
