// Inlinable, because readers in other modules ask these of every byte.
extension UInt8 {
    @inlinable package var isSpace: Bool { self == 0x20 || (0x09...0x0D).contains(self) }
    @inlinable package var isLineEnd: Bool { self == 0x0A || self == 0x0D }
    @inlinable package var isDigit: Bool { self &- 0x30 < 10 }
    @inlinable package var isLetter: Bool { (self | 0x20) &- 0x61 < 26 }
    @inlinable @inline(__always) package var isASCIILetterOrDigit: Bool { isLetter || isDigit }
    @inlinable @inline(__always) package var lowercased: UInt8 { self &- 0x41 < 26 ? self | 0x20 : self }

    @inlinable @inline(__always) package func equals(_ sign: Unicode.Scalar) -> Bool { self == UInt8(ascii: sign) }
}
