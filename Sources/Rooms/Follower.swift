import Listening
import Support
import TextTools

/// Makes a listener's playback do what the DJ's does.
final class Follower {
    private static let checkSeconds: Double = 0.2

    /// The listener has paused for themselves.
    var isHeld: Bool = false
    /// The track that cannot start until its file has arrived.
    private(set) var awaited: PlayableSource?
    private let playback: PlaybackSession
    private let cache: TrackCache
    private let announce: (String) -> Void
    private var startedTrack: Int?
    private var announcedTrack: Int?
    private var drift: DriftControl = DriftControl()
    private var nextCheck: Deadline = Deadline(in: 0)
    private var last: RoomState?

    init(playback: PlaybackSession, cache: TrackCache, announce: @escaping (String) -> Void) {
        self.playback = playback
        self.cache = cache
        self.announce = announce
    }

    func stop() {
        if playback.source != nil { playback.stop() }
        startedTrack = nil
        awaited = nil
    }

    /// - Parameter offset: How far the DJ's clock is ahead of ours.
    func follow(_ state: RoomState, offset: Double, events: [PlaybackSession.Event]) {
        guard let track = state.track else { return stop() }
        let hasJumped =
            last.map { abs($0.position(at: state.clock) - state.position) > 0.3 || $0.isRunning != state.isRunning }
            ?? false
        last = state
        for case .failed(let failure) in events { announce(failure.description) }
        do throws(Failure) {
            // The listener's copy may have run out a moment before the DJ sought back in it.
            if startedTrack != track.number || (hasJumped && playback.source == nil) {
                return try start(track, at: state.position(at: Deadline.now + offset), in: state)
            }
            playback.describe(as: track.source.song)
            if playback.isSounding && announcedTrack != track.number && (state.isRunning || state.isPaused) {
                announcedTrack = track.number
                playback.announceTrack(in: state.name)
            }
            let pauses = isHeld || state.isPaused || (!state.isRunning && !playback.isLive)
            if playback.source != nil && playback.isPaused != pauses { try playback.setPaused(pauses) }
            if hasJumped { drift.forgetSeek() }
            if hasJumped || nextCheck.hasPassed { try keepInStep(with: state, offset: offset) }
        } catch {
            announce(error.description)
        }
    }

    private func start(_ track: RoomTrack, at position: Double, in state: RoomState) throws(Failure) {
        var source = track.source
        if let file = track.file {
            guard let path = cache.path(of: file) else {
                stop()
                guard cache.hasGivenUp(on: file) else {
                    awaited = source
                    return
                }
                startedTrack = track.number
                throw Failure(
                    .damaged, "play \(source.label.quoted)", because: "it did not arrive whole",
                    remedy: "Wait for the next track, or ask the DJ to queue this one again.")
            }
            source.addresses = [path.text]
        }
        startedTrack = track.number
        awaited = nil
        drift = DriftControl()
        // An address may turn out to be live, and then has no position to start at.
        try playback.play(source, at: track.file == nil ? 0 : position, paused: isHeld || state.isPaused)
    }

    private func keepInStep(with state: RoomState, offset: Double) throws(Failure) {
        guard !isHeld, playback.isSeekable, let position = playback.now.position else { return }
        nextCheck = Deadline(in: Self.checkSeconds)
        let now = Deadline.now
        switch drift.correction(
            position: position, target: state.position(at: now + offset), isRunning: state.isRunning, now: now)
        {
        case .seek(let target): try playback.seek(to: target)
        case .speed(let speed): try playback.setSpeed(speed)
        case nil: break
        }
    }
}
