import Support

/// The DJ's count of who is listening, and how each has voted.
struct Audience {
    private static let mostListeners: Int = 10_000
    /// A listener speaks every two seconds. Its last will usually comes long before this.
    private static let silenceLimit: Double = 8

    private var members: [String: (presence: Presence, seen: Double)] = [:]

    var count: Int { members.count }

    func tally(track: Int?) -> (up: Int, down: Int) {
        let votes = members.values.compactMap(\.presence.vote).filter { $0.track == track }
        let up = votes.count(where: \.isUp)
        return (up, votes.count - up)
    }

    /// Takes a listener's message, and returns what is new in it, in words.
    mutating func hear(_ presence: Presence, from client: String, track: Int?, at time: Double) -> [String] {
        let old = members[client]?.presence
        guard old.map({ presence.sent > $0.sent }) ?? (members.count < Self.mostListeners) else { return [] }
        members[client] = (presence, time)
        var news = old == nil ? ["\(presence.nickname) joined."] : []
        if let vote = presence.vote, vote.track == track, vote != old?.vote {
            news.append("\(presence.nickname) voted \(vote.isUp ? "up" : "down").")
        }
        return news
    }

    mutating func drop(_ client: String) -> [String] {
        members.removeValue(forKey: client).map { ["\($0.presence.nickname) left."] } ?? []
    }

    mutating func dropSilent(at time: Double) -> [String] {
        members.filter { time - $0.value.seen > Self.silenceLimit }.keys.flatMap { drop($0) }
    }

    /// Nobody could be heard while the broker was away.
    mutating func excuseSilence(until time: Double) { members = members.mapValues { ($0.presence, time) } }
}
