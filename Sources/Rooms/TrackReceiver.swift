import Support

/// Fetches a listener's tracks on a connection of their own, so that no word of the DJ's waits behind their parts.
final class TrackReceiver {
    private static let quietSeconds: Double = 1
    private static let stallSeconds: Double = 15

    private let client: MQTTClient
    private let topics: Topics
    private let cache: TrackCache
    private var subscribed: Set<TrackFile> = []
    private var unconfirmed: Int = 0
    /// Bytes are arriving until this passes, though on a slow link a whole part may take much longer.
    private var flowing: Deadline = Deadline(in: 0)
    private var stall: Deadline?

    init(_ address: BrokerAddress, topics: Topics, cache: TrackCache) throws(Failure) {
        client = try MQTTClient(address, carriesTracks: true)
        self.topics = topics
        self.cache = cache
    }

    var pollTimeout: Double { subscribed.isEmpty ? 1 : flowing.hasPassed ? 0.02 : 0.002 }

    /// What to ask the DJ for. Nothing while parts are on their way, or they would all be sent twice.
    var wants: [Presence.Want] { client.isConnected && unconfirmed == 0 && flowing.hasPassed ? cache.wants : [] }

    /// True once, when nothing of an awaited file has come for a long time.
    func takeStall() -> Bool {
        guard stall?.hasPassed == true else { return false }
        stall = nil
        return true
    }

    /// After an outage, which this connection may not have noticed.
    func reconnect() {
        client.reconnect()
        subscribed = []
        flowing = Deadline(in: 0)
    }

    /// Returns whether a part came, and whether it is time to ask for more.
    func receive() -> (hasPart: Bool, isReadyToAsk: Bool) {
        // Parts of a track that was skipped are still queued, ahead of those that are needed now.
        if !flowing.hasPassed, subscribed.subtracting(cache.awaited).contains(where: cache.isUnwanted) { reconnect() }
        let hadInput: Bool = client.isConnected && unconfirmed == 0 && client.hasInput
        var hasPart = false
        var isReadyToAsk = false
        for event in client.takeEvents() {
            switch event {
            case .connected:
                subscribed = []
                unconfirmed = 0
            case .subscribed, .subscriptionRefused:
                unconfirmed = max(0, unconfirmed - 1)
                isReadyToAsk = true
            case .message(let topic, let payload, _, _):
                let levels = topic.split(separator: "/").suffix(2).map(String.init)
                guard let hash = levels.first, let number = levels.last.flatMap({ Int($0) }) else { continue }
                if cache.receive(payload, chunk: number, of: hash) { hasPart = true }
            }
        }
        if (hadInput || hasPart) && !subscribed.isEmpty {
            flowing = Deadline(in: Self.quietSeconds)
            stall = Deadline(in: Self.stallSeconds)
        }
        if client.isConnected { updateSubscriptions() }
        return (hasPart, isReadyToAsk)
    }

    private func updateSubscriptions() {
        let awaited = cache.awaited
        for file in subscribed.subtracting(awaited) { client.unsubscribe(from: topics.chunk(of: file.hash, "+")) }
        for file in awaited.subtracting(subscribed) {
            client.subscribe(to: topics.chunk(of: file.hash, "+"))
            unconfirmed += 1
            stall = Deadline(in: Self.stallSeconds)
        }
        subscribed = awaited
        guard awaited.isEmpty else { return }
        stall = nil
        flowing = Deadline(in: 0)
    }
}
