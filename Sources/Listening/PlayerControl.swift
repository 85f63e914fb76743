import Glibc
import LibraryStore
import Model
import Playback
import Services
import Support

/// The commands' way to the player, whichever process has it. If none has, this one starts it.
package final class PlayerControl {
    static let volumeKey: String = "volume"
    private static let answerTimeLimit: Double = 30

    package let news: Announcements
    /// How many seconds the player of another process has to answer. Only that can be suspended.
    package var patience: Double = PlayerControl.answerTimeLimit
    private let library: Library
    private let openRoom: RoomSession.Opener
    private let threads: PlayerThreads

    package init(
        library: Library, news: Announcements, threads: PlayerThreads, openRoom: @escaping RoomSession.Opener
    ) {
        self.threads = threads
        self.openRoom = openRoom
        self.library = library
        self.news = news
    }

    /// Whether this process is the one that plays.
    package var isHosting: Bool { threads.host?.hasEnded == false }

    /// Whether this process's player ended because something could not be played.
    package var hasFailed: Bool { threads.host?.hasFailed == true }

    @discardableResult
    package func send(_ request: PlayerRequest) throws -> NowPlaying {
        let deadline = Deadline(in: Self.answerTimeLimit)
        var starts: Bool = false
        while !deadline.hasPassed {
            let seconds: Double = isHosting ? Self.answerTimeLimit : patience
            if let now = try Self.ask(request, at: library.folder.playerSocket, starts: starts, within: seconds) {
                return now
            }
            starts = starts || request.starts(with: savedQueue.place().status)
            guard starts else { return try answerWhileStopped(request) }
            if request.needsMPV { _ = try Player.program() }
            // Another host may be just starting or just ending.
            if try !startHost() { try Cancellation.sleep(seconds: 0.02) }
        }
        throw Self.silentHost
    }

    /// Has mpv start while a request is still being worked out. If none follows, it ends by itself.
    package func getReady() {
        if !isHosting { _ = try? startHost(ahead: true) }
    }

    /// Plays a station, and tells the directory if that is where it came from.
    package func play(station: Item, origins: [Origin]) throws -> NowPlaying {
        let now = try send(.play(PlayableSource(station: station)))
        guard let uuid = origins.first(where: { $0.source == RadioBrowser.source })?.key else { return now }
        let settings = try Settings(in: library.folder)
        // In the background, and with no word of any failure: a saved station plays whether or not the directory is up.
        let errand: BackgroundThread = try BackgroundThread { [folder = library.folder] in
            let directory: RadioBrowser = RadioBrowser(settings: settings, cache: folder.cache)
            guard let address = try? directory.countPlay(of: uuid), address != station.url else { return }
            _ = try? Self.ask(.offer(address, station: station.title), at: folder.playerSocket)
            // `quit` waits for this thread, and the next play brings the address again.
            let library: Library? = try? Library(folder)
            library?.busyTimeout = 0.2
            _ = try? library?.updateAddresses([uuid: address], from: RadioBrowser.source)
        }
        threads.replaceErrand(with: errand)
        return now
    }

    /// The volume is remembered, whether or not anything is playing.
    package func setVolume(_ volume: Int) throws -> NowPlaying {
        let now = try send(.volume(volume))
        try library.changeWhenFree(.state(key: Self.volumeKey, value: String(volume)))
        return now
    }

    private func savedVolume() throws -> Int {
        (try library.latestState(Self.volumeKey).flatMap { Int($0) } ?? 100).clamped(to: 0...100)
    }

    private func startHost(ahead: Bool = false) throws -> Bool {
        let options = try Settings(in: library.folder)[.mpvOptions].map(ShellWords.split) ?? []
        threads.host = nil
        threads.host = try PlayerHost(
            PlayerHost.Setup(
                folder: library.folder, options: options, volume: savedVolume(), news: news, openRoom: openRoom,
                startsAhead: ahead))
        return threads.host != nil
    }

    private func answerWhileStopped(_ request: PlayerRequest) throws -> NowPlaying {
        var now: NowPlaying = NowPlaying(volume: try savedVolume())
        now.queue = savedQueue.place().status
        switch request {
        case .pause: throw Failure.nothingPlaying("pause", queue: now.queue)
        case .resume, .toggle: throw Failure.nothingPlaying("resume", queue: now.queue)
        case .seek: throw Failure.nothingPlaying("seek", queue: now.queue)
        case .sleep(seconds: .some): throw Failure.nothingPlaying("set the sleep timer", queue: now.queue)
        case .queue(.skip): throw Failure.nothingPlaying("skip", queue: now.queue)
        case .queue(.back): throw Failure.nothingPlaying("go back", queue: now.queue)
        case .queue(.list):
            let queue: SongQueue = savedQueue.load().queue
            now.queue = queue.status
            now.entries = queue.entries
        case .record(.start): throw Failure.nothingToRecord
        case .room: throw Failure.notInRoom
        case .volume(let volume): now.volume = volume
        default: break
        }
        return now
    }

    private var savedQueue: SavedQueue { SavedQueue(in: library.folder) }

    /// Nil if no process is playing.
    /// - Parameter starts: It is the request that a new host waits for.
    static func ask(
        _ request: PlayerRequest, at path: Path, starts: Bool = false, within seconds: Double = answerTimeLimit
    ) throws -> NowPlaying? {
        guard let socket = Descriptor.connect(to: path) else { return nil }
        let message: JSON = request.json.adding(["starts": JSON(starts), "process": JSON(Int(getpid()))])
        guard (try? socket.write(message.text + "\n")) != nil else { return nil }
        let deadline = Deadline(in: seconds)
        var input = LineBuffer()
        while !deadline.hasPassed {
            try Cancellation.check()
            guard socket.isReady(within: 0.1) else { continue }
            guard let bytes = try socket.read().nonEmpty else { return nil }
            input.add(bytes)
            guard let line = input.takeLine(), let answer = try? JSON(parsing: line) else { continue }
            if let failure = Failure(json: answer["failure"]) { throw failure }
            return NowPlaying(json: answer["now"])
        }
        throw silentHost
    }

    package static var silentHost: Failure {
        Failure(
            .program, "reach the player", because: "the Shelf that is playing does not answer",
            remedy: "If it is suspended, bring it back with `fg`.")
    }
}
