import Listening
import Support
import TextTools

/// A listener's side of a room: what it hears from the DJ, and what it says back. It trusts no message.
final class Listener: RoomSession {
    private static let joinTimeLimit: Double = 4
    private static let presenceSeconds: Double = 2
    /// The first few are quick, to learn the DJ's clock.
    private static let firstPresenceSeconds: Double = 0.08
    /// The DJ speaks every second.
    private static let silenceLimit: Double = 7
    /// After the DJ's last will, which a broker that is restarting also sends.
    private static let returnLimit: Double = 3
    /// How long to wait for a shared broker to come back.
    private static let outageLimit: Double = 300

    private(set) var outcome: Bool?
    private var client: MQTTClient?
    private let topics: Topics
    private let nickname: String
    private let cache: TrackCache
    private let follower: Follower
    private let announce: (String) -> Void
    private var state: RoomState?
    private var offset: ClockOffset = ClockOffset()
    private var vote: Presence.Vote?
    private var receiver: TrackReceiver?
    private var isSubscriptionRefused: Bool = false
    private var wasCutOff: Bool = false
    private var nextPresence: Deadline = Deadline(in: 0)
    private var quickPresences: Int = 0
    private var silence: Deadline = Deadline(in: Listener.silenceLimit)
    /// Set while the broker has been away for too long to go on playing.
    private var outage: Deadline?

    init(
        _ address: BrokerAddress, nickname: String, cache: TrackCache, playback: PlaybackSession,
        announce: @escaping (String) -> Void
    ) throws {
        let name = address.room ?? ""
        let id = "shelf-" + String.randomHex(bytes: 8)
        topics = Topics(room: name)
        self.nickname = nickname
        self.cache = cache
        self.announce = announce
        follower = Follower(playback: playback, cache: cache, announce: announce)
        client = try MQTTClient(address, id: id, will: (topics.presence(of: id), false))
        receiver = try TrackReceiver(address, topics: topics, cache: cache)
        let deadline = Deadline(in: Self.joinTimeLimit)
        while state == nil || offset.sampleCount == 0 {
            try Cancellation.check()
            guard !isSubscriptionRefused else { throw ConnectionError.unreadable(at: address) }
            guard !deadline.hasPassed else { throw failureToJoin(name, at: address) }
            converse(waiting: 0.02)
        }
        playback.stop()
        tick([])
    }

    var socket: Int32? { client?.socket }
    var pollTimeout: Double { min(client?.pollTimeout ?? 1, receiver?.pollTimeout ?? 1, nextPresence.remaining, 0.1) }
    var status: RoomStatus? {
        outcome == nil && outage == nil ? state?.status(details: ["waiting": follower.awaited?.json ?? .null]) : nil
    }

    func tick(_ events: [PlaybackSession.Event]) {
        converse(waiting: 0)
        guard outcome == nil, let state else { return }
        if state.isClosed { return end("The DJ has closed \(state.name.quoted).", well: true) }
        if receiver?.takeStall() == true && !silence.hasPassed {
            announce("The DJ's files are not arriving. The link may be slow, or the broker may not carry them.")
        }
        guard silence.hasPassed else { return follower.follow(state, offset: offset.seconds ?? 0, events: events) }
        if outage == nil && !state.isPrivate && client?.isConnected == false {
            announce("Lost the broker of \(state.name.quoted). Waiting for it to come back…")
            follower.stop()
            outage = Deadline(in: Self.outageLimit)
        }
        if outage?.hasPassed ?? true {
            end("The DJ of \(state.name.quoted) has gone, so the room has ended.", well: false)
        }
    }

    func perform(_ request: PlayerRequest) throws {
        var roomRequest: RoomRequest?
        if case .room(let json) = request { roomRequest = RoomRequest(json: json) }
        if request == .stop || roomRequest == .leave { return close() }
        if request == .pause || request == .resume {
            follower.isHeld = request == .pause
            return tick([])
        }
        guard case .vote(let isUp) = roomRequest else {
            throw Failure(
                .invalid, Failure.unnamedAction, because: "you are listening in a room, where the DJ decides",
                remedy: "`leave` takes you out of the room.")
        }
        guard let track = state?.track else {
            throw Failure(.notFound, "vote", because: "the room is playing nothing", remedy: "Wait for a track.")
        }
        let before = (state?.up, state?.down)
        let isNew = vote != Presence.Vote(track: track.number, isUp: isUp)
        vote = Presence.Vote(track: track.number, isUp: isUp)
        nextPresence = Deadline(in: 0)
        // So that the answer can show the vote counted.
        let deadline = Deadline(in: 0.6)
        while isNew && (state?.up, state?.down) == before && !deadline.hasPassed { converse(waiting: 0.02) }
    }

    func close() {
        guard outcome == nil else { return }
        outcome = true
        follower.stop()
        if let client { client.publish([], to: topics.presence(of: client.id)) }
        client = nil
        receiver = nil
    }

    private func failureToJoin(_ name: String, at address: BrokerAddress) -> Failure {
        guard state != nil else {
            return Failure(
                .notFound, "join \(name.quoted)", because: "there is no such room at \(address.place)",
                remedy: "Check the name. `rooms` lists the live ones.")
        }
        return Failure(
            .locked, "join \(name.quoted)", because: "the room is open, but its DJ does not answer you",
            remedy: "The broker must let you write shelf/room/+/listener/ID and read shelf/room/+/clock/ID. "
                + "Ask its owner, or give `config broker` another account.")
    }

    private func end(_ news: String, well: Bool) {
        announce(news)
        close()
        outcome = well
    }

    private func converse(waiting seconds: Double) {
        guard let client else { return }
        for event in client.takeEvents(waiting: seconds) {
            switch event {
            case .connected:
                for topic in [topics.state, topics.clock(for: client.id)] { client.subscribe(to: topic) }
                if wasCutOff { receiver?.reconnect() }
                wasCutOff = false
                nextPresence = Deadline(in: 0)
                quickPresences = 6
                if outage != nil { outage = Deadline(in: Self.silenceLimit) }
            case .message(let topic, let payload, let isRetained, let received):
                // A retained state may be all that is left of a room. A live DJ answers a newcomer at once.
                if !isRetained { receive(payload, on: topic, at: received, client: client) }
            case .subscribed: break
            case .subscriptionRefused: isSubscriptionRefused = true
            }
        }
        if !client.isConnected { wasCutOff = true }
        if let (hasPart, isReadyToAsk) = receiver?.receive() {
            // A DJ of an older version sends its state behind the parts of a track.
            if hasPart { silence = Deadline(in: Self.silenceLimit) }
            if isReadyToAsk { nextPresence = Deadline(in: 0) }
        }
        guard nextPresence.hasPassed else { return }
        client.publish(
            Presence(nickname: nickname, sent: Deadline.now, vote: vote, wants: receiver?.wants ?? []).payload,
            to: topics.presence(of: client.id))
        quickPresences = max(0, quickPresences - 1)
        nextPresence = Deadline(
            in: quickPresences > 0 || offset.sampleCount == 0 ? Self.firstPresenceSeconds : Self.presenceSeconds)
    }

    private func receive(_ payload: [UInt8], on topic: String, at time: Double, client: MQTTClient) {
        if topic == topics.clock(for: client.id) {
            guard let reply = Wire.decode(payload), let sent = Wire.time(reply["sent"]),
                let clock = Wire.time(reply["clock"])
            else { return }
            offset.add(sent: sent, answered: clock, received: time)
        } else if payload.isEmpty {
            silence = Deadline(in: min(silence.remaining, Self.returnLimit))
        } else if let new = RoomState(payload: payload),
            state.map({ $0.session == new.session && $0.sequence < new.sequence }) ?? true
        {
            if let state { report(from: state, to: new) }
            state = new
            silence = Deadline(in: Self.silenceLimit)
            outage = nil
            cache.want([new.track?.file, new.next].compactMap { $0 }.uniqued(by: \.hash))
        }
    }

    private func report(from old: RoomState, to new: RoomState) {
        if outage != nil { announce("Back in \(new.name.quoted).") }
        if new.listeners != old.listeners {
            announce(
                "Someone \(new.listeners > old.listeners ? "joined" : "left"): \(new.listeners.grouped) listening.")
        }
        guard new.track?.number == old.track?.number else { return }
        if (new.up, new.down) != (old.up, old.down) { announce("Votes: \(new.up) up, \(new.down) down.") }
        if new.isPaused != old.isPaused { announce(new.isPaused ? "The DJ paused." : "The DJ plays on.") }
    }
}
