import Support

/// The header in which a server asks for a pause: a number of seconds, or a date on the server's own clock.
enum RetryAfter {
    /// At most a day, and 0 if it asks for none.
    static func seconds(in headers: [String: String]) -> Double {
        guard let asked = headers["retry-after"] else { return 0 }
        let now: Timestamp = headers["date"].flatMap(time) ?? .now
        let seconds: Int? = Int(asked) ?? time(asked).map { $0.seconds - now.seconds }
        return Double((seconds ?? 0).clamped(to: 0...86_400))
    }

    /// As in `Sat, 09 Mar 2024 10:30:00 GMT`.
    private static func time(_ text: String) -> Timestamp? {
        let months: [Substring] = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(separator: " ")
        let parts: [Substring] = text.split(separator: " ")
        guard parts.count == 6, let month = months.firstIndex(of: parts[2]) else { return nil }
        return Timestamp(parsing: "\(parts[3])-\(month + 1)-\(parts[1])T\(parts[4])")
    }
}
