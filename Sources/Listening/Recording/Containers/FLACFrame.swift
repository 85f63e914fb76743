import Support

/// A frame of FLAC, whose header says where in its stream it stands.
struct FLACFrame {
    let samples: Int
    private let bytes: [UInt8]
    /// The bytes between the frame's number and the header's checksum.
    private let afterNumber: Range<Int>

    init?(_ bytes: [UInt8]) {
        guard bytes.count > 8, bytes[0] == 0xFF, bytes[1] & 0xFE == 0xF8 else { return nil }
        let (sizeCode, rateCode) = (Int(bytes[2] >> 4), Int(bytes[2] & 15))
        let start: Int = 4 + max(1, (~bytes[4]).leadingZeroBitCount)
        let sizeLength: Int = sizeCode == 6 ? 1 : sizeCode == 7 ? 2 : 0
        afterNumber = start..<start + sizeLength + (rateCode == 12 ? 1 : rateCode > 12 ? 2 : 0)
        guard sizeCode > 0, afterNumber.upperBound + 3 <= bytes.count else { return nil }
        self.bytes = bytes
        samples =
            switch sizeCode {
            case 1: 192
            case 2...5: 576 << (sizeCode - 2)
            case 6, 7: Int(bigEndian: bytes[start..<start + sizeLength]) + 1
            default: 256 << (sizeCode - 8)
            }
    }

    /// The same sound, numbered by its first sample. Unlike counting frames, that allows a short frame anywhere.
    func placed(at sample: Int) -> [UInt8] {
        var frame = [UInt8](joining: [0xFF, 0xF9, bytes[2], bytes[3]], Self.coded(sample), Array(bytes[afterNumber]))
        frame += Checksum.flacHeader.of(frame).bigEndian(1)
        frame += bytes[(afterNumber.upperBound + 1)...].dropLast(2)
        return frame + Checksum.flacFrame.of(frame).bigEndian(2)
    }

    /// As in UTF-8, with up to 36 bits.
    private static func coded(_ number: Int) -> [UInt8] {
        guard number >= 0x80 else { return number.bigEndian(1) }
        let following: Int = (1...5).first { number >> (5 * $0 + 6) == 0 } ?? 6
        let lead: Int = 0xFF80 >> following | number >> (6 * following)
        let sixes: [Int] = (0..<following).reversed().map { (place: Int) in number >> (6 * place) & 0x3F }
        return lead.bigEndian(1) + sixes.map { UInt8(0x80 | $0) }
    }
}
