extension ArraySlice<UInt8> {
    private static let pieceSize: Int = 262_144

    /// Drops and returns a part of modest size that splits no UTF-8 character and no CRLF.
    package mutating func takePiece() -> ArraySlice<UInt8>? {
        guard !isEmpty else { return nil }
        let end: Int = dropFirst(Self.pieceSize).prefix(3).prefix { $0 & 0xC0 == 0x80 || $0.equals("\n") }.endIndex
        defer { self = self[end...] }
        return self[..<end]
    }
}
