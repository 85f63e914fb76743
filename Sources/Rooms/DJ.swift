import Listening
import Support
import TextTools

/// The DJ's side of a room: it plays the queue, and tells everyone where it has got to.
final class DJ: RoomSession {
    enum Venue {
        case shared(BrokerAddress)
        case own(PrivateBroker)
    }

    private static let heartbeatSeconds: Double = 1
    /// Joins and votes are gathered for this long, so that a crowd does not cause a message each.
    private static let tallySeconds: Double = 0.1
    static let mostTracks: Int = 5000

    private(set) var outcome: Bool?
    private var client: MQTTClient?
    /// Files have a connection of their own, so that the state never waits behind their parts.
    private var trackClient: MQTTClient?
    /// These two watch a shared broker, whose rules and limits are unknown.
    private var probe: PartProbe?
    private var echo: StateEcho?
    private var broker: PrivateBroker?
    private let topics: Topics
    /// To give to listeners.
    private let address: String
    private let playback: PlaybackSession
    private let announce: (String) -> Void
    private var state: RoomState
    private var audience: Audience = Audience()
    private var sender: TrackSender = TrackSender()
    private var queue: [QueuedTrack] = []
    /// Of the track that is playing; the queue's length when none is.
    private var current: Int = 0
    private var queuedCount: Int = 0
    private var startedCount: Int = 0
    private var announcedTrack: Int = 0
    private var nextPublication: Deadline = Deadline(in: 0)
    private var wasCutOff: Bool = false
    /// The queue is long, so only the status that answers a request for it has it.
    private var showsQueue: Bool = false

    init(name: String, nickname: String, venue: Venue, playback: PlaybackSession, announce: @escaping (String) -> Void)
        throws
    {
        topics = Topics(room: name)
        self.playback = playback
        self.announce = announce
        switch venue {
        case .own(let own):
            var invitation = own.forListeners
            invitation.room = name
            broker = own
            address = invitation.text
            state = RoomState(name: name, host: nickname, isPrivate: true)
            client = try own.connect(will: (topics.state, true))
            trackClient = try MQTTClient(own.forDJ, carriesTracks: true)
        case .shared(let shared):
            address = shared.invitation(to: name)
            state = RoomState(name: name, host: nickname, isPrivate: false)
            trackClient = try MQTTClient(shared, carriesTracks: true)
            try NameClaim.make(for: state, at: shared)
            client = try MQTTClient(shared, will: (topics.state, true))
            probe = PartProbe(topics: topics)
            echo = StateEcho(session: state.session)
        }
        playback.stop()
        tick([])
    }

    var socket: Int32? { client?.socket }
    var pollTimeout: Double {
        let forTracks: Double = sender.isSending ? 0.002 : probe?.isDone == false ? 0.02 : trackClient?.pollTimeout ?? 1
        return min(client?.pollTimeout ?? 1, nextPublication.remaining, forTracks)
    }

    var status: RoomStatus? {
        defer { showsQueue = false }
        let details: JSON = [
            "address": JSON(address), "current": JSON(current), "queue": showsQueue ? .array(queue.map(\.json)) : .null,
        ]
        return outcome == nil ? state.status(details: details) : nil
    }

    func tick(_ events: [PlaybackSession.Event]) {
        guard let client, let trackClient else { return }
        for event in events { handle(event) }
        if !client.isConnected {
            broker?.keepRunning()
            audience.excuseSilence(until: Deadline.now)
            echo?.excuseSilence()
            wasCutOff = true
        }
        for event in client.takeEvents() { handle(event, from: client) }
        if nextPublication.hasPassed {
            tell(audience.dropSilent(at: Deadline.now))
            publish()
        }
        if let warning = echo?.takeWarning() { announce(warning) }
        let wasKnownToFail: Bool = probe?.failure != nil
        let trackEvents = trackClient.takeEvents()
        probe?.advance(trackEvents, of: trackClient)
        if let failure = probe?.failure {
            if !wasKnownToFail { announce(failure.description) }
            sender.keep(only: [])
        }
        if probe?.isDone ?? true { sender.send(through: trackClient, topics: topics) }
    }

    func perform(_ request: PlayerRequest) throws {
        switch request {
        case .pause, .resume:
            guard playback.source != nil else {
                throw Failure.nothingPlaying(request == .pause ? "pause" : "resume")
            }
            try playback.setPaused(request == .pause)
        case .room(let json): try perform(RoomRequest(json: json))
        default: throw Self.refusal
        }
        publish()
    }

    func close() {
        guard outcome == nil else { return }
        playback.stop()
        outcome = true
        state.isClosed = true
        publish()
        client?.publish([], to: topics.state, retained: true)
        client = nil
        trackClient = nil
        broker = nil
    }

    private static let refusal: Failure = Failure(
        .invalid, Failure.unnamedAction, because: "you are the DJ of a room",
        remedy: "`dj add` queues a track, `pause` pauses it, and `dj stop` closes the room. "
            + "Its queue has `dj queue`, `dj next`, `dj back` and `dj seek`.")

    private func perform(_ request: RoomRequest?) throws {
        switch request {
        case .add(let tracks): try add(tracks)
        case .queue: showsQueue = true
        case .remove(let listed):
            let ids: Set<Int> = Set(listed)
            guard ids.isSubset(of: queue.map(\.id)) else {
                throw Failure(
                    .notFound, "remove that track", because: "it is no longer in the queue", remedy: "See `dj queue`.")
            }
            let removesCurrent = queue[safe: current].map { ids.contains($0.id) } == true
            current -= queue.prefix(current).count { ids.contains($0.id) }
            queue.removeAll { ids.contains($0.id) }
            if removesCurrent { try start(current) }
        case .next:
            guard current < queue.count else {
                throw Failure(.notFound, "skip", because: "the queue has ended", remedy: "`dj add` queues more.")
            }
            try start(current + 1)
        case .back:
            guard !queue.isEmpty else {
                throw Failure(.notFound, "go back", because: "the queue is empty", remedy: "`dj add` queues a track.")
            }
            try start(max(0, current - 1))
        case .seek(let seconds, let isRelative):
            try playback.seek(to: max(0, seconds + (isRelative ? playback.now.position ?? 0 : 0)))
        case .close: close()
        default: throw Self.refusal
        }
    }

    private func add(_ tracks: [QueuedTrack]) throws {
        try RoomRequest.checkQueueSize(queue.count + tracks.count)
        if let failure = probe?.failure, tracks.contains(where: { $0.file != nil }) { throw failure }
        let wasIdle = current >= queue.count
        for var track in tracks {
            queuedCount += 1
            track.id = queuedCount
            queue.append(track)
        }
        if wasIdle { try start(current) }
    }

    private func start(_ position: Int) throws {
        current = min(position, queue.count)
        startedCount += 1
        guard let track = queue[safe: current] else {
            playback.stop()
            return announce("The queue has ended. `dj add` queues more.")
        }
        try playback.play(track.source)
    }

    private func handle(_ event: PlaybackSession.Event) {
        switch event {
        case .sounding:
            if announcedTrack != startedCount { playback.announceTrack(in: state.name) }
            announcedTrack = startedCount
        case .failed(let failure):
            announce(failure.description)
            fallthrough
        case .finished:
            do { try start(current + 1) } catch { announce(Failure(error).description) }
        }
        publish()
    }

    private func handle(_ event: MQTTClient.Event, from client: MQTTClient) {
        if case .connected = event {
            client.subscribe(to: topics.presence(of: "+"))
            if echo != nil { client.subscribe(to: topics.state) }
            // The other connection pings too seldom to notice an outage.
            if wasCutOff { trackClient?.reconnect() }
            wasCutOff = false
            publish()
        }
        if case .subscriptionRefused = event {
            announce("The broker does not let you hear listeners. Your account must be allowed to read shelf/#.")
        }
        guard case .message(let topic, let payload, false, let received) = event,
            let id = topic.split(separator: "/").last.map(String.init)
        else { return }
        guard topic != topics.state else { return echo?.hear(payload) ?? () }
        guard !payload.isEmpty else { return tell(audience.drop(id)) }
        guard let presence = Presence(payload: payload) else { return }
        let middle = (received + Deadline.now) / 2
        client.publish(Wire.encode(["sent": JSON(presence.sent), "clock": JSON(middle)]), to: topics.clock(for: id))
        tell(audience.hear(presence, from: id, track: state.track?.number, at: received))
        for want in presence.wants {
            let position = [current, current + 1].first { queue[safe: $0]?.file?.hash == want.hash }
            if let position { sender.offer(queue[position], from: want.firstChunk, isUrgent: position == current) }
        }
    }

    private func tell(_ news: [String]) {
        for line in news { announce(line) }
        if !news.isEmpty && nextPublication.remaining > Self.tallySeconds {
            nextPublication = Deadline(in: Self.tallySeconds)
        }
    }

    private func publish() {
        let now = playback.now
        state.clock = Deadline.now
        state.track = now.source.map { playing in
            var source = playing
            if now.station == nil { source.song = now.song }
            return RoomTrack(number: startedCount, source: source, file: queue[safe: current]?.file)
        }
        state.position = now.position ?? 0
        state.isRunning = now.state == .playing && now.position != nil
        state.isPaused = now.state == .paused
        state.next = queue[safe: current + 1]?.file
        state.listeners = audience.count
        (state.up, state.down) = audience.tally(track: state.track?.number)
        state.sequence += 1
        sender.keep(only: [state.track?.file, state.next])
        client?.publish(state.payload, to: topics.state, retained: !state.isClosed)
        nextPublication = Deadline(in: Self.heartbeatSeconds)
    }
}
