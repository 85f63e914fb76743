import Support
import TextTools

/// What plays on the player's thread: one source, the queue or a room. Every control goes through `perform`.
final class Deck {
    let playback: PlaybackSession
    let queue: QueuePlayer
    let recorder: Recorder
    private(set) var room: (any RoomSession)?
    /// False if the last thing ended because it could not be played.
    private(set) var succeeded: Bool = true
    private let announce: (String) -> Void
    private let openRoom: RoomSession.Opener
    private var bedtime: Deadline?

    init(_ setup: PlayerHost.Setup) {
        announce = setup.news.post
        openRoom = setup.openRoom
        let log: HeardLog = HeardLog(folder: setup.folder, announce: announce)
        playback = PlaybackSession(options: setup.options, volume: setup.volume, log: log, announce: announce)
        queue = QueuePlayer(folder: setup.folder, playback: playback, announce: announce)
        recorder = Recorder(of: playback, in: setup.folder, announce: announce)
    }

    var isBusy: Bool { playback.source != nil || room != nil }

    /// How long the thread may sleep before `tick` is due.
    var pollTimeout: Double { min(playback.pollTimeout, room?.pollTimeout ?? 1, bedtime?.remaining ?? 1) }

    var position: Double? { (playback.isSounding ? playback.position : nil) ?? (queue.isOn ? queue.seconds : nil) }

    var now: NowPlaying {
        var now: NowPlaying = playback.outline
        now.position = position
        now.room = room?.status
        now.queue = queue.status
        now.recording = recorder.status
        now.sleep = isBusy ? bedtime?.remaining : nil
        // From one song to the next the sound does not stop.
        if now.state == .connecting && queue.isOn && queue.isFlowing { now.state = .playing }
        if let awaited = now.room.flatMap({ PlayableSource(json: $0.details["waiting"]) }) {
            now.state = .connecting
            now.source = awaited
            now.song = awaited.song
        }
        return now
    }

    func tick() {
        let label: String = playback.source?.label ?? ""
        let events: [PlaybackSession.Event] = playback.tick()
        recorder.tick()
        if let room {
            room.tick(events)
        } else if queue.isOn {
            succeeded = queue.tick(events)
        } else {
            for event in events { report(event, about: label) }
        }
        if room == nil, let name = playback.source?.songID.flatMap(queue.songs.nameIfChanged) {
            playback.rename(as: name)
        }
        guard bedtime?.hasPassed == true else { return }
        bedtime = nil
        announce("The sleep timer has stopped the sound." + (queue.isOn ? " `resume` goes on." : ""))
        queue.hold()
        playback.stop()
    }

    func leaveEndedRoom() {
        guard let outcome = room?.outcome else { return }
        succeeded = outcome
        room = nil
    }

    func close() {
        recorder.close()
        queue.hold()
        room?.close()
        playback.stop()
    }

    /// - Parameter isFromHere: It was typed in this process, whose user sees the answer and needs no announcement.
    func perform(_ request: PlayerRequest, isFromHere: Bool) throws {
        defer { recorder.closeIfStationHasGone() }
        switch request {
        case .now: break
        case .record(let request): try recorder.perform(request)
        case .volume(let volume): try playback.setVolume(volume)
        case .offer(let address, let station): playback.offer(address, for: station)
        case .toggle:
            try perform(playback.isPaused || playback.source == nil ? .resume : .pause, isFromHere: isFromHere)
        case .openRoom(let json): try enterRoom(json)
        default: try room?.perform(request) ?? performAlone(request, isFromHere: isFromHere)
        }
    }

    private func performAlone(_ request: PlayerRequest, isFromHere: Bool) throws {
        switch request {
        case .play(let source):
            try playback.play(source)
            queue.clear()
        case .queue(let request): try queue.perform(request, announcing: !isFromHere)
        case .resume where playback.source == nil: try queue.resume(announcing: !isFromHere)
        case .pause, .resume:
            try requireSound(to: "pause")
            try playback.setPaused(request == .pause)
            queue.notePosition()
        case .stop:
            queue.end()
            playback.stop()
        case .seek(let seconds, let isRelative):
            try requireSound(to: "seek")
            let target: Double = max(0, seconds + (isRelative ? position ?? 0 : 0))
            if queue.isOn { try queue.seek(to: target, announcing: !isFromHere) } else { try playback.seek(to: target) }
        case .sleep(let seconds):
            if seconds != nil { try requireSound(to: "set the sleep timer") }
            bedtime = seconds.map { Deadline(in: $0) }
        default: throw Failure.notInRoom
        }
    }

    private func requireSound(to action: String) throws(Failure) {
        if playback.source == nil { throw Failure.nothingPlaying(action, queue: queue.status) }
    }

    private func enterRoom(_ json: JSON) throws {
        guard room == nil else {
            throw Failure(
                .invalid, "enter another room", because: "you are in one already",
                remedy: "`leave` it first, or close it with `dj stop`.")
        }
        queue.notePosition()
        room = try openRoom(json, playback, announce)
        queue.hold()
        bedtime = nil
    }

    private func report(_ event: PlaybackSession.Event, about label: String) {
        switch event {
        case .sounding: succeeded = true
        case .finished:
            announce("Finished \(label.quoted).")
            // Songs that were queued meanwhile come next.
            guard queue.status.position != nil else { return }
            do { try queue.resume(announcing: true) } catch { announce(Failure(error).description) }
        case .failed(let failure):
            succeeded = false
            announce(failure.description)
        }
    }
}
