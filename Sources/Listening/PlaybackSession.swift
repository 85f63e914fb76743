import Model
import Playback
import Services
import Support
import TextTools

/// Plays one source at a time, and makes of mpv's events a start, an end, a failure or another try.
/// It belongs to the player's thread.
package final class PlaybackSession {
    package enum Event {
        /// Sound has begun, after a load or a seek.
        case sounding
        case finished
        case failed(Failure)
    }

    private(set) var player: Player?
    package private(set) var source: PlayableSource?
    package private(set) var isPaused: Bool = false
    package private(set) var isLive: Bool = false
    /// Nil while connecting.
    private var soundingSince: Double?
    private var attempts: Attempts = Attempts()
    private var retry: Deadline?
    private var watch: SongWatch = SongWatch()
    private var addresses: StreamAddresses = StreamAddresses()
    /// Of what is sounding, if that came from an address.
    private var nature: StreamNature?
    /// Why the last thing that failed did so.
    private(set) var lastError: PlaybackError?
    /// Whether what has ended was paused then.
    private(set) var wasPaused: Bool = false
    /// How often sound has begun, after a load or a seek.
    private(set) var startCount: Int = 0
    /// How often a source has been put on.
    private(set) var playCount: Int = 0
    private var volume: Int
    private var gain: ReplayGain = .off
    private let network: PlayerNetwork
    private let log: HeardLog
    private let announce: (String) -> Void

    init(options: [String], volume: Int, log: HeardLog, announce: @escaping (String) -> Void) {
        network = PlayerNetwork(options: options)
        self.volume = volume
        self.log = log
        self.announce = announce
    }

    package var isSounding: Bool { soundingSince != nil }

    /// Whether the address gives a whole recording, even if it was saved as a station.
    var hasEnd: Bool { nature == .recording }

    /// How long the thread may sleep before `tick` is due, if the player says nothing.
    var pollTimeout: Double {
        if player?.hasWaitingEvents == true { return 0 }
        return retry?.remaining ?? (addresses.isReading || watch.isLooking ? 0.05 : 1)
    }

    package var now: NowPlaying {
        var now: NowPlaying = outline
        if isSounding { now.position = position }
        return now
    }

    /// Without the position, for which mpv must be asked.
    var outline: NowPlaying {
        var now = NowPlaying(volume: volume)
        guard let source else { return now }
        now.state = isPaused ? .paused : isSounding ? .playing : .connecting
        now.source = source
        now.song = watch.song
        now.station = station
        return now
    }

    package func play(
        _ source: PlayableSource, at seconds: Double = 0, paused: Bool = false, gain: ReplayGain = .off
    ) throws(Failure) {
        self.source = source
        playCount += 1
        self.gain = gain
        lastError = nil
        watch.begin(with: source)
        isPaused = paused
        isLive = source.kind == .station
        attempts = Attempts()
        addresses = StreamAddresses(source.safeAddresses)
        if let proxy = addresses.all.compactMap(network.proxy).first(where: { !$0.isPlain }) {
            announce("mpv can use only an http:// proxy, so it plays without the one in \(proxy.variable).")
        }
        do { try connect(at: seconds) } catch {
            stop()
            throw error
        }
    }

    package func stop() {
        try? player?.unload()
        forget()
    }

    /// If mpv has gone on to a follower, whoever named that decides whether it is to sound.
    private func finish() { if player?.hasFollower == true { forget() } else { stop() } }

    private func forget() {
        wasPaused = isPaused
        source = nil
        watch.song = nil
        soundingSince = nil
        retry = nil
        isPaused = false
        addresses = StreamAddresses()
        watch.leaveStream()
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

    func setGain(_ gain: ReplayGain) throws(Failure) {
        self.gain = gain
        if !network.options.contains(where: { $0.hasPrefix("--replaygain=") }) {
            try player?.set("replaygain", JSON(gain.rawValue))
        }
    }

    package func setSpeed(_ speed: Double) throws(Failure) { try player?.set("speed", JSON(speed)) }

    /// Takes the DJ's word for what a track is.
    package func describe(as song: SongName?) { if !isLive && source != nil { watch.song = song ?? watch.song } }

    /// Takes the library's new names for the song that is on. Its length stays the one that mpv found.
    func rename(as name: SongName) {
        var name: SongName = name
        source?.song = name
        name.duration = watch.song?.duration ?? name.duration
        watch.song = name
    }

    /// Says which track a room has started, and notes it as heard there. A live stream announces its own songs.
    package func announceTrack(in room: String) {
        announce("♪ \(room): \(station ?? now.line)")
        if let song = watch.song, !isLive { log.add(song, on: room) }
    }

    func setVolume(_ volume: Int) throws(Failure) {
        self.volume = volume
        try player?.set("volume", JSON(volume))
    }

    /// One more address for the station that is playing, should the others fail.
    func offer(_ address: String, for name: String) {
        guard source?.name == name, source?.addresses.contains(address) == false else { return }
        source?.addresses.append(address)
        addresses.add(address)
        if !isSounding { attempts.noteNewAddress(among: addresses.all.count) }
    }

    /// Handles what the player has said and what has fallen due.
    func tick() -> [Event] {
        var events: [Event] = (player?.takeEvents() ?? []).compactMap(handle)
        if let source, let wasList = addresses.finishReading() {
            if wasList {
                retry = Deadline(in: 0)
            } else if let event = ended(source, error: .unknownFormat) {
                events.append(event)
            }
        }
        if let source, isSounding {
            if watch.poll() { readTags(of: source) }
            watchPace()
        }
        if retry?.hasPassed == true {
            do { try connect() } catch { events.append(giveUp(error)) }
        }
        log.flush()
        return events
    }

    /// `time-pos` moves in steps of tens of milliseconds, but it is known during a seek and `audio-pts` is not.
    var position: Double? {
        (player?.get("audio-pts").double ?? player?.get("time-pos").double).map { max(0, $0) }
    }

    private var station: String? { isLive ? (source?.kind == .address ? watch.streamName : nil) ?? source?.name : nil }

    private var address: String? { attempts.address(among: addresses.all) }

    func startPlayer() throws(Failure) {
        if player == nil { player = try network.startPlayer(volume: volume) }
    }

    private func connect(at seconds: Double = 0) throws(Failure) {
        retry = nil
        soundingSince = nil
        nature = nil
        watch.leaveStream()
        guard let address else {
            throw Failure(
                .invalid, "play", because: "it has no address that is a network stream", remedy: "Check it with `show`."
            )
        }
        try startPlayer()
        if let player { try network.route(player, to: address) }
        try player?.setReferer(source?.referer)
        try setGain(gain)
        try player?.load(
            address, at: seconds, paused: isPaused, isSealed: source?.kind == .roomTrack || source?.songID != nil)
    }

    private func handle(_ event: Player.Event) -> Event? {
        if event == .exited { player = nil }
        guard let source else { return nil }
        switch event {
        case .playing:
            if attempts.isReconnecting { announce("Reconnected to \(station ?? source.name).") }
            soundingSince = soundingSince ?? Deadline.now
            examineStream(of: source)
            attempts.noteSound()
            startCount += 1
            readTags(of: source)
            return .sounding
        case .tagsChanged:
            if isSounding { readTags(of: source) }
            return nil
        case .newLink:
            watch.noteNewLink()
            return nil
        case .ended(let error):
            if error == .unknownFormat, let address, addresses.startReading(address) { return nil }
            return ended(source, error: error)
        case .exited: return ended(source, error: .playerExited)
        }
    }

    private func examineStream(of source: PlayableSource) {
        guard let player, source.kind == .station || source.kind == .address else { return }
        let found: StreamNature = StreamNature(playingIn: player)
        // A stream that was saved as a station, or has played on as one, has the benefit of the doubt.
        nature = found == .unknown && (source.kind == .station || attempts.isReconnecting) ? .live : found
        isLive = source.kind == .station || nature != .recording
        if nature == .recording { watch.leaveStream() } else { watch.followStream(in: player) }
        watchPace()
    }

    private func watchPace() {
        guard nature == .unknown, let player, let since = soundingSince,
            StreamNature.outrunsTime(player, after: Deadline.now - since)
        else { return }
        nature = .recording
        isLive = false
        watch.leaveStream()
    }

    private func ended(_ source: PlayableSource, error: PlaybackError?) -> Event? {
        watch.leaveStream()
        if error == .noSoundDevice { return giveUp(source, error: error) }
        let wasBrief: Bool = soundingSince.map { Deadline.now - $0 < StreamNature.briefSeconds } == true
        if error == nil && (!isLive || nature == .recording || (nature == .unknown && wasBrief)) {
            finish()
            return .finished
        }
        let count: Int = addresses.all.count
        // What has never sounded may be a list with more to try.
        guard isLive || attempts.hasUntried(among: count) else { return giveUp(source, error: error) }
        if let since = soundingSince {
            announce("Lost \(station ?? source.name). Reconnecting…")
            attempts.noteDrop(after: Deadline.now - since, among: count)
            soundingSince = nil
        }
        guard let pause = attempts.noteFailure(among: count) else { return giveUp(source, error: error) }
        retry = Deadline(in: pause)
        return nil
    }

    private func giveUp(_ source: PlayableSource, error: PlaybackError?) -> Event {
        lastError = error
        let proxy: NetworkEnvironment.Proxy? = address.flatMap(network.proxy).flatMap { $0.isPlain ? $0 : nil }
        return giveUp(source.failure(error, isLive: isLive, hasSounded: attempts.hasSounded, proxy: proxy))
    }

    private func giveUp(_ failure: Failure) -> Event {
        finish()
        return .failed(failure)
    }

    private func readTags(of source: PlayableSource) {
        guard let player, let song = watch.read(source, in: player, isLive: isLive), let station else { return }
        log.add(song, on: station)
        announce("♪ \(station): \(song.line)")
    }
}
