import Support

/// A DJ's ear on its own room, to notice what a shared broker does not report.
struct StateEcho {
    private static let silenceLimit: Double = 7
    /// A DJ who loses the race for a name speaks only once.
    private static let rivalLimit: Int = 3

    private let session: String
    private var silence: Deadline? = Deadline(in: StateEcho.silenceLimit)
    private var rival: (session: String, count: Int) = ("", 0)
    private var warning: String?

    init(session: String) { self.session = session }

    mutating func hear(_ payload: [UInt8]) {
        guard let state = RoomState(payload: payload) else { return }
        guard state.session != session else { return excuseSilence() }
        rival = (state.session, state.session == rival.session ? rival.count + 1 : 1)
        guard rival.count == Self.rivalLimit else { return }
        // It was opened while this DJ was cut off from the broker.
        warning =
            "Another DJ has a room of this name, which newcomers may get. "
            + "Close yours with `dj stop`, and give `dj start` a new name."
    }

    mutating func excuseSilence() { silence = Deadline(in: Self.silenceLimit) }

    /// Each is given once.
    mutating func takeWarning() -> String? {
        if silence?.hasPassed == true {
            silence = nil
            return "The broker has stopped passing on this room's messages. Check its access rules and size limits."
        }
        defer { warning = nil }
        return warning
    }
}
