import Support

/// An ID3v2.4 tag, a Xing frame and the frames. Without the Xing frame, players guess the length from a bit rate.
struct MP3Container: SoundContainer {
    private static let frameNames: [RecordingTags.Field: [String]] = [
        .title: ["TIT2"], .artist: ["TPE1"], .station: ["TALB", "TRSN"], .date: ["TDRC"], .comment: ["COMM"],
    ]

    let fileExtension: String = "mp3"
    /// The header of the first frame, which the Xing frame has to resemble.
    private let model: [UInt8]
    private var frameCount: Int = 0
    private var byteCount: Int = 0
    private var isConstant: Bool = true

    init(firstFrame: [UInt8]) { model = Array((firstFrame + [0, 0, 0, 0]).prefix(4)) }

    func head(with tags: RecordingTags) -> [UInt8] {
        let frames: [UInt8] = tags.fields.flatMap { field, text in
            // 3 means UTF-8. A comment also has a language and a description.
            let content: [UInt8] = (field == .comment ? "\u{3}eng\0" : "\u{3}").bytes + text.bytes
            return Self.frameNames[field, default: []].flatMap {
                [UInt8](joining: $0.bytes, Self.sevenBit(content.count), [0, 0], content)
            }
        }
        let size: [UInt8] = Self.sevenBit(frames.count + tags.padding.count)
        return [UInt8](joining: "ID3".bytes, [4, 0, 0], size, frames, tags.padding, xingFrame)
    }

    func body(of chunks: [SoundChunk]) -> [UInt8] { Array(chunks.flatMap(\.packets).joined()) }

    mutating func note(_ chunks: [SoundChunk], writtenAt place: Range<Int>) {
        frameCount += chunks.count
        byteCount += place.count
        isConstant = isConstant && chunks.allSatisfy { $0.packets.first?[safe: 2].map { $0 >> 4 } == model[2] >> 4 }
    }

    /// Only layer III has one.
    private var xingFrame: [UInt8] {
        // It has no checksum and no padding, and a bit rate that leaves room for what it says.
        let header: [UInt8] = [0xFF, model[1] | 1, max(model[2] & 0xF0, 0x30) | model[2] & 0x0C, model[3]]
        guard let frame = FrameHeader((header + [0, 0, 0])[...]), case .mpeg(let version, 3, _) = frame.format else {
            return []
        }
        let isMono: Bool = header[3] >> 6 == 3
        let sideInformation: Int = version == 3 ? (isMono ? 17 : 32) : (isMono ? 9 : 17)
        let start = [UInt8](
            joining: header, [UInt8](zeros: sideInformation), (isConstant ? "Info" : "Xing").bytes, 3.bigEndian(4),
            frameCount.bigEndian(4), (byteCount + frame.length).bigEndian(4))
        return start + [UInt8](zeros: max(0, frame.length - start.count))
    }

    private static func sevenBit(_ number: Int) -> [UInt8] { [21, 14, 7, 0].map { UInt8(number >> $0 & 0x7F) } }
}
