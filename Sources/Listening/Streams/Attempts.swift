import Support

/// Which of a source's addresses is to be tried, how soon, and when it is time to give up.
struct Attempts {
    /// Seconds to wait before each round of a dropped stream's addresses. The last is repeated.
    private static let pauses: [Double] = [0.3, 1, 1, 2, 2, 4, 4, 8, 15]
    private static let roundsBeforeFirstSound: Int = 2
    private static let roundsAfterDrop: Int = 48
    /// A stream that lasts this long has recovered, and its next drop starts from the shortest pause.
    private static let steadySeconds: Double = 15

    private(set) var hasSounded: Bool = false
    private(set) var isReconnecting: Bool = false
    private var failures: Int = 0

    func address(among addresses: [String]) -> String? {
        addresses.isEmpty ? nil : addresses[safe: max(0, failures) % addresses.count]
    }

    /// Whether nothing has sounded yet, and an address after this one has not been tried.
    func hasUntried(among count: Int) -> Bool { !hasSounded && failures + 1 < count }

    mutating func noteSound() {
        hasSounded = true
        isReconnecting = false
    }

    /// The same address is tried first, unless it keeps dropping. `noteFailure` is to follow.
    mutating func noteDrop(after seconds: Double, among count: Int) {
        if seconds > Self.steadySeconds { failures = failures % max(1, count) - 1 }
        isReconnecting = true
    }

    /// Returns the seconds to wait before the next try, or nil if there is to be none.
    mutating func noteFailure(among count: Int) -> Double? {
        failures += 1
        let (round, position) = failures.quotientAndRemainder(dividingBy: max(1, count))
        guard round < (hasSounded ? Self.roundsAfterDrop : Self.roundsBeforeFirstSound) else { return nil }
        return position > 0 ? 0 : Self.pauses[min(round, Self.pauses.count - 1)]
    }

    /// So that it gets its turn, however many rounds have failed.
    mutating func noteNewAddress(among count: Int) { failures = min(failures, count) }
}
