/// What a decoder must be told. Sound of one format can stand in one file.
enum SoundFormat: Equatable {
    /// - Parameter version: As in a frame's header, where 3 is MPEG-1.
    case mpeg(version: Int, layer: Int, rate: Int)
    /// - Parameter configuration: The two bytes of MPEG-4's AudioSpecificConfig.
    case aac(configuration: [UInt8], rate: Int, channels: Int)
    case vorbis(identification: [UInt8], setup: [UInt8], rate: Int)
    case opus(head: [UInt8])
    /// - Parameter properties: The 28 bits of STREAMINFO that give the rate, the channels and the size of a sample.
    case flac(properties: Int)

    /// Samples in a second.
    var rate: Int {
        switch self {
        case .mpeg(_, _, let rate), .aac(_, let rate, _), .vorbis(_, _, let rate): max(1, rate)
        case .opus: 48_000
        case .flac(let properties): max(1, properties >> 8)
        }
    }
}

/// The smallest piece of a stream whose length is known: a frame, or the packets that end on one Ogg page.
struct SoundChunk {
    let format: SoundFormat
    let packets: [[UInt8]]
    let samples: Int
    /// Nil if the station names none.
    var song: SongName?
    /// Whether sound may be missing before it.
    var followsGap: Bool = false

    var seconds: Double { Double(samples) / Double(format.rate) }
}

/// Makes chunks of a stream's bytes, in whatever pieces those arrive. It skips what is not sound.
protocol SoundSplitter {
    mutating func split(_ bytes: [UInt8]) -> [SoundChunk]
}
