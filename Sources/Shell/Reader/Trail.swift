import Model

/// The places that jumps have left, for `'`.
struct Trail {
    struct Stop {
        let hold: Viewport.Hold
        let cursor: PageText.Link?
    }

    private static let longest: Int = 200

    private var stops: [Stop] = []
    /// Where the last step back came from.
    private var ahead: Stop?

    mutating func leave(_ stop: Stop) {
        stops = stops.suffix(Self.longest - 1) + [stop]
        ahead = nil
    }

    /// From the start of the trail it leads forward again, so that two places can be compared.
    mutating func stepBack(from here: Stop) -> Stop? {
        if let stop = stops.popLast() {
            ahead = here
            return stop
        }
        guard let stop = ahead else { return nil }
        leave(here)
        return stop
    }
}
