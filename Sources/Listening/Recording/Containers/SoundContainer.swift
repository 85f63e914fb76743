/// The layout of one file, which is complete and has the right length after each piece that is added to it.
protocol SoundContainer {
    typealias Patch = (offset: Int, bytes: [UInt8])

    var fileExtension: String { get }

    /// What comes before the sound that has been noted so far. Its size never changes.
    func head(with tags: RecordingTags) -> [UInt8]
    /// What is to be added for these.
    func body(of chunks: [SoundChunk]) -> [UInt8]
    /// Their body has been written there.
    mutating func note(_ chunks: [SoundChunk], writtenAt place: Range<Int>)
    /// The last changes to the file, which is playable after each.
    func closing(with tags: RecordingTags, size: Int) -> [Patch]
}

extension SoundContainer {
    func closing(with tags: RecordingTags, size _: Int) -> [Patch] { [(0, head(with: tags))] }
}

extension SoundChunk {
    /// An empty one for sound like this, of a kind that `import` takes.
    var container: any SoundContainer {
        switch format {
        case .mpeg: MP3Container(firstFrame: packets.first ?? [])
        case .aac(let configuration, let rate, let channels):
            MP4Container(configuration: configuration, rate: rate, channels: channels)
        case .vorbis(let identification, let setup, _): OggContainer(first: identification, vorbisSetup: setup)
        case .opus(let head): OggContainer(first: head, vorbisSetup: nil)
        case .flac(let properties): FLACContainer(properties: properties)
        }
    }
}
