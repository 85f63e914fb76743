import Glibc
import Playback
import Support

/// The sound that mpv is playing, which it copies into a named pipe as it arrives.
///
/// mpv tells of a title only when it plays that far, so each chunk waits here until it has been played.
final class PlayerTap: SoundFeed {
    /// mpv chooses the container by the pipe's extension.
    private static let extensions: [String: String] = [
        "mp3": "mp3", "mp2": "mp2", "aac": "aac", "vorbis": "ogg", "opus": "ogg", "flac": "ogg",
    ]
    /// A server names the song that is on within a connection's first seconds.
    private static let firstTitleSeconds: Double = 5
    /// How far the position may run ahead of the clock before sound counts as skipped.
    private static let leeway: Double = 2
    /// After playing for so long, mpv is not going to copy anything.
    private static let patience: Double = 15

    private let player: Player
    private let pipe: Path
    private let inbox: Inbox
    /// mpv would stop playing if the pipe were full, so a thread does nothing but empty it.
    private let emptying: Errand<Void>
    private var splitter: any SoundSplitter
    private var unplayed: ArraySlice<SoundChunk> = []
    /// Seconds that have been played and not yet handed on.
    private var due: Double = 0
    private var last: (position: Double, time: Double)
    private var song: SongName?
    private var awaitsFirstTitle: Bool = true
    private var hasGap: Bool = false

    /// - Parameter folder: One that only the user can enter.
    init(on player: Player, at position: Double, in folder: Path) throws(Failure) {
        let codec: String = player.get("audio-codec-name").string ?? "unknown"
        guard let fileExtension = Self.extensions[codec] else {
            throw Failure(
                .invalid, "record", because: "the station's sound is \(codec), and not MP3, AAC, Vorbis, Opus or FLAC",
                remedy: "Try another of its streams, which `radio search` may find.")
        }
        let pipe: Path = folder.appending("recording.\(fileExtension)")
        try pipe.remove()
        guard pipe.withCString({ mkfifo($0, 0o600) }) == 0 else { throw Failure("make \(pipe)", errno: errno) }
        // Opened for writing too, it neither waits for mpv nor ends.
        let reading: Descriptor = try Descriptor(pipe, flags: O_RDWR)
        let inbox: Inbox = Inbox()
        emptying = try Errand {
            while !Cancellation.isRequested { if reading.isReady(within: 0.05) { inbox.add(try reading.read()) } }
        }
        self.player = player
        self.pipe = pipe
        self.inbox = inbox
        splitter = fileExtension == "ogg" ? OggSplitter() : FrameSplitter()
        // A connection that has only just begun is taken from its first frame.
        let start: Double = position < 1 ? 0 : position
        last = (start, Deadline.now)
        try player.copyStream(from: start, to: pipe)
    }

    deinit {
        player.stopCopying()
        try? pipe.remove()
    }

    func take(from playback: PlaybackSession) throws(Failure) -> [SoundChunk] {
        let hasSkipped: Bool = advance(to: playback.position ?? last.position, isPaused: playback.isPaused)
        let announced: SongName? = playback.outline.song
        if awaitsFirstTitle {
            guard announced != nil || last.position > Self.firstTitleSeconds else { return [] }
            awaitsFirstTitle = false
            song = announced
        }
        let chunks: [SoundChunk] = takePlayed()
        song = announced
        hasGap = hasGap || hasSkipped
        guard due < Self.patience else {
            throw Failure(
                .program, "record", because: "mpv could not copy the station's sound",
                remedy: "Check `config mpv-options`, or try another of its streams.")
        }
        return chunks
    }

    func close(hasPlayedOut: Bool) -> [SoundChunk] {
        if hasPlayedOut { due += Self.leeway }
        return takePlayed()
    }

    /// A stream's own times may start again, or leap over sound that the server no longer had. The clock then stands in.
    /// Returns whether they leapt.
    private func advance(to position: Double, isPaused: Bool) -> Bool {
        let (moved, passed) = (position - last.position, Deadline.now - last.time)
        let hasLeapt: Bool = moved > passed + Self.leeway
        due += hasLeapt || moved < -0.5 ? (isPaused ? 0 : passed) : moved
        last = (position, Deadline.now)
        return hasLeapt
    }

    private func takePlayed() -> [SoundChunk] {
        unplayed += splitter.split(inbox.take())
        var chunks: [SoundChunk] = []
        while var chunk = unplayed.first, chunk.seconds / 2 <= due {
            unplayed.removeFirst()
            due -= chunk.seconds
            chunk.song = song
            chunk.followsGap = hasGap
            hasGap = false
            chunks.append(chunk)
        }
        // A slice keeps all that it was cut from.
        if unplayed.startIndex > unplayed.count { unplayed = Array(unplayed)[...] }
        return chunks
    }
}
