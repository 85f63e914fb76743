import Support
import TextTools

extension Arguments {
    /// The operands as a time in a track: 90, 1:30, +10 or -10.
    func time() throws(Failure) -> (seconds: Double, isRelative: Bool) {
        let sign = text.first.flatMap { "+-".contains($0) ? $0 : nil }
        let parts = text.dropFirst(sign == nil ? 0 : 1).split(separator: ":", omittingEmptySubsequences: false)
        let numbers = parts.compactMap { Double($0) }.filter { (0...1e6).contains($0) }
        guard numbers.count == parts.count, numbers.count <= 3 else { throw misuse("\(text.quoted) is not a time") }
        return (numbers.reduce(0) { $0 * 60 + $1 } * (sign == "-" ? -1 : 1), sign != nil)
    }

    /// The operands as a time to wait: `30`, `30m`, `90 seconds`, `1.5h` or `1h30`.
    var minutes: Double? {
        let units: [(names: [String], minutes: Double)] = [
            (["h", "hr", "hrs", "hour", "hours"], 60), (["", "m", "min", "mins", "minute", "minutes"], 1),
            (["s", "sec", "secs", "second", "seconds"], 1 / 60),
        ]
        var (rest, allowed, total) = (text.lowercased()[...], units[...], 0.0)
        while !rest.isEmpty {
            let digits: Substring = rest.prefix { $0.isNumber || $0 == "." }
            let name: Substring = rest.dropFirst(digits.count).prefix { $0.isLetter || $0 == " " }
            guard let number = Double(digits), let unit = allowed.firstIndex(where: { $0.names.contains(name.trimmed) })
            else { return nil }
            total += number * units[unit].minutes
            (rest, allowed) = (rest.dropFirst(digits.count + name.count), units[(unit + 1)...])
        }
        return total
    }
}
