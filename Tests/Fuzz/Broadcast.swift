import Support

@testable import Listening

/// From a station's bytes to those of its recording.
func fuzzBroadcast(_ bytes: [UInt8]) {
    let splitters: [any SoundSplitter] = [
        FrameSplitter(), OggSplitter { $0["title"].flatMap(SongName.init(parsing:)) },
    ]
    for var splitter in splitters {
        for input in [bytes, withRightChecksums(bytes)] {
            let chunks: [SoundChunk] = input.chunks(of: 1000).flatMap { splitter.split(Array($0)) }
            guard let first = chunks.first else { continue }
            let alike: [SoundChunk] = chunks.filter { $0.format == first.format }
            var tags: RecordingTags = RecordingTags(song: first.song, station: "Gull FM", start: Timestamp(seconds: 0))
            var container: any SoundContainer = first.container
            let start: Int = container.head(with: tags).count
            let size: Int = start + container.body(of: alike).count
            container.note(alike, writtenAt: start..<size)
            tags.isWhole = true
            precondition(container.closing(with: tags, size: size).allSatisfy { (0...size).contains($0.offset) })
            precondition(container.fileExtension == "m4a" || container.head(with: tags).count == start)
            precondition(!tags.fileName(extension: "mp3", attempt: 1).utf8.contains(UInt8(ascii: "/")))
        }
    }
}

/// Otherwise no changed page would get past its checksum.
private func withRightChecksums(_ bytes: [UInt8]) -> [UInt8] {
    var mended: [UInt8] = []
    var rest: ArraySlice<UInt8> = bytes[...]
    while let length = OggPage.length(at: rest) {
        var page: [UInt8] = Array(rest.prefix(length))
        page.replaceSubrange(22..<26, with: [0, 0, 0, 0])
        page.replaceSubrange(22..<26, with: Checksum.oggPage.of(page).littleEndian(4))
        mended += page
        rest = rest.dropFirst(length)
    }
    return mended
}
