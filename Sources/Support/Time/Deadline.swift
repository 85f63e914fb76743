import Glibc

/// A moment on the steady clock, which setting the date does not move.
package struct Deadline: Sendable {
    private let moment: Double

    package init(in seconds: Double) { moment = Self.now + seconds }

    /// Seconds since an arbitrary start.
    package static var now: Double {
        var time = timespec()
        clock_gettime(CLOCK_MONOTONIC, &time)
        return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
    }

    package var remaining: Double { max(0, moment - Self.now) }
    package var hasPassed: Bool { Self.now >= moment }
}
