import Support
import TextTools

/// The body of the player's thread: it waits on mpv, on requests, on a room and on timers, all at once.
final class PlayerLoop {
    /// How long a new host waits for the request that it was started for.
    private static let firstRequestTimeLimit: Double = 10

    private let playback: PlaybackSession
    private let news: Announcements
    private let listener: Descriptor
    private let woken: Descriptor
    private let openRoom: RoomSession.Opener
    private var room: (any RoomSession)?
    private var clients: [(socket: Descriptor, input: LineBuffer)] = []
    private var firstRequest: Deadline? = Deadline(in: PlayerLoop.firstRequestTimeLimit)
    private var succeeded: Bool = true

    init(_ setup: PlayerHost.Setup, listener: Descriptor, woken: Descriptor) {
        news = setup.news
        self.listener = listener
        self.woken = woken
        openRoom = setup.openRoom
        let log: HeardLog = HeardLog(folder: setup.folder, announce: setup.news.post)
        playback = PlaybackSession(options: setup.options, volume: setup.volume, log: log, announce: setup.news.post)
    }

    /// Returns false if it ended because something could not be played.
    func run(until mustStop: () -> Bool) -> Bool {
        while !mustStop() && (playback.source != nil || room != nil || firstRequest?.hasPassed == false) {
            let watched = [listener, woken] + clients.map(\.socket) + (playback.player.map { [$0.socket] } ?? [])
            _ = Descriptor.ready(
                among: watched, or: room?.socket, within: min(playback.pollTimeout, room?.pollTimeout ?? 1))
            let label = playback.source?.label ?? ""
            let events = playback.tick()
            if let room { room.tick(events) } else { for event in events { report(event, about: label) } }
            if listener.isReady(within: 0), let socket = listener.accept() { clients.append((socket, LineBuffer())) }
            serveClients()
            if let outcome = room?.outcome {
                succeeded = outcome
                room = nil
            }
        }
        room?.close()
        playback.stop()
        return succeeded
    }

    private func report(_ event: PlaybackSession.Event, about label: String) {
        switch event {
        case .sounding: succeeded = true
        case .finished: news.post("Finished \(label.quoted).")
        case .failed(let failure):
            succeeded = false
            news.post(failure.description)
        }
    }

    private func serveClients() {
        clients = clients.compactMap { client in
            guard client.socket.isReady(within: 0) else { return client }
            guard let bytes = try? client.socket.read(), !bytes.isEmpty else { return nil }
            var input = client.input
            input.add(bytes)
            guard let line = input.takeLine() else {
                return input.pendingCount > SizeLimit.line.bytes ? nil : (client.socket, input)
            }
            let request: JSON = (try? JSON(parsing: line)) ?? .null
            // Opening a room takes seconds. Whoever gives up on it closes the socket, which makes that readable.
            let opensRoom: Bool = if case .openRoom = PlayerRequest(json: request) { true } else { false }
            let cancellation = Cancellation(when: { [socket = client.socket] in opensRoom && socket.isReady(within: 0) }
            )
            try? client.socket.write(cancellation.govern { answer(request) }.text + "\n")
            return nil
        }
    }

    private func answer(_ json: JSON) -> JSON {
        if json["starts"].bool == true { firstRequest = nil }
        do {
            try perform(PlayerRequest(json: json))
            var now = playback.now
            now.room = room?.status
            if let awaited = now.room.flatMap({ PlayableSource(json: $0.details["waiting"]) }) {
                now.state = .connecting
                now.source = awaited
                now.song = awaited.song
            }
            return ["now": now.json]
        } catch {
            return ["failure": Failure(error).json]
        }
    }

    private func perform(_ request: PlayerRequest?) throws {
        switch request {
        case .play, .pause, .resume, .stop, .room:
            guard let room, let request else { break }
            return try room.perform(request)
        default: break
        }
        switch request {
        case .openRoom(let json):
            guard room == nil else {
                throw Failure(
                    .invalid, "enter another room", because: "you are in one already",
                    remedy: "`leave` it first, or close it with `dj stop`.")
            }
            room = try openRoom(json, playback, news.post)
        case .room: throw Failure.notInRoom
        case .play(let source): try playback.play(source)
        case .pause, .resume:
            guard playback.source != nil else {
                throw Failure.nothingPlaying(request == .pause ? "pause" : "resume")
            }
            try playback.setPaused(request == .pause)
        case .stop: playback.stop()
        case .volume(let volume): try playback.setVolume(volume)
        case .offer(let address, let station): playback.offer(address, for: station)
        case .now: break
        case nil:
            throw Failure(
                .program, "reach the player", because: "it belongs to another version of Shelf",
                remedy: "Leave that Shelf and try again.")
        }
    }
}
