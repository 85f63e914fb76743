import Support

/// Keeps a listener's player at the DJ's position: it seeks when far off, and changes speed a little when close.
struct DriftControl: Sendable {
    enum Correction: Equatable, Sendable {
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

    /// Nil when there is nothing to change.
    mutating func correction(position: Double, target: Double, isRunning: Bool, now: Double) -> Correction? {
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
    mutating func forgetSeek() { lastSeek = nil }
}
