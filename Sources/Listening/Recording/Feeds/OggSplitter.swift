import Support

/// Finds the Vorbis, Opus or FLAC in a chain of Ogg streams. Each link of the chain has headers and tags of its own.
struct OggSplitter: SoundSplitter {
    /// A cover in the tags can be large. A longer packet is skipped.
    private static let longestPacket: Int = 16 << 20
    /// No packet of Vorbis or Opus has more.
    private static let mostSamples: Int = 8192

    private let naming: ([String: String]) -> SongName?
    private var waiting: [UInt8] = []
    private var link: OggLink?
    private var song: SongName?
    private var nextSequence: Int = 0
    /// Nil while the start of the packet that is arriving is missing.
    private var packet: [UInt8]?
    /// Where the last chunk ended. Nil after a gap.
    private var granule: Int?
    private var isAtStartOfLink: Bool = false
    private var hasGap: Bool = false

    /// - Parameter naming: Gives the song that a link's tags name.
    init(naming: @escaping ([String: String]) -> SongName? = { _ in nil }) { self.naming = naming }

    mutating func split(_ bytes: [UInt8]) -> [SoundChunk] {
        waiting += bytes
        var chunks: [SoundChunk] = []
        var rest: ArraySlice<UInt8> = waiting[...]
        while rest.count >= OggPage.sign.count {
            guard rest.starts(with: OggPage.sign) else {
                rest = rest.dropFirst()
                continue
            }
            guard let length = OggPage.length(at: rest) else { break }
            // A damaged page goes as a whole, since checking each false start within it could take very long.
            if let page = OggPage(Array(rest.prefix(length))) { chunks += take(page) }
            rest = rest.dropFirst(length)
        }
        waiting = Array(rest)
        return chunks
    }

    private mutating func take(_ page: OggPage) -> [SoundChunk] {
        if page.isFirst, let begun = OggLink(beginningWith: page) {
            link = begun
            nextSequence = page.sequence + 1
            isAtStartOfLink = true
            packet = nil
            return []
        }
        guard page.serial == link?.serial else { return [] }
        // A server sends a song's headers, and then goes on from wherever the song is.
        if page.sequence != nextSequence {
            packet = nil
            noteGap()
        }
        nextSequence = page.sequence + 1
        var sound: [[UInt8]] = []
        for packet in packets(endingOn: page) where link?.takeHeader(packet) == false { sound.append(packet) }
        if let tags = link?.takeTags() { song = naming(tags) }
        guard let format = link?.format, !sound.isEmpty else { return [] }
        var chunks: [SoundChunk] = []
        if case .flac = format {
            for frame in sound {
                guard let samples = FLACFrame(frame)?.samples else { continue }
                chunks.append(SoundChunk(format: format, packets: [frame], samples: samples, song: song))
            }
        } else if let samples = measure(page, packetCount: sound.count) {
            chunks = [SoundChunk(format: format, packets: sound, samples: samples, song: song)]
        }
        guard !chunks.isEmpty else { return [] }
        chunks[0].followsGap = hasGap
        hasGap = false
        return chunks
    }

    /// Nil for the first page after a gap, which only tells where the next one begins.
    private mutating func measure(_ page: OggPage, packetCount: Int) -> Int? {
        // Most links count from zero, and some go on from the one before.
        let starts: [Int] = [isAtStartOfLink ? 0 : nil, granule].compactMap { $0 }
        let samples: Int? = starts.map { page.granule &- $0 }.first {
            (0...packetCount * Self.mostSamples).contains($0)
        }
        if samples == nil { noteGap() }
        isAtStartOfLink = false
        granule = page.granule
        return samples
    }

    private mutating func noteGap() {
        granule = nil
        isAtStartOfLink = false
        hasGap = true
    }

    private mutating func packets(endingOn page: OggPage) -> [[UInt8]] {
        if !page.isContinued { packet = [] }
        var packets: [[UInt8]] = []
        var rest: ArraySlice<UInt8> = page.body[...]
        for size in page.lacing.map(Int.init) {
            packet?.append(contentsOf: rest.prefix(size))
            rest = rest.dropFirst(size)
            if packet?.count ?? 0 > Self.longestPacket { packet = nil }
            guard size < 255 else { continue }
            if let packet { packets.append(packet) }
            packet = []
        }
        return packets
    }
}

/// The headers of one link.
private struct OggLink {
    private static let flacStart: [UInt8] = "\u{7F}FLAC".bytes
    private static let vorbisStart: [UInt8] = "\u{1}vorbis".bytes
    private static let opusStart: [UInt8] = "OpusHead".bytes

    let serial: Int
    /// Nil until the headers that say it have come.
    private(set) var format: SoundFormat?
    private let first: [UInt8]
    private var tags: [String: String]? = [:]

    /// Nil if it is not sound that can be recorded.
    init?(beginningWith page: OggPage) {
        serial = page.serial
        first = page.body
        if first.starts(with: Self.opusStart) && first.count >= 19 {
            format = .opus(head: first)
        } else if first.starts(with: Self.flacStart) && first.count >= 51 {
            format = .flac(properties: Int(bigEndian: first[27..<31]) >> 4)
        } else if !first.starts(with: Self.vorbisStart) || first.count < 30 {
            return nil
        }
    }

    /// False if the packet is sound.
    mutating func takeHeader(_ packet: [UInt8]) -> Bool {
        guard let type = packet.first else { return false }
        var isTags: Bool = true
        switch format {
        case .opus: guard packet.starts(with: "OpusTags".utf8) else { return false }
        case .flac:
            guard type != 0xFF else { return false }
            isTags = type & 0x7F == 4
        default:
            guard type & 1 == 1 else { return false }
            isTags = type == 3
            if type == 5 {
                format = .vorbis(identification: first, setup: packet, rate: Int(littleEndian: first[12..<16]))
            }
        }
        if isTags { tags = EmbeddedTags.comments(in: packet) }
        return true
    }

    /// Nil if they have been taken already.
    mutating func takeTags() -> [String: String]? {
        defer { tags = nil }
        return tags
    }
}
