/// One page of an Ogg stream.
struct OggPage {
    static let sign: [UInt8] = "OggS\0".bytes
    private static let headerSize: Int = 27
    private static let checksumPlace: Range<Int> = 22..<26

    var isContinued: Bool = false
    var isFirst: Bool = false
    var isLast: Bool = false
    /// The samples up to the last packet that ends here, or -1 if none does.
    var granule: Int = -1
    var serial: Int
    var sequence: Int
    /// The sizes of its segments. One of less than 255 ends a packet.
    var lacing: [UInt8] = []
    var body: [UInt8] = []

    var bytes: [UInt8] {
        let flags: UInt8 = (isContinued ? 1 : 0) | (isFirst ? 2 : 0) | (isLast ? 4 : 0)
        var bytes = [UInt8](
            joining: Self.sign, [flags], granule.littleEndian(8), serial.littleEndian(4), sequence.littleEndian(4),
            [0, 0, 0, 0, UInt8(clamping: lacing.count)], lacing, body)
        bytes.replaceSubrange(Self.checksumPlace, with: Checksum.oggPage.of(bytes).littleEndian(4))
        return bytes
    }

    /// Of the page that `bytes` begin with. Nil until all of it is there.
    static func length(at bytes: ArraySlice<UInt8>) -> Int? {
        guard let count = bytes.dropFirst(headerSize - 1).first.map(Int.init) else { return nil }
        let length: Int = bytes.dropFirst(headerSize).prefix(count).reduce(headerSize + count) { $0 + Int($1) }
        return length <= bytes.count ? length : nil
    }

    /// The pages that hold these packets and nothing else.
    static func holding(_ packets: [[UInt8]], granule: Int, serial: Int, from sequence: Int) -> [OggPage] {
        var pages: [OggPage] = []
        var page: OggPage = OggPage(serial: serial, sequence: sequence)
        for packet in packets {
            for start in stride(from: 0, through: packet.count, by: 255) {
                if page.lacing.count == 255 {
                    pages.append(page)
                    page = OggPage(isContinued: start > 0, serial: serial, sequence: page.sequence + 1)
                }
                let segment: ArraySlice<UInt8> = packet[start...].prefix(255)
                page.lacing.append(UInt8(segment.count))
                page.body += segment
            }
            page.granule = granule
        }
        return pages + [page]
    }
}

extension OggPage {
    /// Nil unless the bytes are one whole page with the right checksum.
    init?(_ page: [UInt8]) {
        guard Self.length(at: page[...]) == page.count else { return nil }
        let bodyStart: Int = Self.headerSize + Int(page[Self.headerSize - 1])
        self.init(
            isContinued: page[5] & 1 != 0, isFirst: page[5] & 2 != 0, isLast: page[5] & 4 != 0,
            granule: Int(littleEndian: page[6..<14]), serial: Int(littleEndian: page[14..<18]),
            sequence: Int(littleEndian: page[18..<22]), lacing: Array(page[Self.headerSize..<bodyStart]),
            body: Array(page[bodyStart...]))
        guard bytes == page else { return nil }
    }
}
