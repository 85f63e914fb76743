import Glibc
import Model
import Playback
import Support
import TextTools

/// Records the station that is playing, through its drops, until something else plays. It belongs to the player's
/// thread, and none of its failures touches the sound.
final class Recorder {
    private let playback: PlaybackSession
    private let pipeFolder: Path
    private let announce: (String) -> Void
    /// Nil unless it is recording.
    private var cutter: SongCutter?
    /// The last recording, if that has ended and nothing else has played since.
    private var ended: RecordingStatus?
    /// Nil while the player is connecting.
    private var feed: (any SoundFeed)?
    private var station: String = ""
    private var playCount: Int = 0
    private var startCount: Int = 0
    /// mpv goes through a station's playlist by itself, and each entry is another connection.
    private var playlistEntry: Int?

    init(of playback: PlaybackSession, in folder: LibraryFolder, announce: @escaping (String) -> Void) {
        self.playback = playback
        pipeFolder = folder.playerSocket.parent
        self.announce = announce
    }

    /// Without its files. A recording that failed shows until `record stop` has told of it.
    var status: RecordingStatus? {
        if let cutter { return RecordingStatus(isOn: true, folder: cutter.folder) }
        return ended.flatMap {
            $0.problem == nil ? nil : RecordingStatus(isOn: false, folder: $0.folder, problem: $0.problem)
        }
    }

    /// With its files. One that has ended is given once.
    func takeReport() -> RecordingStatus? {
        defer { ended = nil }
        return cutter.map { RecordingStatus(isOn: true, folder: $0.folder, files: $0.files) } ?? ended
    }

    func perform(_ request: RecordRequest) throws(Failure) {
        guard case .start(let folder, let isChosen) = request else { return end() }
        guard let cutter else { return try start(in: folder) }
        guard isChosen, folder.status?.identity != cutter.folder.status?.identity else { return }
        throw Failure(
            .invalid, "record into \(folder)", because: "a recording into \(cutter.folder) is running",
            remedy: "End it with `record stop` first.")
    }

    /// To be called after each of the session's own.
    func tick() {
        guard let cutter else { return }
        guard !hasLostStation else { return close(hasPlayedOut: true) }
        do { try record(with: cutter) } catch {
            end(because: error)
            announce("The recording has stopped. \(error.description)")
        }
    }

    /// To be called after whatever may have stopped the station, or put something in its place.
    func closeIfStationHasGone() {
        guard hasLostStation else { return }
        close()
        ended = nil
    }

    /// Ends a recording that the user did not stop, and says what it gave.
    func close(hasPlayedOut: Bool = false) {
        guard cutter != nil else { return }
        end(hasPlayedOut: hasPlayedOut)
        if let ended {
            let count: String = ended.files.count.counted("file")
            announce("Recorded \(count) of \(station) in \(ended.folder.abbreviated).")
            if let problem = ended.problem { announce(problem) }
        }
        ended = nil
    }

    private var hasLostStation: Bool { playback.source == nil || playback.playCount != playCount }

    private func start(in folder: Path) throws(Failure) {
        try requireStation()
        try folder.createFolder()
        // Found out now, the user is told in the answer, and not some seconds later in another terminal.
        let trial: Path = folder.appending("trial").temporarySibling
        defer { try? trial.remove() }
        do { try Descriptor(trial, flags: O_WRONLY | O_CREAT | O_EXCL).write([0]) } catch {
            throw Failure(error).during("record into \(folder)")
        }
        let cutter: SongCutter = SongCutter(folder: folder)
        playCount = playback.playCount
        ended = nil
        do { try record(with: cutter) } catch {
            feed = nil
            throw error
        }
        self.cutter = cutter
    }

    /// An address that is still connecting may turn out to be one.
    private func requireStation() throws(Failure) {
        guard let source = playback.source else { throw .nothingToRecord }
        guard !playback.isLive, source.kind != .address || playback.isSounding else { return }
        throw Failure(
            .invalid, "record \(source.label.quoted)", because: "it is not a live station",
            remedy: "Tune in to one with `play`.")
    }

    private func record(with cutter: SongCutter) throws(Failure) {
        try requireStation()
        station = playback.outline.station ?? playback.source?.name ?? station
        var isSameConnection: Bool = playback.isSounding
        if playback.isSounding, playback.startCount != startCount || feed == nil {
            let entry: Int? = playback.player?.get("playlist-playing-pos").int
            isSameConnection = entry == playlistEntry
            (startCount, playlistEntry) = (playback.startCount, entry)
        }
        if !isSameConnection && feed != nil {
            try closeFeed(into: cutter, hasPlayedOut: true)
            cutter.noteGap()
        }
        if feed == nil { feed = try openFeed() }
        try cutter.add(feed?.take(from: playback) ?? [], from: station)
        if feed == nil || playback.isPaused { try cutter.flush() }
    }

    private func openFeed() throws(Failure) -> (any SoundFeed)? {
        guard playback.isSounding, let player = playback.player, let source = playback.source,
            let position = playback.position, let format = player.get("file-format").string
        else { return nil }
        guard format == "ogg", let address = player.get("path").string else {
            return try PlayerTap(on: player, at: position, in: pipeFolder)
        }
        return OggFeed(address: address, of: source, calledOnAir: player.get("metadata/by-key/icy-name").string)
    }

    private func closeFeed(into cutter: SongCutter, hasPlayedOut: Bool) throws(Failure) {
        let rest: [SoundChunk] = feed?.close(hasPlayedOut: hasPlayedOut) ?? []
        feed = nil
        try cutter.add(rest, from: station)
    }

    private func end(hasPlayedOut: Bool = false, because failure: Failure? = nil) {
        guard let cutter else { return }
        var failure: Failure? = failure
        do { if failure == nil { try closeFeed(into: cutter, hasPlayedOut: hasPlayedOut) } } catch { failure = error }
        do { try cutter.close() } catch { failure = failure ?? error }
        ended = RecordingStatus(isOn: false, folder: cutter.folder, problem: failure?.description, files: cutter.files)
        feed = nil
        self.cutter = nil
    }
}
