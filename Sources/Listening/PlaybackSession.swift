import Markup
import Model
import Playback
import Support
import TextTools

/// Plays one source at a time: connects, reconnects, and notices which song is on.
/// It belongs to the player's thread.
package final class PlaybackSession {
    package enum Event {
        /// Sound has begun, after a load or a seek.
        case sounding
        case finished
        case failed(Failure)
    }

    /// Seconds to wait before each round of a dropped stream's addresses. The last is repeated.
    private static let pauses: [Double] = [0.3, 1, 1, 2, 2, 4, 4, 8, 15]
    private static let roundsBeforeFirstSound: Int = 2
    private static let roundsAfterDrop: Int = 48
    /// A stream that lasts this long has recovered, and its next drop starts from the shortest pause.
    private static let steadySeconds: Double = 15

    private(set) var player: Player?
    package private(set) var source: PlayableSource?
    package private(set) var isPaused: Bool = false
    package private(set) var isLive: Bool = false
    /// Nil while connecting.
    private var soundingSince: Double?
    private var hasSounded: Bool = false
    private var isReconnecting: Bool = false
    private var failedAttempts: Int = 0
    private var retry: Deadline?
    private var song: SongName?
    private var streamName: String?
    private var volume: Int
    private let options: [String]
    private let log: HeardLog
    private let announce: (String) -> Void

    init(options: [String], volume: Int, log: HeardLog, announce: @escaping (String) -> Void) {
        self.options = options
        self.volume = volume
        self.log = log
        self.announce = announce
    }

    package var isSounding: Bool { soundingSince != nil }

    /// How long the thread may sleep before `tick` is due, if the player says nothing.
    var pollTimeout: Double { player?.hasWaitingEvents == true ? 0 : retry?.remaining ?? 1 }

    package var now: NowPlaying {
        var now = NowPlaying(volume: volume)
        guard let source else { return now }
        now.state = isPaused ? .paused : isSounding ? .playing : .connecting
        now.source = source
        now.song = song
        now.station = station
        if isSounding { now.position = position }
        return now
    }

    package func play(_ source: PlayableSource, at seconds: Double = 0, paused: Bool = false) throws(Failure) {
        self.source = source
        song = source.song
        streamName = nil
        isPaused = paused
        isLive = source.kind == .station
        hasSounded = false
        isReconnecting = false
        failedAttempts = 0
        do { try connect(at: seconds) } catch {
            stop()
            throw error
        }
    }

    package func stop() {
        try? player?.unload()
        source = nil
        song = nil
        soundingSince = nil
        retry = nil
        isPaused = false
    }

    package func setPaused(_ isPaused: Bool) throws(Failure) {
        self.isPaused = isPaused
        try player?.set("pause", JSON(isPaused))
    }

    package var isSeekable: Bool { isSounding && !isLive && player?.get("seekable").bool == true }

    package func seek(to seconds: Double) throws(Failure) {
        guard isSeekable else {
            let reason =
                source == nil
                ? "nothing is playing" : isSounding ? "a live stream has no positions" : "the track is still loading"
            throw Failure(.invalid, "seek", because: reason, remedy: "`now` says what is playing.")
        }
        try player?.seek(to: seconds)
    }

    package func setSpeed(_ speed: Double) throws(Failure) { try player?.set("speed", JSON(speed)) }

    /// Takes the DJ's word for what a track is.
    package func describe(as song: SongName?) { if !isLive && source != nil { self.song = song ?? self.song } }

    /// Says which track a room has started, and notes it as heard there. A live stream announces its own songs.
    package func announceTrack(in room: String) {
        announce("♪ \(room): \(station ?? now.line)")
        if let song, !isLive { log.add(HeardSong(artist: song.artist, title: song.title, station: room)) }
    }

    func setVolume(_ volume: Int) throws(Failure) {
        self.volume = volume
        try player?.set("volume", JSON(volume))
    }

    /// One more address for the station that is playing, should the others fail.
    func offer(_ address: String, for name: String) {
        guard source?.name == name, source?.addresses.contains(address) == false else { return }
        source?.addresses.append(address)
        if !isSounding { failedAttempts = min(failedAttempts, source?.addresses.count ?? 0) }
    }

    /// Handles what the player has said and what has fallen due.
    func tick() -> [Event] {
        var events: [Event] = (player?.takeEvents() ?? []).compactMap(handle)
        if retry?.hasPassed == true {
            do { try connect() } catch { events.append(giveUp(error)) }
        }
        log.flush()
        return events
    }

    /// `time-pos` moves in steps of tens of milliseconds, but it is known during a seek and `audio-pts` is not.
    private var position: Double? {
        (player?.get("audio-pts").double ?? player?.get("time-pos").double).map { max(0, $0) }
    }

    private var station: String? { isLive ? (source?.kind == .address ? streamName : nil) ?? source?.name : nil }

    private func connect(at seconds: Double = 0) throws(Failure) {
        retry = nil
        soundingSince = nil
        guard let addresses = source?.safeAddresses.nonEmpty else {
            throw Failure(
                .invalid, "play", because: "it has no address that is a network stream", remedy: "Check it with `show`."
            )
        }
        if player == nil { player = try Player(options: options, volume: volume) }
        try player?.setReferer(source?.referer)
        try player?.load(
            addresses[failedAttempts % addresses.count], at: seconds, paused: isPaused,
            isSealed: source?.kind == .roomTrack)
    }

    private func handle(_ event: Player.Event) -> Event? {
        if event == .exited { player = nil }
        guard let source else { return nil }
        switch event {
        case .playing:
            if isReconnecting { announce("Reconnected to \(station ?? source.name).") }
            if source.kind == .address && !hasSounded {
                isLive = player?.get("file-size").int == nil || tag("icy-name") != nil
            }
            soundingSince = soundingSince ?? Deadline.now
            hasSounded = true
            isReconnecting = false
            readTags(of: source)
            return .sounding
        case .tagsChanged:
            if isSounding { readTags(of: source) }
            return nil
        case .ended(let error): return ended(source, error: error)
        case .exited: return ended(source, error: .playerExited)
        }
    }

    private func ended(_ source: PlayableSource, error: PlaybackError?) -> Event? {
        let action = "play \(source.label.quoted)"
        if let error, error == .noSoundDevice {
            return giveUp(
                Failure(
                    .program, action, because: error.description,
                    remedy: "Check that sound works, or choose one with `config mpv-options`."))
        }
        guard isLive else {
            guard let error else {
                stop()
                return .finished
            }
            let reason =
                [.file, .roomTrack].contains(source.kind)
                ? "mpv could not play it (\(error))" : "it could not be reached or played (\(error))"
            return giveUp(
                Failure(.invalid, action, because: reason, remedy: "Check that it is there, and that it is audio."))
        }
        if let since = soundingSince {
            announce("Lost \(station ?? source.name). Reconnecting…")
            // The same address first, unless it keeps dropping.
            let count = max(1, source.safeAddresses.count)
            if Deadline.now - since > Self.steadySeconds { failedAttempts = failedAttempts % count - 1 }
            soundingSince = nil
            isReconnecting = true
        }
        return scheduleRetry(of: source, action: action, error: error)
    }

    private func scheduleRetry(of source: PlayableSource, action: String, error: PlaybackError?) -> Event? {
        failedAttempts += 1
        let (round, position) = failedAttempts.quotientAndRemainder(dividingBy: max(1, source.safeAddresses.count))
        guard round < (hasSounded ? Self.roundsAfterDrop : Self.roundsBeforeFirstSound) else {
            let reason =
                hasSounded ? "its stream dropped and has not come back" : "its stream could not be reached or played"
            return giveUp(
                Failure(
                    .network, action, because: reason + (error.map { " (\($0))" } ?? ""),
                    remedy:
                        "Check your connection. If the station has moved, `radio refresh` or `edit` gives it a new address."
                ))
        }
        retry = Deadline(in: position > 0 ? 0 : Self.pauses[min(round, Self.pauses.count - 1)])
        return nil
    }

    private func giveUp(_ failure: Failure) -> Event {
        stop()
        return .failed(failure)
    }

    private func tag(_ key: String) -> String? {
        guard let bytes = player?.get("metadata/by-key/\(key)").string?.losslessBytes else { return nil }
        return AnnouncedText.decode(bytes, encoding: source?.encoding).decodingHTMLEntities.singleLine.nonEmpty
    }

    private func readTags(of source: PlayableSource) {
        guard source.kind != .preview else { return }
        let tagged = tag("title").flatMap { title in
            tag("artist").map { SongName(artist: $0, title: title, album: tag("album")) } ?? SongName(parsing: title)
        }
        guard isLive else {
            song = tagged.flatMap { $0.artist.isEmpty && song?.artist.isEmpty == false ? nil : $0 } ?? song
            song?.duration = player?.get("duration").double
            return
        }
        streamName = tag("icy-name")
        let announced = tag("icy-title")
        let ownNames = [source.name, streamName].compactMap(\.?.folded)
        let isOwnName = (announced ?? tagged?.line).map { ownNames.contains($0.folded) } == true
        let current = isOwnName ? nil : announced.flatMap(SongName.init(announced:)) ?? tagged
        guard current != song else { return }
        song = current
        guard let current, let station else { return }
        log.add(HeardSong(artist: current.artist, title: current.title, station: station))
        announce("♪ \(station): \(current.line)")
    }
}
