/// One stream of Vorbis or Opus, whose time is counted from zero.
struct OggContainer: SoundContainer {
    private let first: [UInt8]
    private let vorbisSetup: [UInt8]?
    private let serial: Int = Int.random(in: 0..<1 << 31)
    private var nextSequence: Int
    private var granule: Int = 0
    private var lastPage: OggPage?

    /// - Parameter vorbisSetup: Nil for Opus.
    init(first: [UInt8], vorbisSetup: [UInt8]?) {
        self.first = first
        self.vorbisSetup = vorbisSetup
        // The tags are short enough for one page.
        nextSequence = 2 + (vorbisSetup.map { OggPage.holding([$0], granule: 0, serial: 0, from: 0).count } ?? 0)
    }

    var fileExtension: String { vorbisSetup == nil ? "opus" : "ogg" }

    func head(with tags: RecordingTags) -> [UInt8] {
        let comments: [UInt8] =
            vorbisSetup == nil ? "OpusTags".bytes + tags.comments : "\u{3}vorbis".bytes + tags.comments + [1]
        var pages: [OggPage] = []
        for packet in [first, comments + tags.padding, vorbisSetup].compactMap({ $0 }) {
            pages += OggPage.holding([packet], granule: 0, serial: serial, from: pages.count)
        }
        pages[0].isFirst = true
        return pages.flatMap(\.bytes)
    }

    func body(of chunks: [SoundChunk]) -> [UInt8] { pages(of: chunks).flatMap(\.bytes) }

    mutating func note(_ chunks: [SoundChunk], writtenAt _: Range<Int>) {
        guard let last = pages(of: chunks).last else { return }
        lastPage = last
        granule = last.granule
        nextSequence = last.sequence + 1
    }

    func closing(with tags: RecordingTags, size: Int) -> [Patch] {
        guard var page = lastPage else { return [] }
        page.isLast = true
        return [(size - page.bytes.count, page.bytes), (0, head(with: tags))]
    }

    private func pages(of chunks: [SoundChunk]) -> [OggPage] {
        var pages: [OggPage] = []
        var end: Int = granule
        for chunk in chunks {
            var added: [OggPage] = OggPage.holding(
                chunk.packets, granule: end + chunk.samples, serial: serial, from: nextSequence + pages.count)
            // A full page that a packet ran on into. Only that packet's sound is known to lie before the next page.
            for index in added.indices.dropLast() where added[index].granule >= 0 {
                let ended: Int = added[...index].reduce(0) { $0 + $1.lacing.count { $0 < 255 } }
                added[index].granule = end + chunk.samples * ended / chunk.packets.count
            }
            pages += added
            end += chunk.samples
        }
        return pages
    }
}
