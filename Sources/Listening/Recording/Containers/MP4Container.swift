/// AAC in an M4A file.
///
/// A plain one cannot be played until its index is written, at the end. So this grows in fragments, which need none.
/// Closing adds the index, and then turns all that came before it into the data of a plain file.
struct MP4Container: SoundContainer {
    private static let samplesPerFrame: Int = 1024
    private static let fileType: [UInt8] = box("ftyp", "M4A \0\0\0\0M4A mp42isom".bytes)
    private static let itemNames: [RecordingTags.Field: String] = [
        .title: "©nam", .artist: "©ART", .station: "©alb", .date: "©day", .comment: "©cmt",
    ]
    private static let identityMatrix: [UInt8] = words(0x10000, 0, 0, 0, 0x10000, 0, 0, 0, 0x4000_0000)

    let fileExtension: String = "m4a"
    private let configuration: [UInt8]
    private let rate: Int
    private let channels: Int
    /// Of each frame, as the index has them.
    private var sizes: [UInt8] = []
    /// Where the frames of each fragment begin, and how many they are.
    private var runs: [(offset: Int, count: Int)] = []

    init(configuration: [UInt8], rate: Int, channels: Int) {
        self.configuration = configuration
        self.rate = rate
        self.channels = channels
    }

    private var frameCount: Int { sizes.count / 4 }
    private var duration: Int { frameCount * Self.samplesPerFrame }

    func head(with tags: RecordingTags) -> [UInt8] {
        let empty = [UInt8](
            joining: box("stts", words(0, 0)), box("stsc", words(0, 0)), box("stsz", words(0, 0, 0)),
            box("stco", words(0, 0)))
        let defaults: [UInt8] = box("mvex", box("trex", words(0, 1, 1, Self.samplesPerFrame, 0, 0)))
        return [UInt8](joining: Self.fileType, box("free"), movie(index: empty, with: defaults + metadata(tags)))
    }

    func body(of chunks: [SoundChunk]) -> [UInt8] {
        let frames: [[UInt8]] = chunks.flatMap(\.packets)
        func fragment(dataOffset: Int) -> [UInt8] {
            let run: [UInt8] = box("trun", words(0x201, frames.count, dataOffset), frames.flatMap { words($0.count) })
            let track: [UInt8] = box("traf", box("tfhd", words(0x20000, 1)), box("tfdt", words(0, duration)), run)
            return box("moof", box("mfhd", words(0, runs.count + 1)), track)
        }
        return fragment(dataOffset: fragment(dataOffset: 0).count + 8) + box("mdat", Array(frames.joined()))
    }

    mutating func note(_ chunks: [SoundChunk], writtenAt place: Range<Int>) {
        let counts: [Int] = chunks.flatMap(\.packets).map(\.count)
        sizes += counts.flatMap { words($0) }
        runs.append((place.upperBound - counts.reduce(0, +), counts.count))
    }

    func closing(with tags: RecordingTags, size: Int) -> [Patch] {
        let index = [UInt8](
            joining: box("stts", words(0, 1, frameCount, Self.samplesPerFrame)),
            box("stsc", words(0, runs.count), runs.enumerated().flatMap { words($0 + 1, $1.count, 1) }),
            box("stsz", words(0, 0, frameCount), sizes),
            box("stco", words(0, runs.count), runs.flatMap { words($0.offset) }))
        let start: Int = Self.fileType.count
        return [(size, movie(index: index, with: metadata(tags))), (start, words(size - start) + "mdat".bytes)]
    }

    private func movie(index: [UInt8], with rest: [UInt8]) -> [UInt8] {
        let fullVolume: Int = 0x100_0000
        let movieHeader: [UInt8] = box(
            "mvhd", words(0, 0, 0, rate, duration, 0x10000, fullVolume, 0, 0), Self.identityMatrix, [UInt8](zeros: 24),
            words(2))
        let trackHeader: [UInt8] = box(
            "tkhd", words(3, 0, 0, 1, 0, duration, 0, 0, 0, fullVolume), Self.identityMatrix, words(0, 0))
        let inThisFile: [UInt8] = box("dinf", box("dref", words(0, 1), box("url ", words(1))))
        let table: [UInt8] = box("stbl", box("stsd", words(0, 1), soundDescription), index)
        let noLanguage: Int = 0x55C4_0000
        let media: [UInt8] = box(
            "mdia", box("mdhd", words(0, 0, 0, rate, duration, noLanguage)), handler("soun\0\0\0\0"),
            box("minf", box("smhd", words(0, 0)), inThisFile, table))
        return box("moov", movieHeader, box("trak", trackHeader, media), rest)
    }

    private var soundDescription: [UInt8] {
        func descriptor(_ tag: UInt8, _ parts: [UInt8]...) -> [UInt8] {
            [tag, UInt8(clamping: parts.joined().count)] + parts.joined()
        }
        // MPEG-4 audio, with its buffer size and bit rates left unsaid.
        let decoder: [UInt8] = descriptor(4, [0x40, 0x15], [UInt8](zeros: 11), descriptor(5, configuration))
        return box(
            "mp4a", words(0, 1, 0, 0, max(1, channels) << 16 | 16, 0, rate > 0xFFFF ? 0 : rate << 16),
            box("esds", words(0), descriptor(3, [0, 1, 0], decoder, descriptor(6, [2]))))
    }

    private func metadata(_ tags: RecordingTags) -> [UInt8] {
        let items: [UInt8] = tags.fields.flatMap { field, text in
            box(Self.itemNames[field, default: "free"], box("data", words(1, 0), text.bytes))
        }
        return box("udta", box("meta", words(0), handler("mdirappl"), box("ilst", items)))
    }

    private func handler(_ typeAndMaker: String) -> [UInt8] {
        box("hdlr", words(0, 0), typeAndMaker.bytes, [UInt8](zeros: 9))
    }
}

/// - Parameter name: Four characters of Latin-1.
private func box(_ name: String, _ parts: [UInt8]...) -> [UInt8] {
    let content: [UInt8] = Array(parts.joined())
    return words(content.count + 8) + name.unicodeScalars.map { UInt8(truncatingIfNeeded: $0.value) } + content
}

private func words(_ numbers: Int...) -> [UInt8] { numbers.flatMap { $0.bigEndian(4) } }
