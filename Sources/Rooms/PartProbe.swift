import Support

/// Finds out whether a broker carries the parts of a track, by sending some to itself. MQTT 3.1.1 has no refusal for
/// a message: a broker drops it, or drops the connection.
struct PartProbe {
    private enum Stage {
        case subscribing
        case awaitingSmall(Deadline)
        /// A part of full size has been sent, and a small one behind it.
        case awaitingLarge
        case done
    }

    private static let timeLimit: Double = 5
    /// One lost connection may be chance.
    private static let mostLosses: Int = 2

    /// Why no file can be sent, once that is known.
    private(set) var failure: Failure?
    private let small: String
    private let large: String
    private var stage: Stage = .subscribing
    private var losses: Int = 0

    init(topics: Topics) {
        // As long as a hash, so that the packet is as large as a real one.
        let name: String = .randomHex(bytes: 32)
        small = topics.chunk(of: name, "0")
        large = topics.chunk(of: name, "1")
    }

    var isDone: Bool { if case .done = stage { true } else { false } }

    mutating func advance(_ events: [MQTTClient.Event], of client: MQTTClient) {
        for event in events where !isDone { handle(event, of: client) }
        if case .awaitingSmall(let deadline) = stage, deadline.hasPassed, client.isConnected { refuseTopics() }
    }

    private mutating func handle(_ event: MQTTClient.Event, of client: MQTTClient) {
        switch (event, stage) {
        case (.connected, _):
            if case .awaitingLarge = stage { losses += 1 }
            guard losses < Self.mostLosses else { return refuseSize() }
            stage = .subscribing
            for topic in [large, small] { client.subscribe(to: topic) }
        case (.subscribed, .subscribing):
            client.publish([0], to: small)
            stage = .awaitingSmall(Deadline(in: Self.timeLimit))
        case (.subscriptionRefused, _): refuseTopics()
        case (.message, .awaitingSmall):
            client.publish([UInt8](repeating: 0, count: Wire.chunkSize), to: large)
            client.publish([0], to: small)
            stage = .awaitingLarge
        case (.message(let topic, _, _, _), .awaitingLarge):
            if topic == large { stage = .done } else { refuseSize() }
        default: break
        }
    }

    private mutating func refuseTopics() {
        refuse("the broker does not pass them on", "Your account must be allowed to read and write shelf/#.")
    }

    private mutating func refuseSize() {
        refuse(
            "the broker refuses messages of \(Wire.chunkSize >> 10) kB",
            "Its max_packet_size and message_size_limit must be 300000 or more.")
    }

    private mutating func refuse(_ reason: String, _ remedy: String) {
        stage = .done
        failure = Failure(
            .limit, "send files to listeners", because: reason,
            remedy: remedy + " Stations and previews still play, and `dj start NAME --lan` needs no broker.")
    }
}
