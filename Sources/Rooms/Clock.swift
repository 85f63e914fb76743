import Support

/// How far the DJ's clock is ahead of ours, from round trips to the DJ.
///
/// The quickest recent trip is believed, because a slow one was probably slow in one direction only.
package struct ClockOffset: Sendable {
    private static let remembered: Int = 16
    private static let longestTrip: Double = 10

    private var samples: [(trip: Double, offset: Double)] = []

    package init() {}

    package var sampleCount: Int { samples.count }

    /// Nil before the first round trip.
    package var seconds: Double? { samples.min { $0.trip < $1.trip }?.offset }

    /// - Parameters:
    ///   - sent: By our clock, as is `received`.
    ///   - answered: By the DJ's.
    package mutating func add(sent: Double, answered: Double, received: Double) {
        guard (0...Self.longestTrip).contains(received - sent), answered.isFinite else { return }
        samples = samples.suffix(Self.remembered - 1) + [(received - sent, answered - (sent + received) / 2)]
    }
}

/// Keeps a listener's player at the DJ's position: it seeks when far off, and changes speed a little when close.
package struct DriftControl: Sendable {
    package enum Correction: Equatable, Sendable {
        case seek(to: Double)
        case speed(Double)
    }

    private static let seekBeyond: Double = 0.12
    private static let nudgeBeyond: Double = 0.03
    private static let closeEnough: Double = 0.01
    /// A quarter of a semitone.
    private static let nudge: Double = 0.015
    /// The position is not to be trusted just after a seek.
    private static let settlingSeconds: Double = 0.4

    /// How much a seek has been seen to lose, and so how far ahead to aim.
    private var lead: Double = 0
    private var speed: Double = 1
    private var lastSeek: Double?

    package init() {}

    /// Nil when there is nothing to change.
    package mutating func correction(position: Double, target: Double, isRunning: Bool, now: Double) -> Correction? {
        let ahead = position - target
        if let seekTime = lastSeek {
            guard now - seekTime >= Self.settlingSeconds else { return nil }
            if isRunning && abs(ahead) < 3 { lead = (lead - ahead).clamped(to: 0...3) }
            lastSeek = nil
        }
        if abs(ahead) > (isRunning ? Self.seekBeyond : 2 * Self.nudgeBeyond) {
            lastSeek = now
            return .seek(to: max(0, target + (isRunning ? lead : 0)))
        }
        let isOff = isRunning && abs(ahead) > (speed == 1 ? Self.nudgeBeyond : Self.closeEnough)
        let wanted = isOff ? 1 + (ahead > 0 ? -Self.nudge : Self.nudge) : 1
        defer { speed = wanted }
        return wanted == speed ? nil : .speed(wanted)
    }

    /// The DJ has jumped or paused, so the next error says nothing about our last seek.
    package mutating func forgetSeek() { lastSeek = nil }
}
