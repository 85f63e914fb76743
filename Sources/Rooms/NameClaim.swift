import Support
import TextTools

/// Takes a room's name on a shared broker. Everyone gets a topic's messages in one order, so of several DJs who
/// publish at once, only the first hears its own state before any other.
enum NameClaim {
    private static let timeLimit: Double = 5
    /// A broker takes 7 to 13 s to give up a silent DJ, and its will would then close a new room of that name too.
    private static let patience: Double = 15

    /// Leaves no will, since a loser's would close the room that has the name.
    static func make(for state: RoomState, at broker: BrokerAddress) throws {
        let action: String = "open the room \(state.name.quoted)"
        let taken = Failure(.duplicate, action, because: "that name is in use", remedy: "Choose another, or `join` it.")
        let survey = try RoomDirectory.survey(broker, for: state.name, patience: patience)
        guard survey.live.isEmpty else { throw taken }
        let topic: String = Topics(room: state.name).state
        let client = try MQTTClient(broker)
        client.subscribe(to: topic)
        let deadline = Deadline(in: timeLimit)
        while !deadline.hasPassed {
            try Cancellation.check()
            for event in client.takeEvents(waiting: 0.02) {
                if case .subscribed = event { client.publish(state.payload, to: topic, retained: true) }
                guard case .message(_, let payload, _, _) = event, let heard = RoomState(payload: payload) else {
                    continue
                }
                if heard.session == state.session { return }
                if !heard.isClosed && !survey.deadSessions.contains(heard.session) { throw taken }
            }
        }
        throw Failure(
            .locked, action, because: "the broker at \(broker.place) does not pass on what you publish",
            remedy: "Give `config broker` an account that may read and write shelf/#, or use `dj start NAME --lan`.")
    }
}
