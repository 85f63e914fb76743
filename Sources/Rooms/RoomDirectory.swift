import Support
import TextTools

package enum RoomDirectory {
    /// How long the broker may take between two of its retained messages.
    private static let quietSeconds: Double = 0.2
    /// Somewhat more than the time between a DJ's messages.
    private static let proofSeconds: Double = 1.6
    private static let mostRooms: Int = 1000

    /// The live rooms of a broker, by name. A retained message may be all that is left of a room, so each must also
    /// be heard from.
    package static func rooms(at broker: BrokerAddress) throws -> [RoomState] {
        try survey(broker, for: nil, patience: proofSeconds).live.sorted {
            SortKey.of(name: $0.name).lexicographicallyPrecedes(SortKey.of(name: $1.name))
        }
    }

    /// Also gives the sessions of which only a retained message is left, after `patience` seconds without another.
    static func survey(
        _ broker: BrokerAddress, for name: String?, patience: Double
    ) throws -> (live: [RoomState], deadSessions: [String]) {
        let client = try MQTTClient(broker)
        client.subscribe(to: name.map { Topics(room: $0).state } ?? Topics.everyState)
        var live: [String: RoomState] = [:]
        var unproven: [String: String] = [:]
        var quiet: Deadline?
        var end = Deadline(in: 5)
        while !end.hasPassed && !(quiet?.hasPassed == true && unproven.isEmpty) {
            try Cancellation.check()
            for event in client.takeEvents(waiting: 0.02) {
                if case .subscriptionRefused = event { throw ConnectionError.unreadable(at: broker) }
                if case .subscribed = event {
                    quiet = Deadline(in: quietSeconds)
                    end = Deadline(in: patience)
                }
                guard case .message(let topic, let payload, let isRetained, _) = event else { continue }
                if payload.isEmpty { (live[topic], unproven[topic]) = (nil, nil) }
                guard live.count + unproven.count < mostRooms,
                    let state = RoomState(payload: payload), Topics(room: state.name).state == topic
                else { continue }
                if isRetained { quiet = Deadline(in: quietSeconds) }
                unproven[topic] = isRetained ? state.session : nil
                if !isRetained { live[topic] = state.isClosed ? nil : state }
            }
        }
        return (Array(live.values), Array(unproven.values))
    }
}
