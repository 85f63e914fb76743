import Glibc

/// The one place that reads written dates.
extension Timestamp {
    /// Reads `2024-03-09`, `2024/03/09`, and either with a time such as `T10:30:00+02:00`, in UTC unless it says.
    package init?(parsing text: String) {
        let zone: Substring.UTF8View = text.utf8.prefix(60).drop { $0 &- UInt8(ascii: "0") > 9 }
            .drop { $0 != UInt8(ascii: ":") }.drop { !"+-".utf8.contains($0) }
        let fields: [Int32] = Self.numerals(in: text.utf8[..<zone.startIndex].prefix(Self.dateAndTimeLength))
            .compactMap { Int32($0) }
        guard fields.count >= 3, Self.years.contains(fields[0]), (1...12).contains(fields[1]),
            (1...31).contains(fields[2]), fields.dropFirst(3).allSatisfy({ $0 <= 60 })
        else { return nil }
        var parts: tm = Self.parts(from: fields)
        self.init(seconds: timegm(&parts) - Self.offset(of: zone))
    }

    /// A time on the user's own clock, as a device without a zone writes it. Nil if a field is out of range.
    /// - Parameter fields: The year, the month and the day, and perhaps the hour, the minute and the second.
    package init?(local fields: [Int]) {
        let ranges: [ClosedRange<Int>] = [1000...9999, 1...12, 1...31, 0...24, 0...59, 0...60]
        guard (3...6).contains(fields.count), zip(ranges, fields).allSatisfy({ $0.contains($1) }) else { return nil }
        var parts: tm = Self.parts(from: fields.map { Int32($0) })
        parts.tm_isdst = -1
        self.init(seconds: mktime(&parts))
    }

    /// Reads `2024-03-09` or `2024-03-09 10:30:00` on the user's own clock.
    package init?(parsingLocal text: String) {
        self.init(local: Self.numerals(in: text.utf8.prefix(Self.dateAndTimeLength)).compactMap { Int($0) })
    }

    /// The year of a date in any order or language, such as `9 March 2024` or `03/09/2024`.
    package static func year(in text: String) -> Int? {
        numerals(in: text.utf8.prefix(40)).filter { $0.utf8.count == 4 }.compactMap { Int32($0) }
            .first(where: years.contains).map(Int.init)
    }

    /// It leaves out the year 0101, which calibre writes for no date.
    private static let years: ClosedRange<Int32> = 1000...9999
    private static let dateAndTimeLength: Int = "2024-03-09T10:30:00".utf8.count

    /// - Parameter fields: At least the year, the month and the day.
    private static func parts(from fields: [Int32]) -> tm {
        var parts: tm = tm()
        parts.tm_year = fields[0] - 1900
        parts.tm_mon = fields[1] - 1
        parts.tm_mday = fields[2]
        parts.tm_hour = fields[safe: 3] ?? 0
        parts.tm_min = fields[safe: 4] ?? 0
        parts.tm_sec = fields[safe: 5] ?? 0
        return parts
    }

    /// In seconds, of the `+02:00`, `-0530` or `+02` after a time.
    private static func offset(of zone: Substring.UTF8View) -> Int {
        let digits: [Int] = zone.dropFirst().prefix(5).map { Int($0) - 0x30 }.filter { (0...9).contains($0) }
        guard digits.count == 2 || digits.count == 4 else { return 0 }
        let minutes = (digits[0] * 10 + digits[1]) * 60 + (digits[safe: 2] ?? 0) * 10 + (digits[safe: 3] ?? 0)
        return minutes * (zone.first == UInt8(ascii: "-") ? -60 : 60)
    }

    private static func numerals(in text: Substring.UTF8View) -> [Substring] {
        text.split { $0 &- UInt8(ascii: "0") > 9 }.map(Substring.init)
    }
}
