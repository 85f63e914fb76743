import Support

/// The start of a frame of MPEG audio, or of AAC in ADTS.
struct FrameHeader {
    /// Enough bytes to read either kind.
    static let size: Int = 7
    private static let aacRates: [Int] = [
        96_000, 88_200, 64_000, 48_000, 44_100, 32_000, 24_000, 22_050, 16_000, 12_000, 11_025, 8000, 7350,
    ]
    /// In kbit/s, from index 1: layers II and III of MPEG-1, and both of the later versions.
    private static let bitRates: [[Int]] = [
        [32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384],
        [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
        [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
    ]

    let format: SoundFormat
    let samples: Int
    /// Of the whole frame.
    let length: Int
    /// Where in the frame the part that is kept begins.
    let packetStart: Int

    init?(_ start: ArraySlice<UInt8>) {
        guard start.first == 0xFF, start.count >= Self.size else { return nil }
        let bits: Int = Int(bigEndian: start.prefix(Self.size))
        func field(at offset: Int, _ width: Int) -> Int { bits >> (Self.size * 8 - offset - width) & (1 << width - 1) }
        let (version, layer) = (field(at: 11, 2), 4 - field(at: 13, 2))
        guard field(at: 8, 3) == 7, version != 1, layer != 1 else { return nil }
        if layer == 4 {
            let (index, channels) = (field(at: 18, 4), field(at: 23, 3))
            length = field(at: 30, 13)
            packetStart = field(at: 15, 1) == 1 ? 7 : 9
            samples = 1024
            // MP4 has no place for a frame of several blocks.
            guard version > 1, let rate = Self.aacRates[safe: index], length > packetStart, field(at: 54, 2) == 0
            else { return nil }
            let configuration: Int = (field(at: 16, 2) + 1) << 11 | index << 7 | channels << 3
            format = .aac(configuration: configuration.bigEndian(2), rate: rate, channels: channels)
        } else {
            guard let fullRate = [44_100, 48_000, 32_000][safe: field(at: 20, 2)],
                let bitRate = Self.bitRates[version == 3 ? layer - 2 : 2][safe: field(at: 16, 4) - 1]
            else { return nil }
            let rate: Int = fullRate / (version == 3 ? 1 : version == 2 ? 2 : 4)
            samples = layer == 3 && version != 3 ? 576 : 1152
            length = samples * bitRate * 125 / rate + field(at: 22, 1)
            packetStart = 0
            format = .mpeg(version: version, layer: layer, rate: rate)
        }
    }
}

/// Finds the frames of MP3 and of AAC in ADTS.
struct FrameSplitter: SoundSplitter {
    /// Other bytes can look like a header, so the first one counts only if so many more follow it.
    private static let confirmations: Int = 2

    private var waiting: [UInt8] = []
    /// Of the frame that ended where `waiting` begins.
    private var format: SoundFormat?

    mutating func split(_ bytes: [UInt8]) -> [SoundChunk] {
        waiting += bytes
        var chunks: [SoundChunk] = []
        var rest: ArraySlice<UInt8> = waiting[...]
        while rest.count >= FrameHeader.size {
            if let header = FrameHeader(rest) {
                guard header.length <= rest.count,
                    let isFrame = header.format == format ? true : Self.isConfirmed(header, in: rest)
                else { break }
                if isFrame {
                    let packet: [UInt8] = Array(rest.prefix(header.length).dropFirst(header.packetStart))
                    chunks.append(SoundChunk(format: header.format, packets: [packet], samples: header.samples))
                    format = header.format
                    rest = rest.dropFirst(header.length)
                    continue
                }
            }
            format = nil
            rest = rest.dropFirst()
        }
        waiting = Array(rest)
        return chunks
    }

    /// Nil until enough has arrived to tell.
    private static func isConfirmed(_ header: FrameHeader, in bytes: ArraySlice<UInt8>) -> Bool? {
        var rest: ArraySlice<UInt8> = bytes.dropFirst(header.length)
        for _ in 0..<confirmations {
            guard rest.count >= FrameHeader.size else { return nil }
            guard let next = FrameHeader(rest), next.format == header.format else { return false }
            rest = rest.dropFirst(next.length)
        }
        return true
    }
}
