/// A plain FLAC file, which more programs read than FLAC in Ogg.
struct FLACContainer: SoundContainer {
    /// The least that STREAMINFO may state.
    private static let smallestBlock: Int = 16

    let fileExtension: String = "flac"
    private let properties: Int
    private var sampleCount: Int = 0
    private var largestBlock: Int = FLACContainer.smallestBlock

    init(properties: Int) { self.properties = properties }

    func head(with tags: RecordingTags) -> [UInt8] {
        // Zeros say that the sizes of frames and the digest of the sound are not known.
        let information = [UInt8](
            joining: Self.smallestBlock.bigEndian(2), min(largestBlock, 0xFFFF).bigEndian(2), [UInt8](zeros: 6),
            (properties << 36 | sampleCount).bigEndian(8), [UInt8](zeros: 16))
        let blocks: [(type: UInt8, content: [UInt8])] = [(0, information), (4, tags.comments), (0x81, tags.padding)]
        return "fLaC".bytes + blocks.flatMap { [UInt8](joining: [$0.type], $0.content.count.bigEndian(3), $0.content) }
    }

    func body(of chunks: [SoundChunk]) -> [UInt8] {
        var body: [UInt8] = []
        var sample: Int = sampleCount
        for frame in chunks.flatMap(\.packets).compactMap(FLACFrame.init) {
            body += frame.placed(at: sample)
            sample += frame.samples
        }
        return body
    }

    mutating func note(_ chunks: [SoundChunk], writtenAt _: Range<Int>) {
        for chunk in chunks {
            sampleCount += chunk.samples
            largestBlock = max(largestBlock, chunk.samples)
        }
    }
}
