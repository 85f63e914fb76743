import Support

/// Puts a station's sound into a file for each song, and knows which songs are whole.
final class SongCutter {
    let folder: Path
    private var finished: [RecordedFile] = []
    private var current: RecordingFile?
    /// Whether the current song has been recorded from its start, without a gap.
    private var isUnbroken: Bool = false
    private var hasGap: Bool = true
    private var overlap: Overlap = Overlap()

    init(folder: Path) { self.folder = folder }

    var files: [RecordedFile] { finished + [current?.entry].compactMap { $0 } }

    func noteGap() {
        hasGap = true
        overlap.noteGap()
    }

    func add(_ chunks: [SoundChunk], from station: String) throws(Failure) {
        for chunk in chunks {
            if chunk.followsGap { noteGap() }
            guard !overlap.repeats(chunk) else { continue }
            let isNewSong: Bool = current.map { !Self.isSame($0.tags.song, chunk.song) } ?? true
            if hasGap { isUnbroken = false }
            if isNewSong || current?.format != chunk.format || current?.isFull == true {
                try closeFile(isWhole: isUnbroken && isNewSong)
                let tags: RecordingTags = RecordingTags(song: chunk.song, station: station, start: .now)
                current = RecordingFile(for: chunk, tags: tags, in: folder)
                isUnbroken = isNewSong && !hasGap
            }
            hasGap = false
            try current?.add(chunk)
        }
    }

    /// Writes what is waiting, for a while in which no more will come.
    func flush() throws(Failure) { try current?.flush() }

    func close() throws(Failure) { try closeFile(isWhole: false) }

    private func closeFile(isWhole: Bool) throws(Failure) {
        guard let file = current else { return }
        current = nil
        defer { if let entry = file.entry { finished.append(entry) } }
        try file.close(isWhole: isWhole)
    }

    private static func isSame(_ one: SongName?, _ other: SongName?) -> Bool {
        one?.artist == other?.artist && one?.title == other?.title
    }
}

/// A server begins a connection some seconds in the past, so after a drop it sends again what has been recorded.
private struct Overlap {
    private static let rememberedSeconds: Double = 60
    private static let mostRemembered: Int = 8192

    private var recent: ArraySlice<(hash: Int, seconds: Double)> = []
    private var seconds: Double = 0
    private var isAfterGap: Bool = false
    /// The place in `recent` of the chunk that would come next, while they repeat.
    private var expected: Int?

    mutating func noteGap() { isAfterGap = true }

    mutating func repeats(_ chunk: SoundChunk) -> Bool {
        var hasher: Hasher = Hasher()
        for packet in chunk.packets { packet.withUnsafeBytes { hasher.combine(bytes: $0) } }
        let hash: Int = hasher.finalize()
        if isAfterGap { expected = recent.lastIndex { $0.hash == hash } }
        isAfterGap = false
        if let place = expected, recent[safe: place]?.hash == hash {
            expected = place + 1
            return true
        }
        expected = nil
        recent.append((hash, chunk.seconds))
        seconds += chunk.seconds
        while seconds > Self.rememberedSeconds || recent.count > Self.mostRemembered, let oldest = recent.popFirst() {
            seconds -= oldest.seconds
        }
        // A slice keeps all that it was cut from.
        if recent.startIndex > recent.count { recent = Array(recent)[...] }
        return false
    }
}
