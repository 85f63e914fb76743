/// How far the DJ's clock is ahead of ours, from round trips to the DJ.
///
/// The quickest recent trip is believed, because a slow one was probably slow in one direction only.
struct ClockOffset: Sendable {
    private static let remembered: Int = 16
    private static let longestTrip: Double = 10

    private var samples: [(trip: Double, offset: Double)] = []

    var sampleCount: Int { samples.count }

    /// Nil before the first round trip.
    var seconds: Double? { samples.min { $0.trip < $1.trip }?.offset }

    /// - Parameters:
    ///   - sent: By our clock, as is `received`.
    ///   - answered: By the DJ's.
    mutating func add(sent: Double, answered: Double, received: Double) {
        guard (0...Self.longestTrip).contains(received - sent), answered.isFinite else { return }
        samples = samples.suffix(Self.remembered - 1) + [(received - sent, answered - (sent + received) / 2)]
    }
}
