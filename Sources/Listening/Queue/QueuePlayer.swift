import Model
import Playback
import Support
import TextTools

/// Plays the queue, one song into the next, and keeps its place on disk. It belongs to the player's thread.
final class QueuePlayer {
    private static let secondsBetweenSaves: Double = 2
    /// How many missing files may lie between two songs that are joined without a gap.
    private static let lookAhead: Int = 20

    var queue: SongQueue
    /// How far into the current song it is, as last noted.
    var seconds: Double
    /// Whether the sound is the queue's.
    private(set) var isOn: Bool = false
    /// Whether the current song follows on from the one before.
    private(set) var isFlowing: Bool = false
    var skipped: SkippedSongs
    /// Songs that mpv could not play. `back` passes them, or it would never get beyond one.
    private(set) var broken: Set<Int> = []
    let songs: QueueSongs
    let playback: PlaybackSession
    let announce: (String) -> Void
    private let saved: SavedQueue
    private var nextSave: Deadline = Deadline(in: 0)
    private var owesAnnouncement: Bool = false
    /// Whether any song has sounded since the queue was started.
    var hasPlayed: Bool = false
    private var hasFailed: Bool = false
    private var hasUnsavedEntries: Bool = false
    private var cannotSave: Bool = false

    init(folder: LibraryFolder, playback: PlaybackSession, announce: @escaping (String) -> Void) {
        saved = SavedQueue(in: folder)
        (queue, seconds) = saved.load()
        songs = QueueSongs(folder: folder)
        skipped = SkippedSongs(announce: announce)
        self.playback = playback
        self.announce = announce
        // The place would otherwise go on promising a queue whose file is lost or damaged.
        if saved.place().status != queue.status { save() }
    }

    var entries: [QueueEntry] { queue.entries }

    var status: QueueStatus {
        var status: QueueStatus = queue.status
        status.isOn = isOn
        return status
    }

    var gain: ReplayGain { !songs.usesReplayGain ? .off : queue.plainOrder == nil ? .album : .track }

    /// Returns false if it has ended because nothing could be played.
    func tick(_ events: [PlaybackSession.Event]) -> Bool {
        do {
            for event in events where isOn { try handle(event) }
        } catch {
            abandon(saying: Failure(error).description)
        }
        if nextSave.hasPassed && !playback.isPaused { notePosition() }
        return !hasFailed
    }

    /// Plays what a search has found, and reports what it has passed.
    func start(_ search: QueueSongs.Search, at offset: Double = 0, paused: Bool = false, announcing: Bool) throws {
        for song in search.passed { skipped.add(song) { songs.obstacle(to: song) } }
        guard let (position, source) = search.found, skipped.count < queue.entries.count else {
            return runOut(announcing: announcing)
        }
        queue.position = position
        seconds = search.passed.isEmpty ? offset : 0
        owesAnnouncement = announcing
        hasPlayed = hasPlayed && isOn
        (isOn, isFlowing, hasFailed) = (false, false, false)
        defer { save() }
        try playback.play(source, at: seconds, paused: paused, gain: gain)
        isOn = true
        prepareNext()
    }

    /// mpv must have the next song before this one ends.
    func prepareNext() {
        guard isOn else { return }
        let search: QueueSongs.Search? = try? songs.search(upcoming().prefix(Self.lookAhead), in: queue)
        try? playback.player?.setFollower(search?.found?.source.addresses.first)
    }

    func notePosition() {
        guard isOn else { return }
        if playback.isSounding, let position = playback.position { seconds = position }
        save()
    }

    /// Stops the sound, and keeps the place for `resume`.
    func hold() {
        guard isOn else { return }
        notePosition()
        isOn = false
        // A room may have taken over already.
        if playback.source?.songID != nil { playback.stop() }
    }

    /// Leaves `resume` nothing to go on with. The entries stay.
    func end() {
        if isOn { playback.stop() }
        isOn = false
        guard queue.position != nil else { return }
        queue.position = nil
        seconds = 0
        save()
    }

    /// Leaves the sound alone.
    func clear() {
        isOn = false
        guard !queue.entries.isEmpty else { return }
        queue.replace(with: [], isShuffled: false)
        seconds = 0
        save(withEntries: true)
    }

    func save(withEntries: Bool = false) {
        nextSave = Deadline(in: Self.secondsBetweenSaves)
        hasUnsavedEntries = hasUnsavedEntries || withEntries
        do {
            if hasUnsavedEntries { try saved.saveEntries(of: queue) }
            hasUnsavedEntries = false
            try saved.savePlace(in: queue, seconds: seconds)
            cannotSave = false
        } catch {
            if !cannotSave { announce(Failure(error).during("keep the queue for `resume`").description) }
            cannotSave = true
        }
    }

    /// The positions that follow when the current song has played to its end.
    private func upcoming() -> some Collection<Int> {
        queue.positions(from: (queue.position ?? 0) + (queue.repeatMode == .one ? 0 : 1))
    }

    private func handle(_ event: PlaybackSession.Event) throws {
        switch event {
        case .sounding:
            guard playback.source != nil else { return }
            skipped.sumUp()
            var now: NowPlaying = playback.now
            now.queue = status
            if owesAnnouncement, let line = now.queueLine { announce("♪ \(line)") }
            owesAnnouncement = false
        case .finished: try goOn()
        case .failed(let failure):
            guard case let error? = playback.lastError, error != .noSoundDevice, error != .playerExited else {
                return abandon(saying: failure.description + " `resume` goes on with the queue.")
            }
            // It began too near its end for any sound.
            if seconds > 0 && error == .nothingPlayed { return try goOn() }
            try passBrokenSong(error)
        }
    }

    private func goOn() throws {
        hasPlayed = true
        skipped.endRow()
        if let song = queue.current?.song { broken.remove(song) }
        let positions = upcoming()
        let search: QueueSongs.Search = try songs.search(positions, in: queue)
        skipped.begin(at: positions.first.map { queue.entries[$0] }, seconds: 0)
        try start(search, paused: playback.wasPaused, announcing: search.found?.position != queue.position)
        isFlowing = isOn
    }

    private func passBrokenSong(_ error: PlaybackError) throws {
        guard let position = queue.position, let song = queue.current?.song else { return }
        broken.insert(song)
        skipped.add(song) { (songs.obstacle(to: song).name, "mpv could not play its file (\(error))") }
        let search: QueueSongs.Search = try songs.search(queue.positions(from: position + 1), in: queue)
        try start(search, paused: playback.wasPaused, announcing: true)
    }

    /// After a long row of failures the place is kept, since the drive may only be unplugged.
    private func runOut(announcing: Bool) {
        skipped.sumUp()
        let isFailure: Bool = skipped.isLongRow || (skipped.count > 0 && !hasPlayed) || skipped.count >= entries.count
        guard isFailure, let (entry, offset) = skipped.start else {
            if announcing { announce("The queue has ended.") }
            return end()
        }
        queue.position = queue.entries.firstIndex(of: entry)
        seconds = offset
        abandon(saying: "The queue has stopped, since no song that is left could be played. `resume` tries again.")
    }

    private func abandon(saying message: String) {
        announce(message)
        (isOn, hasFailed) = (false, true)
        playback.stop()
        save()
    }
}
