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

/// A date and time, to the second.
package struct Timestamp: Hashable, Comparable, Sendable {
    /// Since 1970.
    package let seconds: Int

    package init(seconds: Int) { self.seconds = seconds }

    /// Reads `2024-03-09`, `2024/03/09`, and either with a time in UTC such as `T10:30:00Z`.
    package init?(parsing text: String) {
        let fields = text.utf8.prefix(19).split { $0 &- UInt8(ascii: "0") > 9 }.compactMap { Int32(Substring($0)) }
        guard fields.count >= 3, (1000...9999).contains(fields[0]), (1...12).contains(fields[1]),
            (1...31).contains(fields[2]), fields.dropFirst(3).allSatisfy({ $0 <= 60 })
        else { return nil }
        let clock = fields.dropFirst(3) + [0, 0, 0] as [Int32]
        var parts = tm()
        parts.tm_year = fields[0] - 1900
        parts.tm_mon = fields[1] - 1
        parts.tm_mday = fields[2]
        parts.tm_hour = clock[0]
        parts.tm_min = clock[1]
        parts.tm_sec = clock[2]
        seconds = timegm(&parts)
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
