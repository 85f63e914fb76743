import Glibc

/// A date and time, to the second.
package struct Timestamp: Hashable, Comparable, Sendable {
    /// Since 1970.
    package let seconds: Int

    package init(seconds: Int) { self.seconds = seconds }

    /// Seconds since 1970, with their fraction.
    package static var preciseNow: Double {
        var time: timespec = timespec()
        clock_gettime(CLOCK_REALTIME, &time)
        return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
    }

    package static var now: Timestamp { Timestamp(seconds: time(nil)) }

    /// `2024-03-09T10:30:00Z`
    package var iso8601: String { formatted("%Y-%m-%dT%H:%M:%SZ", local: false) }
    /// `2024-03-09`, in the user's time zone.
    package var day: String { formatted("%Y-%m-%d") }
    /// `2024-03-09 11:30`, in the user's time zone.
    package var dayAndMinute: String { formatted("%Y-%m-%d %H:%M") }

    package func formatted(_ format: String, local: Bool = true) -> String {
        var moment = seconds
        var parts = tm()
        guard (local ? localtime_r(&moment, &parts) : gmtime_r(&moment, &parts)) != nil else { return "" }
        var buffer = [CChar](repeating: 0, count: 64)
        let length = strftime(&buffer, buffer.count, format, &parts)
        return String(decoding: buffer.prefix(length).map(UInt8.init(truncatingIfNeeded:)), as: UTF8.self)
    }

    package static func < (left: Timestamp, right: Timestamp) -> Bool { left.seconds < right.seconds }
}
