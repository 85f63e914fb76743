import Markup
import Model
import Playback
import Services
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
    private var addresses: StreamAddresses = StreamAddresses()
    /// Of what is sounding, if that came from an address.
    private var nature: StreamNature?
    private var liveTags: LiveTags?
    /// mpv reads ahead, so it may come to the next song before the first sounds.
    private var hasNewLink: Bool = false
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
        return retry?.remaining ?? (addresses.isReading || liveTags?.isLooking == true ? 0.05 : 1)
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
        now.song = song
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
        song = source.song
        streamName = nil
        isPaused = paused
        isLive = source.kind == .station
        hasSounded = false
        isReconnecting = false
        failedAttempts = 0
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
        song = nil
        soundingSince = nil
        retry = nil
        isPaused = false
        addresses = StreamAddresses()
        liveTags = nil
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
    package func describe(as song: SongName?) { if !isLive && source != nil { self.song = song ?? self.song } }

    /// Takes the library's new names for the song that is on. Its length stays the one that mpv found.
    func rename(as name: SongName) {
        var name: SongName = name
        source?.song = name
        name.duration = song?.duration ?? name.duration
        song = name
    }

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
        addresses.add(address)
        if !isSounding { failedAttempts = min(failedAttempts, addresses.all.count) }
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
            if hasNewLink { liveTags?.noteNewLink() }
            hasNewLink = false
            if liveTags?.poll() == true { readTags(of: source) }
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

    private var station: String? { isLive ? (source?.kind == .address ? streamName : nil) ?? source?.name : nil }

    private var address: String? {
        addresses.all.isEmpty ? nil : addresses.all[safe: max(0, failedAttempts) % addresses.all.count]
    }

    func startPlayer() throws(Failure) {
        if player == nil { player = try network.startPlayer(volume: volume) }
    }

    private func connect(at seconds: Double = 0) throws(Failure) {
        retry = nil
        soundingSince = nil
        nature = nil
        liveTags = nil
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
            if isReconnecting { announce("Reconnected to \(station ?? source.name).") }
            soundingSince = soundingSince ?? Deadline.now
            examineStream(of: source)
            hasSounded = true
            startCount += 1
            isReconnecting = false
            readTags(of: source)
            return .sounding
        case .tagsChanged:
            if isSounding { readTags(of: source) }
            return nil
        case .newLink:
            hasNewLink = true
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
        nature = found == .unknown && (source.kind == .station || isReconnecting) ? .live : found
        isLive = source.kind == .station || nature != .recording
        // Sound may begin again within one stream, whose tags so far must then be remembered.
        if liveTags?.address != player.get("path").string { liveTags = LiveTags(playingIn: player) }
        if nature == .recording { liveTags = nil }
        watchPace()
    }

    private func watchPace() {
        guard nature == .unknown, let player, let since = soundingSince,
            StreamNature.outrunsTime(player, after: Deadline.now - since)
        else { return }
        nature = .recording
        isLive = false
        liveTags = nil
    }

    private func ended(_ source: PlayableSource, error: PlaybackError?) -> Event? {
        liveTags = nil
        if error == .noSoundDevice { return giveUp(source, error: error) }
        let wasBrief: Bool = soundingSince.map { Deadline.now - $0 < StreamNature.briefSeconds } == true
        if error == nil && (!isLive || nature == .recording || (nature == .unknown && wasBrief)) {
            finish()
            return .finished
        }
        // What has never sounded may be a list with more to try.
        guard isLive || (!hasSounded && failedAttempts + 1 < addresses.all.count) else {
            return giveUp(source, error: error)
        }
        if let since = soundingSince {
            announce("Lost \(station ?? source.name). Reconnecting…")
            // The same address first, unless it keeps dropping.
            let count = max(1, addresses.all.count)
            if Deadline.now - since > Self.steadySeconds { failedAttempts = failedAttempts % count - 1 }
            soundingSince = nil
            isReconnecting = true
        }
        return scheduleRetry(of: source, error: error)
    }

    private func scheduleRetry(of source: PlayableSource, error: PlaybackError?) -> Event? {
        failedAttempts += 1
        let (round, position) = failedAttempts.quotientAndRemainder(dividingBy: max(1, addresses.all.count))
        guard round < (hasSounded ? Self.roundsAfterDrop : Self.roundsBeforeFirstSound) else {
            return giveUp(source, error: error)
        }
        retry = Deadline(in: position > 0 ? 0 : Self.pauses[min(round, Self.pauses.count - 1)])
        return nil
    }

    private func giveUp(_ source: PlayableSource, error: PlaybackError?) -> Event {
        lastError = error
        let proxy: NetworkEnvironment.Proxy? = address.flatMap(network.proxy).flatMap { $0.isPlain ? $0 : nil }
        return giveUp(source.failure(error, isLive: isLive, hasSounded: hasSounded, proxy: proxy))
    }

    private func giveUp(_ failure: Failure) -> Event {
        finish()
        return .failed(failure)
    }

    private func rawTag(_ key: String) -> String? {
        if let liveTags, EmbeddedTags.keys.contains(key) { return liveTags.current[key] }
        return player?.get("metadata/by-key/\(key)").string
    }

    private func tag(_ key: String) -> String? {
        guard let bytes = rawTag(key)?.losslessBytes else { return nil }
        return AnnouncedText.decode(bytes, encoding: source?.encoding).decodingHTMLEntities.singleLine.nonEmpty
    }

    private func readTags(of source: PlayableSource) {
        guard source.kind != .preview else { return }
        guard source.songID == nil else {
            // The library's names win over the file's, since the user may have corrected them.
            if let duration = player?.get("duration").double { song?.duration = duration }
            return
        }
        if let player { liveTags?.take(metadata: player.get("metadata")) }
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
